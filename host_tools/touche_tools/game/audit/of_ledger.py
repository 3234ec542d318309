"""The audit of a game's ledger."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from touche.codec.cbor import decode_at
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.game.audit import cache
from touche_tools.game.audit.auditing import audit
from touche_tools.game.audit.evidence import COPIED, Entry, MastersBadge, Progress, Volume
from touche_tools.game.audit.findings import Report
from touche_tools.game.badge_data import description
from touche_tools.game.database import FILE_NAME, Database
from touche_tools.game.house_rules import Values
from touche_tools.game.key_file import read_key
from touche_tools.game.ledger import Ledger, entries
from touche_tools.game.ledger.journals import Journal, SheetGiven

# Until a `character` order's record has come in, nobody knows whose the entries around it are.
_OF_FIGHTS = """fight IS NOT NULL AND kind IN ('fight', 'result')
    AND volume NOT IN (SELECT volume FROM volumes WHERE begins IS NULL)"""


def audit_ledger(ledger: Ledger, progress: Progress = lambda *_: None) -> Report:
    """It only reads the ledger. What it has done is kept, even if `progress` raises to stop it."""
    path = ledger.folder / cache.FILE_NAME
    memory = cache.recall(path, ledger.database.root.for_badge(0)["game"])
    try:
        with _copied(ledger) as copy:
            return audit(LedgerEvidence(copy), memory, progress)
    finally:
        cache.keep(path, memory)


@contextmanager
def _copied(ledger: Ledger) -> Iterator[Ledger]:
    """The audit must see one state for minutes, and must not keep writers waiting."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch, FILE_NAME)
        ledger.database.copy_to(path)
        with closing(sqlite3.connect(path)) as connection:
            database = Database(connection, read_key(ledger.folder), ledger.database.stand_in_clock)
            yield Ledger(ledger.folder, database, ledger.game)


class LedgerEvidence:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        every = sorted(ledger.journals.every(), key=lambda each: each.turn)
        players = [each for each in every if each.number < FIRST_MASTER_BADGE]
        self._held = {each.id: each for each in players if each.begins is not None}
        self.root = ledger.database.root
        self.epoch = ledger.database.epoch()
        issued = ledger.database.execute("SELECT body FROM rulebooks ORDER BY version DESC")
        self.rulebooks = [decode_at(body, 0)[0] for (body,) in issued] or [ledger.game.rulebook]
        self.decrees = ledger.broadcasts.timeline()
        self.orders = [order.items() for order in ledger.orders.where("source != 'claimed'")]
        revoked = ledger.officials.revoked()
        self.masters = [
            _masters_badge(each, revoked) for each in every if each.number >= FIRST_MASTER_BADGE
        ]
        self.volumes = list(self._volumes())

    def entries(self, volume: int, after: int = -1) -> list[Entry]:
        return list(
            map(_entry, self._ledger.entries.of_journal(*self._held[volume].key, after + 1))
        )

    def inherited(self, volume: int) -> Iterator[Entry]:
        held = self._held[volume]
        for serial, (changes, record) in enumerate(self._ledger.spares.inherited(held)):
            yield Entry(*held.key, serial, 0, 0, changes, record if serial else {})

    def fights(self) -> dict[bytes, int]:
        query = f"SELECT fight, count(*) FROM entries WHERE {_OF_FIGHTS} GROUP BY fight"
        return dict(self._ledger.database.execute(query))

    def fight_entries(self, fight: bytes) -> list[Entry]:
        stored = self._ledger.entries.where("fight = ? AND kind IN ('fight', 'result')", fight)
        held = [entry for entry in stored if entry.journal_id in self._held]
        return list(map(_entry, sorted(held, key=lambda entry: self._held[entry.journal_id].turn)))

    def _volumes(self) -> Iterator[Volume]:
        ledger = self._ledger
        given: dict[int, list[SheetGiven]] = defaultdict(list)
        for sheet in ledger.journals.sheets_given():
            given[sheet.number].append(sheet)
        rewritten: dict[Any, list[Any]] = defaultdict(list)
        for aside in ledger.intake.aside():
            if aside.reason == "rewritten":
                rewritten[aside.journal_id].append(aside.serial)
        for each in self._held.values():
            yield Volume(
                *each.key,
                began=each.made_at or 0,
                count=each.held,
                papers=self._papers(each, given[each.number]),
                origin=COPIED if each.origin in ("spare", "restored") else each.origin,
                begins=each.begins or 0,
                parent=each.parent_id,
                replaced=each.replaced_at,
                sure_at=status.serial
                if (status := each.status) and status.clock_synced and each.is_whole
                else -1,
                is_wiped=each.ended == "wiped" and each.is_whole,
                lost_to=each.lost_to,
                rewritten=sorted(rewritten[each.id]),
            )

    def _papers(self, volume: Journal, given: list[SheetGiven]) -> list[Values]:
        if volume.origin == "restored":  # a backup is only as true as the badge that it is from
            papers = [each.description for each in given if each.journal_id != volume.id]
            parent = self._held.get(volume.parent_id or 0)
            return papers + (self._papers(parent, []) if parent and not parent.turn else [])
        if volume.turn:  # any later sheet comes as an order, which the journal shows
            return [each.description for each in given if each.journal_id == volume.id][:1]
        role = self._ledger.roles.get(volume.number)
        present = description(self._ledger.game, role) if role else {}
        first = self._ledger.entries.where("number = ? AND volume = ? AND serial = 0", *volume.key)
        sheets = [_entry(each).record.get("sheet") for each in first] + [present.get("sheet")]
        return [present | {"sheet": sheet} for sheet in sheets if isinstance(sheet, dict)]


def _masters_badge(volume: Journal, revoked: list[int]) -> MastersBadge:
    """A status that another master has brought may tell of a spool that is still full."""
    official, status = volume.number - FIRST_MASTER_BADGE, volume.status
    unloaded = status.clock if status and volume.is_whole and not status.spooled else 0
    began = volume.made_at or 0
    return MastersBadge(official, began, volume.replaced_at, unloaded, official in revoked)


def _entry(stored: entries.Entry) -> Entry:
    record = stored.record if isinstance(stored.record, dict) else {}
    end = stored.offset + entries.PREFIX_BYTES + len(stored.body)
    return Entry(
        stored.number, stored.journal_id, stored.serial, stored.offset, end, stored.changes, record
    )

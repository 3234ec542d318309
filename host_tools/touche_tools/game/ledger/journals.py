"""The badges' journals: where each came from, and how much of it the laptop holds."""

import sqlite3
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from touche.codec.cbor import decode_at, encode
from touche.orders.order import CONSOLE_NUMBER
from touche.store.formats import HEADER, value_of
from touche.store.journal import MOST_COLLECTED, SEGMENT_BYTES, SPAN
from touche_tools.game.badge_data import new_volume
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.shapes import Status, Written

# In the database a journal's id is called `volume`, an offset `place`, and a status `card`.
_THIS = "number = ? AND volume = ?"
_LATER = "later.number = volumes.number AND later.seen AND later.turn > volumes.turn"
_SELECT = f"""SELECT number, volume AS id, turn, origin, badge, made_at,
    parent_number, parent_volume AS parent_id, parent_serial, parent_obeyed,
    begins, seen, ended, ended_at, heard, card AS status_text, written AS written_text,
    held, last_serial, last_clock, whole_to, resume, lost_to,
    (SELECT min(made_at) FROM volumes later WHERE {_LATER}) AS replaced_at
FROM volumes"""


class Key(NamedTuple):
    number: int
    journal_id: int


class Parent(NamedTuple):
    number: int
    journal_id: int
    serial: int | None = None
    obeyed: int | None = None


@dataclass(frozen=True)
class Journal:
    """One character's, on one badge."""

    number: int
    id: int
    turn: int  # counts the journals that this laptop has made; 0 for any other
    origin: str  # "issued", "restored", "spare", "character"; or "found", if it has no turn
    badge: str | None  # the chip's id
    made_at: int | None
    parent_number: int | None  # what it was copied from, or goes on from
    parent_id: int | None
    parent_serial: int | None  # the last of the parent's entries that its condition includes
    parent_obeyed: int | None  # and the last of the console's orders
    begins: int | None  # its first serial; None until its `character` order is in a journal
    seen: bool  # on a badge, and not merely intended for one
    ended: str | None  # "reborn", "wiped" or "overwritten": no badge holds it any more
    ended_at: int | None
    heard: int | None
    status_text: str | None
    written_text: str | None
    held: int  # entries
    last_serial: int | None
    last_clock: int | None
    whole_to: int  # the serial up to which nothing is missing that the badge still has
    resume: int  # the offset that follows that entry
    lost_to: int  # the serial up to which the badge itself has nothing more
    replaced_at: int | None  # when a later journal of its number was made, if that is seen

    @cached_property
    def status(self) -> Status | None:
        """The latest that its badge has reported."""
        return Status.model_validate_json(self.status_text) if self.status_text else None

    @cached_property
    def written(self) -> Written | None:
        return Written.model_validate_json(self.written_text) if self.written_text else None

    @property
    def key(self) -> Key:
        return Key(self.number, self.id)

    @property
    def known_to(self) -> int:
        """The last serial that is known to exist."""
        written = -1 if self.last_serial is None else self.last_serial
        return max(self.status.serial if self.status else -1, written, (self.begins or 0) - 1)

    @property
    def is_whole(self) -> bool:
        return self.whole_to >= self.known_to


class Gap(NamedTuple):
    journal: Journal
    offset: int  # from which to collect again


@dataclass(frozen=True)
class SheetGiven:
    number: int
    journal_id: int
    clock: int
    description: Values  # `name`, `alias`, `sheet` and `monsters`


@dataclass(frozen=True)
class Journals:
    _db: Database

    def where(self, condition: str, *values: object) -> list[Journal]:
        """The latest of each number comes last."""
        query = f"{_SELECT} WHERE {condition} ORDER BY number, turn, heard, volume"
        return [Journal(**row) for row in self._db.execute(query, values)]

    def every(self) -> list[Journal]:
        """All that were ever on a badge, the masters' own among them."""
        return self.where("seen")

    def find(self, number: int, journal_id: int) -> Journal | None:
        return next(iter(self.where(_THIS, number, journal_id)), None)

    def get(self, number: int, journal_id: int) -> Journal:
        """One that is known to be there."""
        (found,) = self.where(_THIS, number, journal_id)
        return found

    def parent_of(self, journal: Journal) -> Journal | None:
        return self.find(journal.parent_number or 0, journal.parent_id or 0)

    def latest(self, number: int) -> Journal | None:
        """The one that tells this character's state, even if it has ended."""
        return next(reversed(self.where("seen AND number = ?", number)), None)

    def current(self, number: int) -> Journal | None:
        """The one that takes this character's orders."""
        found = self.latest(number)
        return found if found and not found.ended else None

    def replaceable(self, number: int) -> Journal | None:
        """The one that a spare would go on from, though its own badge may have been erased."""
        found = self.latest(number)
        return found if found and found.ended in (None, "overwritten") else None

    def all_latest(self) -> dict[int, Journal]:
        return {each.number: each for each in self.every()}

    def replaced(self) -> list[Journal]:
        """Those whose character has moved to another badge."""
        return self.where(f"seen AND EXISTS (SELECT 1 FROM volumes later WHERE {_LATER})")

    # A journal's life

    def unused_id(self) -> int:
        while self.where("volume = ?", journal_id := new_volume()):
            pass
        return journal_id

    def intend(
        self,
        number: int,
        origin: str,
        *,
        journal_id: int | None = None,
        badge: str | None = None,
        begins: int | None = 0,
        parent: Parent | None = None,
    ) -> int:
        """Records a journal before any badge has it. It counts from when it is first seen."""
        journal_id = journal_id or self.unused_id()
        with self._db.transaction():
            self._db.insert(
                "volumes",
                number=number,
                volume=journal_id,
                turn=self._next_turn(),
                origin=origin,
                badge=badge,
                made_at=self._db.clock(),
                begins=begins,
                parent_number=parent and parent.number,
                parent_volume=parent and parent.journal_id,
                parent_serial=parent and parent.serial,
                parent_obeyed=parent and parent.obeyed,
            )
        return journal_id

    def adopt_successor(self, old: Key, new: Key, description: Values) -> None:
        """Another laptop has given the badge of `old` a new character, whom it may have by now."""
        held, parent = self.find(*new), self.find(*old)
        if parent is None or (held and held.origin != "found"):
            return
        self._db.insert("volumes", "OR IGNORE", number=new.number, volume=new.journal_id)
        self._update(
            new,
            turn=self._next_turn(),
            origin="character",
            badge=parent.badge,
            made_at=self._db.clock(),
            begins=None,
            parent_number=old.number,
            parent_volume=old.journal_id,
        )
        self.note_sheet(*new, description)

    def see(self, number: int, journal_id: int, badge: str | None = None) -> None:
        """`badge` is the chip that holds it now, and so holds nothing else."""
        self._db.execute(
            "INSERT INTO volumes (number, volume, seen, badge) VALUES (?, ?, 1, ?)"
            " ON CONFLICT DO UPDATE SET seen = 1, badge = coalesce(excluded.badge, badge)",
            (number, journal_id, badge),
        )
        if badge:
            self.vacate(badge, but=journal_id)

    def vacate(self, badge: str, but: int | None = None) -> None:
        """The chip was seen to hold none of its earlier journals."""
        wipe = f"SELECT 1 FROM orders WHERE {_THIS} AND kind = 'wipe' AND handed"
        for each in self.where(
            "seen AND ended IS NULL AND badge = ? AND volume IS NOT ?", badge, but
        ):
            if self.where("origin = 'character' AND seen AND parent_volume = ?", each.id):
                self.end(each, "reborn")
            else:
                self.end(each, "wiped" if self._db.value(wipe, *each.key) else "overwritten")

    def end(self, journal: Journal, how: str) -> None:
        self._update(journal.key, ended=how, ended_at=self._db.clock())

    def note_status(self, status: Status, heard: int) -> None:
        """Keeps the latest, in whatever order they come."""
        key = Key(status.number, status.journal_id)
        self.see(*key)
        held = self.get(*key)
        if held.status is None or status.lateness(heard) > held.status.lateness(held.heard or 0):
            obeyed = status.obeyed.get(str(CONSOLE_NUMBER), 0)
            self._update(key, card=status.as_stored(), heard=heard, obeyed=obeyed)

    def note_sheet(self, number: int, journal_id: int, description: Values) -> None:
        clock, packed = self._db.clock(), encode(description)
        self._db.insert("sheets", number=number, volume=journal_id, clock=clock, description=packed)

    def sheets_given(self) -> list[SheetGiven]:
        """Every sheet that the laptop has put on a badge or ordered for one, oldest first."""
        return [
            SheetGiven(
                row["number"], row["volume"], row["clock"], decode_at(row["description"], 0)[0]
            )
            for row in self._db.execute("SELECT * FROM sheets ORDER BY id")
        ]

    # What the laptop has, and what it lacks

    def recount(self, key: Key) -> None:
        """Sums up a journal's entries in its row, so that the whole cast is one query."""
        query = f"SELECT count(*) AS held, max(serial) AS last_serial FROM entries WHERE {_THIS}"
        totals = self._db.execute(query, key).fetchone()
        whole_to = self._whole_to(self.get(*key), **totals)
        last_whole = self._last_entry(key, "serial <= ?", whole_to)
        last_timed = self._last_entry(key, "clock IS NOT NULL")
        written = None
        if row := self._last_entry(key, "has_condition"):
            _serial, changes, _record = value_of(row["body"])
            last = Written(serial=row["serial"], clock=row["clock"], condition=changes["condition"])
            written = last.model_dump_json()
        self._update(
            key,
            **totals,
            last_clock=last_timed["clock"] if last_timed else None,
            whole_to=whole_to,
            resume=last_whole["place"] + last_whole["size"] if last_whole else 0,
            written=written,
        )

    def give_up_gaps(self, journal: Journal) -> None:
        """The badge itself was read to its end, so whatever is still missing is lost."""
        with self._db.transaction():
            for each in self._sharing_files(journal):
                if not each.is_whole:
                    self._update(each.key, lost_to=max(each.lost_to, each.known_to))
                    self.recount(each.key)

    def resume_at(self, journal: Journal) -> int:
        """The offset up to which the laptop has all that is on this journal's badge."""
        offset = 0
        for each in self._sharing_files(journal):
            offset = each.resume or offset
            if not each.is_whole:
                break
        return offset

    def first_missing(self, journal: Journal) -> int | None:
        """An offset; None if the laptop has every entry that it has heard of."""
        is_whole = all(each.is_whole for each in self._sharing_files(journal))
        return None if is_whole else self.resume_at(journal)

    def gaps(self) -> list[Gap]:
        """Where a master must collect again, as the badge takes it for collected.

        Another master may merely not have come in yet. Collecting twice does no harm.
        """
        found = []
        for each in self.where("seen AND ended IS NULL AND card IS NOT NULL"):
            offset, status = self.first_missing(each), each.status
            if offset is None or status is None:
                continue
            is_dropped = max(1, offset // SPAN) <= status.end // SPAN - MOST_COLLECTED
            has_hole = (each.last_serial or 0) > max(0, each.whole_to)
            if not is_dropped and (has_hole or _point(status.collected or 0) > _point(offset)):
                found.append(Gap(each, offset))
        return found

    def _sharing_files(self, journal: Journal) -> list[Journal]:
        """This one, and those of the earlier characters on its badge; the oldest first."""
        if journal.origin == "character" and (parent := self.parent_of(journal)):
            return [*self._sharing_files(parent), journal]
        return [journal]

    def _whole_to(self, journal: Journal, held: int, last_serial: int) -> int:
        begins = journal.begins or 0
        if held and held == last_serial - begins + 1:
            return max(last_serial, journal.lost_to)
        whole_to = max(begins - 1, journal.lost_to)
        query = f"SELECT serial FROM entries WHERE {_THIS} AND serial > ? ORDER BY serial"
        for serial in self._db.column(query, *journal.key, whole_to):
            if serial != whole_to + 1:
                break
            whole_to = serial
        return whole_to

    def _next_turn(self) -> int:
        return int(self._db.value("SELECT coalesce(max(turn), 0) + 1 FROM volumes"))

    def _last_entry(self, key: Key, condition: str, *values: object) -> sqlite3.Row | None:
        query = f"SELECT * FROM entries WHERE {_THIS} AND {condition} ORDER BY serial DESC"
        return self._db.row(query, *key, *values)

    def _update(self, key: Key, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self._db.execute(f"UPDATE volumes SET {changes} WHERE {_THIS}", (*columns.values(), *key))


def _point(offset: int) -> int:
    """The end of a full segment and the start of the next are the same point."""
    return (offset // SPAN + 1) * SPAN + len(HEADER) if offset % SPAN >= SEGMENT_BYTES else offset

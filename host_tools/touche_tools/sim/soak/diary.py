"""All that one badge has ever been seen to store, read from outside as its flash changes."""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from touche.store.formats import Damaged, check_header, read_entry
from touche.store.open_fights import records_in
from touche.store.records import PLAYING
from touche_tools.game.badge_copy import segments_among
from touche_tools.game.house_rules import Values
from touche_tools.sim.soak.verdicts import Breach, Kind

if TYPE_CHECKING:
    from touche.store.records import FightRecord


class Entry(NamedTuple):
    serial: int
    changes: Values
    record: Any  # a `records.Entry`, unless the firmware is at fault


class Restart(NamedTuple):
    """The status that the badge reported just before a power cut, and just after."""

    before: Values
    after: Values


class Diary:
    def __init__(self, number: int, sheet: Values) -> None:
        self.number = number
        self.sheet = sheet
        self.entries: list[Entry] = []
        self.state: Values = {}
        self.fights: dict[bytes, list[Values]] = defaultdict(list)  # the records of each
        self.heads: dict[bytes, FightRecord] = {}  # the last of each fight, open or not
        self.restarts: list[Restart] = []
        self.breaches: list[Breach] = []
        self._files: dict[str, bytes] = {}

    def playing(self) -> list[FightRecord]:
        """The heads of the fights that have no outcome here."""
        return [head for head in records_in(self.state) if head["status"] == PLAYING]

    def read(self, files: Mapping[str, bytes]) -> None:
        """A scene is too short for a journal to be pruned, so its files may only grow."""
        for path, known in self._files.items():
            if not files.get(path, b"").startswith(known):
                self._lose(f"{path} no longer holds what it held")
        for path in segments_among(list(files)):
            known = self._files.get(path, b"")
            if len(files[path]) > len(known) and files[path].startswith(known):
                self._read_on(path, files[path], len(known))
        self._files = dict(files)

    def _read_on(self, path: str, segment: bytes, offset: int) -> None:
        file = io.BytesIO(segment)
        try:
            check_header(file)
            file.seek(max(offset, file.tell()))
            if not offset:
                self.state = {}  # a segment begins with the whole state
            while entry := read_entry(file):
                self._add(Entry(entry[0], entry[1], entry[2] or {}))
        except Damaged:
            self._lose(f"{path} is damaged")

    def _add(self, entry: Entry) -> None:
        if self.entries and entry.serial != self.entries[-1].serial + 1:
            self._lose(f"entry {entry.serial} follows entry {self.entries[-1].serial}")
        self.entries.append(entry)
        self.state = {k: v for k, v in (self.state | entry.changes).items() if v is not None}
        self.heads |= {head["id"]: head for head in records_in(self.state)}
        if "fight" in entry.record:
            self.fights[entry.record["fight"]].append(entry.record)

    def _lose(self, what: str) -> None:
        self.breaches.append(Breach(Kind.LOST, f"badge {self.number}: {what}"))

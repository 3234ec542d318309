"""Journals' entries, as they were stored on the badges."""

from binascii import crc32
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from touche.store.formats import value_of
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.shapes import OrderItems

PREFIX_BYTES = 6  # an entry's length and checksum
_COLUMNS = 'number, volume AS journal_id, serial, place AS "offset", clock, kind, body'


@dataclass(frozen=True)
class Entry:
    number: int
    journal_id: int
    serial: int
    offset: int
    clock: int | None
    # None without a record; else "fight", "result", "order", "ordered", "event" or "nonsense".
    kind: str | None
    body: bytes

    @property
    def changes(self) -> Values:
        _serial, changes, _record = self._items
        return changes

    @property
    def record(self) -> Any:
        _serial, _changes, record = self._items
        return record

    @property
    def order_kind(self) -> str | None:
        """Of the order that it records."""
        return OrderItems(*self.record["order"]).kind if self.kind == "order" else None

    @cached_property
    def _items(self) -> tuple[int, Values, Any]:
        serial, changes, record = value_of(self.body)
        return serial, changes, record


@dataclass(frozen=True)
class Entries:
    _db: Database

    def of_journal(self, number: int, journal_id: int, since: int = 0) -> list[Entry]:
        """In the order of their serials, from `since` on."""
        return self.where("number = ? AND volume = ? AND serial >= ?", number, journal_id, since)

    def of_fight(self, fight: bytes) -> list[Entry]:
        """Both sides' entries, and the records of rulings on it."""
        return self.where("fight = ?", fight)

    def newest_first(self, number: int, journal_id: int, condition: str) -> Iterator[Entry]:
        """Reads no further than it is asked to."""
        query = f"SELECT {_COLUMNS} FROM entries WHERE number = ? AND volume = ? AND {condition}"
        with closing(
            self._db.execute(f"{query} ORDER BY serial DESC", (number, journal_id))
        ) as rows:
            for row in rows:
                yield Entry(**row)

    def where(self, condition: str, *values: object) -> list[Entry]:
        query = f"SELECT {_COLUMNS} FROM entries WHERE {condition} ORDER BY number, volume, serial"
        return [Entry(**row) for row in self._db.execute(query, values)]


def unpacked(data: bytes) -> Iterator[tuple[int, bytes, bool]]:
    """Offsets and bodies, with True; and with False, whatever lies between whole entries."""
    at = whole_to = 0
    while at < len(data):
        start = at + PREFIX_BYTES
        end = start + int.from_bytes(data[at : at + 2], "big")
        fits = start < end <= len(data)
        if fits and data[at + 2 : start] == crc32(data[start:end]).to_bytes(4, "big"):
            if whole_to < at:
                yield whole_to, data[whole_to:at], False
            yield at, data[start:end], True
            at = whole_to = end
        else:
            at += 1
    if whole_to < len(data):
        yield whole_to, data[whole_to:], False

"""Takes in what was collected from badges. Nothing that arrives can make it fail.

It comes in parcels, as a master's badge keeps them in its upload spool: a status, a piece of a
journal, or the receipt for an order.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from touche.codec.cbor import encode, shaped
from touche.master.spool import SPOOL, SPOOL_HEADER
from touche.orders.order import BROADCASTS, CONSOLE_NUMBER, Order
from touche.store.formats import FOLDER, HEADER, value_of
from touche.store.journal import SPAN
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.errors import UserError
from touche_tools.game.badge_copy import Files, identity_in, segments_among
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import PREFIX_BYTES, unpacked
from touche_tools.game.ledger.fights import Fights, Ruling
from touche_tools.game.ledger.journals import Journals, Key
from touche_tools.game.ledger.meaning import (
    NONSENSE,
    Meaning,
    as_order,
    as_parcel,
    as_whole,
    meaning_of,
)
from touche_tools.game.ledger.orders import Orders
from touche_tools.game.ledger.shapes import (
    JournalPiece,
    OrderItems,
    Receipt,
    RulingArgument,
    StatusHeard,
)
from touche_tools.game.spool import SpoolReader
from touche_tools.game.timeline import Broadcast
from touche_tools.language import _

_THIS = "number = ? AND volume = ?"
_BROADCAST_IN_THE_FIELD = ("phase", "day")


@dataclass(frozen=True)
class Aside:
    reason: str  # "damaged", "nonsense", or "rewritten": a second version of one entry
    number: int | None
    journal_id: int | None
    serial: int | None
    data: bytes


@dataclass
class _Batch:
    """What one transaction has touched, so that each is summed up once, at its end."""

    new: int = 0  # entries
    journals: set[Key] = field(default_factory=set)
    fights: set[bytes | None] = field(default_factory=set)


@dataclass
class Intake:
    """The methods that take entries return how many of them are new."""

    _db: Database
    _journals: Journals
    _orders: Orders
    _fights: Fights
    _broadcasts: Broadcasts
    _batch: _Batch = field(default_factory=_Batch)

    def add_status(self, status: Any, heard: int) -> None:
        self.add_parcels([["card", heard, status]])

    def add_parcels(self, parcels: list[Any]) -> int:
        with self._in_one_batch() as batch:
            for parcel in parcels:
                self._add_parcel(parcel)
        return batch.new

    def add_spool(self, file: bytes) -> int:
        """One file of an upload spool. Raises `UserError` only if a newer firmware wrote it."""
        reader, has_header = SpoolReader(), file[:3] == SPOOL_HEADER[:3]
        if has_header and file[:4] > SPOOL_HEADER:
            raise UserError(
                _("This master's badge has newer firmware than these tools. Update Touché.")
            )
        with self._in_one_batch() as batch:
            for _unused, body, is_whole in unpacked(
                file[len(SPOOL_HEADER) :] if has_header else file
            ):
                try:
                    parcels = reader.parcels_in(body) if is_whole else []
                except ValueError:
                    parcels = []
                if not parcels:
                    reader.pass_over()
                    self._set_aside("damaged", body)
                for parcel in parcels:
                    self._add_parcel(parcel)
        return batch.new

    def add_copy(self, files: Files) -> int:
        """The journal, and any spool, in a copy of the files of one of this game's badges."""
        identity = identity_in(files)
        if identity is None:
            return 0
        key = Key(identity["number"], identity["volume"])
        new = self.add_parcels(
            [
                ["journal", *key, first, files[path][len(HEADER) :]]
                for path in segments_among(list(files))
                for first in [int(path.rpartition("/")[2]) * SPAN + len(HEADER)]
            ]
        )
        if key.number >= FIRST_MASTER_BADGE:
            spool = [path for path in files if path.startswith(FOLDER + SPOOL)]
            new += sum(self.add_spool(files[path]) for path in spool)
        return new

    def add_jobs(self, file: bytes) -> None:
        """Takes over the orders that a master's badge carries for another laptop.

        Wipes are left to that laptop, as only it knows whether it has all the records.
        """
        with self._in_one_batch():
            for _unused, body, _is_whole in unpacked(file.removeprefix(HEADER)):
                with suppress(*NONSENSE):
                    number, _journal_id, _sequence, signed = value_of(body)
                    self._add_job(as_whole(number), signed)

    def aside(self) -> list[Aside]:
        """What made no sense. It is kept all the same."""
        query = "SELECT reason, number, volume AS journal_id, serial, data FROM aside"
        return [Aside(**row) for row in self._db.execute(f"{query} ORDER BY digest")]

    @contextmanager
    def _in_one_batch(self) -> Iterator[_Batch]:
        with self._db.transaction():
            self._batch = batch = _Batch()
            yield batch
            for key in batch.journals:
                self._journals.recount(key)
            for fight in filter(None, batch.fights):
                self._fights.reindex(fight)

    def _add_parcel(self, told: Any) -> None:
        try:
            parcel = as_parcel(told)
        except NONSENSE:
            self._set_aside("nonsense", encode(told))
            return
        match parcel:
            case StatusHeard(heard, status):
                self._journals.note_status(status, heard)
                self._fights.note_open(status)
                self._batch.fights.update(bytes.fromhex(each.id) for each in status.open)
            case JournalPiece(number, journal_id, offset, data):
                self._add_piece(Key(number, journal_id), offset, data)
            case Receipt(_, journal_id, official, sequence, answer):
                self._orders.note_receipt(journal_id, official, sequence, answer)

    def _add_job(self, number: int, signed: object) -> None:
        sealed = Order.inside(signed)
        order = as_order(sealed.pack())
        if order.kind == "wipe" or not self._is_countersigned(number, order, sealed.countersign):
            return
        if not self._orders.note_carried(number, order):
            return
        if order.kind == "ruling":
            self._note_ruling(Ruling(order.name, True, RulingArgument(**order.argument)))
        elif order.kind == "character":
            self._note_new_character(Key(number, order.journal_id), order)

    def _add_piece(self, key: Key, offset: int, data: bytes) -> None:
        self._journals.see(*key)
        for within, body, is_whole in unpacked(data):
            if is_whole:
                self._add_entry(key, offset + within, body)
            else:
                self._set_aside("damaged", body, key)

    def _add_entry(self, named: Key, offset: int, body: bytes) -> None:
        try:
            serial, changes, record = shaped(value_of(body), int, dict, object)
            as_whole(serial)
        except NONSENSE:
            self._set_aside("nonsense", body, named)
            return
        meaning = meaning_of(changes, record)
        border = self._note_border(meaning, record, serial)
        if key := self._owner(named, serial):
            self._store(key, serial, offset, body, meaning)
            if meaning.order:
                self._note_order(key, meaning, meaning.order, record)
        for each in border:
            self._rehome(each)

    def _store(self, key: Key, serial: int, offset: int, body: bytes, meaning: Meaning) -> None:
        query = f"SELECT body, place, fight FROM entries WHERE {_THIS} AND serial = ?"
        if held := self._db.row(query, *key, serial):
            if held["body"] != body:  # which of the two stands must not depend on which came first
                self._set_aside("rewritten", max(held["body"], body), key, serial)
            if (held["body"], held["place"]) <= (body, offset):
                return
            self._batch.fights.add(held["fight"])
        else:
            self._batch.new += 1
        self._batch.journals.add(key)
        self._batch.fights.add(meaning.fight)
        self._db.insert(
            "entries",
            "OR REPLACE",
            number=key.number,
            volume=key.journal_id,
            serial=serial,
            place=offset,
            size=PREFIX_BYTES + len(body),
            clock=meaning.clock,
            kind=meaning.kind,
            has_condition=meaning.has_condition,
            fight=meaning.fight,
            claim=meaning.claim and meaning.claim.as_stored(),
            body=body,
        )

    def _is_countersigned(self, number: int, order: OrderItems, countersign: object) -> bool:
        return countersign == self._db.root.countersign(number, order)

    def _note_order(self, key: Key, meaning: Meaning, order: OrderItems, record: Values) -> None:
        # A player can write anything into their own journal, but for a laptop's countersign.
        by_a_master, refusal = key.number >= FIRST_MASTER_BADGE, record.get("refused")
        vouched = by_a_master or self._is_countersigned(
            key.number, order, record.get("countersign")
        )
        if order.kind in BROADCASTS:
            if vouched and order.kind in _BROADCAST_IN_THE_FIELD and not refusal:
                rank, value = order.argument
                self._broadcasts.record(Broadcast(order.kind, rank, order.name, value))
        elif meaning.kind == "ordered":
            if by_a_master:
                self._orders.note_issued(record["issued_to"], order)
        elif order.journal_id == key.journal_id:  # a badge answers only for itself
            if order.official == CONSOLE_NUMBER:
                outcome = refusal or ("dead" if order.kind == "heal" and meaning.dead else "done")
                self._orders.note_recorded(key.number, order, outcome, vouched)
            else:
                answer = refusal or "done"
                self._orders.note_receipt(key.journal_id, order.official, order.sequence, answer)
        if meaning.ruling:
            self._note_ruling(Ruling(order.name, vouched, meaning.ruling))

    def _note_ruling(self, ruling: Ruling) -> None:
        self._fights.note_ruling(ruling)
        self._batch.fights.add(ruling.argument.fight)

    def _note_new_character(self, old: Key, order: OrderItems) -> None:
        """Another laptop has ordered it, so this one has not intended its journal."""
        given = order.argument
        description = {key: given.get(key) for key in ("name", "alias", "sheet", "monsters")}
        self._journals.adopt_successor(old, Key(given["number"], given["volume"]), description)

    def _note_border(self, meaning: Meaning, record: Values, serial: int) -> list[Key]:
        """The journals on both sides, if this is the record of a `character` order of ours."""
        order = meaning.order
        if not order or (meaning.kind, order.kind) != ("order", "character"):
            return []
        if record.get("refused"):
            return []
        new = Key(order.argument["number"], order.argument["volume"])
        for old in self._journals.where("volume = ?", order.journal_id):
            if self._is_countersigned(old.number, order, record.get("countersign")):
                self._note_new_character(old.key, order)
        parents = self._db.column(
            "UPDATE volumes SET begins = ? + 1, parent_serial = ?, seen = 1"
            f" WHERE {_THIS} AND parent_volume = ? AND begins IS NULL RETURNING parent_number",
            *(serial, serial, *new, order.journal_id),
        )
        return [new, Key(parents[0], order.journal_id)] if parents else []

    def _owner(self, key: Key, serial: int) -> Key | None:
        """None for the copies with which a spare or a restored badge begins."""
        own = f"SELECT origin, begins, parent_number, parent_volume FROM volumes WHERE {_THIS}"
        successor = (
            "SELECT number, volume AS journal_id FROM volumes WHERE origin = 'character'"
            " AND parent_number = ? AND parent_volume = ? AND begins <= ?"
        )
        while journal := self._db.row(own, *key):
            if serial < (journal["begins"] or 0):
                if journal["origin"] != "character":
                    break
                key = Key(journal["parent_number"], journal["parent_volume"])
            elif later := self._db.row(successor, *key, serial):
                key = Key(**later)
            else:
                return key
        return None

    def _rehome(self, key: Key) -> None:
        """Entries that came before the border was known may stand on its wrong side."""
        self._batch.journals.add(key)
        for row in self._db.execute(f"SELECT * FROM entries WHERE {_THIS}", key).fetchall():
            if self._owner(key, row["serial"]) != key:
                query = f"DELETE FROM entries WHERE {_THIS} AND serial = ?"
                self._db.execute(query, (*key, row["serial"]))
                self._batch.fights.add(row["fight"])
                self._batch.new -= 1
                self._add_entry(key, row["place"], row["body"])

    def _set_aside(
        self, reason: str, data: bytes, key: Key | None = None, serial: int | None = None
    ) -> None:
        self._db.insert(
            "aside",
            "OR IGNORE",
            digest=sha256(encode([reason, data, key and list(key)])).digest(),
            reason=reason,
            number=key and key.number,
            volume=key and key.journal_id,
            serial=serial,
            data=data,
        )

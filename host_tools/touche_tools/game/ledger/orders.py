"""The orders that were given, at the console or in the field, and how far each has come."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from touche.codec.cbor import decode_at, encode
from touche.orders.sealing import CONSOLE, CONSOLE_NUMBER
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.ledger.shapes import OrderItems

CORRECTIONS = ("heal", "wound", "kill", "revive", "strength", "refill", "changes")
WAITING = f"official = {CONSOLE_NUMBER} AND status = 'pending'"
_LAST_ORDERS = ("character", "wipe")  # after which a journal takes no other
_KINDS_THAT_STAY = {
    "ruling": "A ruling is for both sides. Rule on the fight again instead.",
    "sheet": "A sheet follows the roster. Change the roster back instead.",
}
_CAUSES_THAT_STAY = {
    "retire": "The character has moved to another badge, and must not play on two.",
    "return": "The return wipes every badge. End it instead: `touche return --end`.",
}
_ANSWERS = """FROM answers WHERE answers.volume = orders.volume
    AND answers.official = orders.official AND answers.sequence = orders.sequence"""
_SELECT = f"""SELECT * FROM (SELECT *, CASE
    WHEN refusal IS NOT NULL THEN 'refused'
    WHEN is_obeyed THEN 'delivered'
    ELSE coalesce(withdrawn, 'pending') END AS status
FROM (SELECT *,
    (SELECT min(answer) {_ANSWERS}
        AND answer IN ('invalid', 'conflict', 'uncollected')) AS refusal,
    EXISTS (SELECT 1 {_ANSWERS} AND answer IN ('done', 'known'))
        OR official = {CONSOLE_NUMBER} AND withdrawn IS NULL AND sequence <= (
            SELECT obeyed FROM volumes
            WHERE volumes.number = orders.number AND volumes.volume = orders.volume) AS is_obeyed
    FROM orders))"""


@dataclass(frozen=True)
class QueuedOrder:
    id: int
    number: int
    journal_id: int
    role: str
    official: int
    sequence: int  # the official's own number for it
    clock: int
    name: str
    kind: str
    argument: Any
    cause: str | None  # if the laptop gave it by itself: "forward", "late", "moved", "retire", ...
    handed: bool  # to a master's badge, so that it can no longer be taken back
    # "pending", "delivered" or "refused"; or else "cancelled", "moved" (to a spare, as a further
    # order) or "lapsed" (no badge holds its journal any more).
    status: str
    refusal: str | None  # "invalid", "conflict" or "uncollected"

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "QueuedOrder":
        plain = ("id", "number", "role", "official", "sequence", "clock", "name", "kind")
        return cls(
            **{column: row[column] for column in (*plain, "status", "refusal")},
            journal_id=row["volume"],
            argument=decode_at(row["argument"], 0)[0],
            cause=row["cause"] and row["cause"].partition(":")[0],
            handed=bool(row["handed"]),
        )

    @property
    def why_it_stays(self) -> str | None:
        """None if a master may cancel it, as long as it has not left the laptop."""
        return _KINDS_THAT_STAY.get(self.kind) or _CAUSES_THAT_STAY.get(self.cause or "")

    def items(self) -> list[Any]:
        """As it is signed."""
        signer = [self.role, self.official, self.sequence, self.clock, self.name]
        return [self.journal_id, *signer, self.kind, self.argument]


@dataclass(frozen=True)
class Orders:
    _db: Database

    def where(self, condition: str, *values: object, tail: str = "id") -> list[QueuedOrder]:
        rows = self._db.execute(f"{_SELECT} WHERE {condition} ORDER BY {tail}", values)
        return [QueuedOrder.from_row(row) for row in rows]

    def find(self, order_id: int) -> QueuedOrder | None:
        return next(iter(self.where("id = ?", order_id)), None)

    def listed(
        self, *, number: int | None = None, status: str | None = None, limit: int | None = None
    ) -> list[QueuedOrder]:
        """Newest first."""
        chosen = {key: v for key, v in (("number", number), ("status", status)) if v is not None}
        condition = " AND ".join([f"{key} = ?" for key in chosen] or ["TRUE"])
        tail = "clock DESC, sequence DESC LIMIT ?"
        return self.where(condition, *chosen.values(), -1 if limit is None else limit, tail=tail)

    def waiting(self, kind: str | None = None) -> list[QueuedOrder]:
        """The console's, in the order in which they must be delivered."""
        return self.where(f"kind = coalesce(?, kind) AND {WAITING}", kind)

    def waiting_for(self, journal: Journal) -> list[QueuedOrder]:
        return self.where(f"number = ? AND volume = ? AND {WAITING}", *journal.key)

    def waiting_counts(self) -> dict[int, int]:
        query = f"SELECT number, count(*) AS count FROM ({_SELECT}) WHERE {WAITING} GROUP BY number"
        return {row["number"]: row["count"] for row in self._db.execute(query)}

    def promised(self) -> set[int]:
        """The characters for whom a `character` order is on its way."""
        return {order.argument["number"] for order in self.waiting("character")}

    def are_taken_by(self, journal: Journal) -> bool:
        """False once its badge is about to be wiped, or to change characters."""
        return not any(each.kind in _LAST_ORDERS for each in self.waiting_for(journal))

    def was_caused(self, cause: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM orders WHERE cause = ?", cause))

    def is_done(self, order: QueuedOrder) -> bool:
        """`known`, or a status's count, may also stand for a refusal whose record is to come."""
        query = "SELECT 1 FROM answers WHERE (volume, official, sequence, answer) = (?, ?, ?, ?)"
        return bool(self._db.value(query, order.journal_id, order.official, order.sequence, "done"))

    def recalled(self) -> set[int]:
        """The sequence numbers of orders that were handed out, and are not to be delivered."""
        query = "SELECT sequence FROM orders WHERE handed AND withdrawn IS NOT NULL"
        return set(self._db.column(query))

    def queue(
        self, journal: Journal, kind: str, argument: Any, by: str, cause: str | None = None
    ) -> QueuedOrder:
        """Checks nothing. `cause` is a word, a colon and whatever makes it unique."""
        with self._db.transaction():
            clock = self._db.clock()
            query = "SELECT coalesce(max(sequence), 0) FROM orders WHERE official = ?"
            # The clock keeps the numbers growing after the database is put back from a snapshot.
            sequence = max(self._db.value(query, CONSOLE_NUMBER) + 1, clock)
            signer = (CONSOLE, CONSOLE_NUMBER, sequence, clock, by)
            items = OrderItems(journal.id, *signer, kind, argument)
            added = self._db.insert("orders", **_columns(journal.number, items), cause=cause)
            (order,) = self.where("id = ?", added)
            return order

    def note_issued(self, number: int, order: OrderItems) -> None:
        """A master's own journal says that it gave this order in the field."""
        self._db.insert("orders", "OR IGNORE", **_columns(number, order))

    def note_answer(self, journal_id: int, official: int, sequence: int, answer: str) -> None:
        order = {"volume": journal_id, "official": official, "sequence": sequence}
        self._db.insert("answers", "OR IGNORE", **order, answer=answer)

    def note_handed(self, order: QueuedOrder) -> None:
        if not order.handed:
            self._db.execute("UPDATE orders SET handed = 1 WHERE id = ?", (order.id,))

    def cancel(self, order_id: int) -> None:
        with self._db.transaction():
            order = self.find(order_id)
            if order is None or order.status != "pending" or order.official != CONSOLE_NUMBER:
                raise UserError(f"Order {order_id} is not waiting at this laptop.")
            if order.handed:
                raise UserError(
                    f"Order {order_id} is already on its way. Give another order that undoes it."
                )
            if order.why_it_stays:
                raise UserError(order.why_it_stays)
            self.withdraw(order, "cancelled")

    def withdraw(self, order: QueuedOrder, why: str) -> None:
        self._db.execute("UPDATE orders SET withdrawn = ? WHERE id = ?", (why, order.id))


def _columns(number: int, order: OrderItems) -> dict[str, Any]:
    columns = order._asdict() | {"number": number, "argument": encode(order.argument)}
    columns["volume"] = columns.pop("journal_id")
    return columns

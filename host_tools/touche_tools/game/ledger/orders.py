"""The orders that were given, at a laptop or in the field, and how far each has come.

A badge obeys a laptop's order only if its sequence number is above the last that it obeyed. Two
laptops share those numbers, so a number says nothing of which order was obeyed. An order is known
by its content, and is delivered once the badge's journal, or its answer by cable, has that content.
"""

import sqlite3
from dataclasses import dataclass
from typing import Any

from touche.codec.cbor import decode_at, encode
from touche.orders.order import CONSOLE, CONSOLE_NUMBER
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.ledger.shapes import OrderItems
from touche_tools.game.officials import name_and_text
from touche_tools.language import N_, _

CORRECTIONS = ("heal", "wound", "kill", "revive", "strength", "refill", "changes")
WAITING = f"official = {CONSOLE_NUMBER} AND status = 'pending'"
UNDELIVERED = ("pending", "unconfirmed")
_LAST_ORDERS = ("character", "wipe")  # after which a journal takes no other
_KINDS_THAT_STAY = {
    "ruling": N_("A ruling is for both sides. Rule on the fight again instead."),
    "sheet": N_("A sheet follows the roster. Change the roster back instead."),
}
_CAUSES_THAT_STAY = {
    "retire": N_("The character has moved to another badge, and must not play on two."),
    "return": N_("The return wipes every badge. End it instead: `touche return --end`."),
}
_FINAL_ANSWERS = ("done", "invalid", "conflict", "uncollected")  # which use an order up
_IN_TURN = "sequence, id"
_SAME_JOURNAL = "{0}.number = orders.number AND {0}.volume = orders.volume"
_SAME_CONTENT = " AND ".join(
    f"{column} = :{column}"
    for column in ("number", "volume", "official", "clock", "name", "kind", "argument")
)
# A receipt has only the number. That names a master's order. For a laptop's it must do where no
# record follows, as the badge has gone silent or is another.
_RECEIPT = f"""SELECT min(answer) FROM answers
    WHERE (answers.volume, answers.official, answers.sequence)
        = (orders.volume, orders.official, orders.sequence)
    AND answer IN {_FINAL_ANSWERS} AND (orders.official != {CONSOLE_NUMBER}
        OR handed AND kind IN {(*_LAST_ORDERS, "retire")} AND NOT EXISTS (
            SELECT 1 FROM orders other WHERE {_SAME_JOURNAL.format("other")}
            AND (other.official, other.sequence) = (orders.official, orders.sequence)
            AND other.outcome IS NOT NULL))"""
_LAST_OBEYED = f"SELECT obeyed FROM volumes WHERE {_SAME_JOURNAL.format('volumes')}"
_SELECT = f"""SELECT * FROM (SELECT *, nullif(answered, 'done') AS refusal, CASE
    WHEN answered = 'done' THEN 'delivered'
    WHEN answered IS NOT NULL THEN 'refused'
    WHEN withdrawn IS NOT NULL THEN withdrawn
    WHEN official = {CONSOLE_NUMBER} AND sequence <= ({_LAST_OBEYED}) THEN 'unconfirmed'
    ELSE 'pending' END AS status
FROM (SELECT *, coalesce(outcome, ({_RECEIPT})) AS answered FROM orders) orders) orders"""
# The laptop has all that the badge can give, up to its latest status, and the order is not in it.
_NOT_RECORDED = f"""status = 'unconfirmed' AND EXISTS (SELECT 1 FROM volumes
    WHERE {_SAME_JOURNAL.format("volumes")} AND whole_to >= json_extract(card, '$.serial'))"""
# `after_serial` is how far the journal was known when the order was given.
_RECORDS_ARE_LOST = f"""(EXISTS (SELECT 1 FROM volumes
        WHERE {_SAME_JOURNAL.format("volumes")} AND lost_to > after_serial)
    OR EXISTS (SELECT 1 FROM entries WHERE {_SAME_JOURNAL.format("entries")}
        AND serial > after_serial AND entries.kind = 'nonsense'))"""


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
    # "here"; "field", for a master's badge; "laptop", for another one; or "claimed", if only a
    # player's journal says that another laptop gave it.
    source: str
    # "pending", "delivered" or "refused"; "unconfirmed" (the badge is past its number, and records
    # are missing that would tell whether it obeyed); or else "cancelled", "moved" (to a spare, as
    # a further order) or "lapsed" (no badge holds its journal any more).
    status: str
    refusal: str | None  # "invalid", "conflict", "uncollected"; or "dead", for healing too late
    group_title: str | None = None

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "QueuedOrder":
        plain = ("id", "number", "role", "official", "sequence", "clock", "name", "kind")
        return cls(
            **{
                column: row[column]
                for column in (*plain, "source", "status", "refusal", "group_title")
            },
            journal_id=row["volume"],
            argument=decode_at(row["argument"], 0)[0],
            cause=row["cause"] and row["cause"].partition(":")[0],
            handed=bool(row["handed"]),
        )

    @property
    def master(self) -> str:
        return name_and_text(self.name)[0]

    @property
    def text(self) -> str:
        """For the player's screen."""
        return name_and_text(self.name)[1]

    @property
    def can_be_cancelled(self) -> bool:
        is_here = self.status == "pending" and self.official == CONSOLE_NUMBER and not self.handed
        return is_here and not self.why_it_stays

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
        return self.where(f"kind = coalesce(?, kind) AND {WAITING}", kind, tail=_IN_TURN)

    def waiting_for(self, journal: Journal) -> list[QueuedOrder]:
        return self.where(f"number = ? AND volume = ? AND {WAITING}", *journal.key, tail=_IN_TURN)

    def waiting_counts(self) -> dict[int, int]:
        query = f"SELECT number, count(*) AS count FROM ({_SELECT}) WHERE {WAITING} GROUP BY number"
        return {row["number"]: row["count"] for row in self._db.execute(query)}

    def gone_wrong(self) -> list[QueuedOrder]:
        """The laptops' orders that were refused, or of which nobody will ever know."""
        return self.where(
            f"official = {CONSOLE_NUMBER} AND source != 'claimed' AND kind != 'wipe'"
            f" AND (status = 'refused' OR {_NOT_RECORDED} AND {_RECORDS_ARE_LOST})"
        )

    def promised(self) -> set[int]:
        """The characters for whom a `character` order is on its way."""
        return {order.argument["number"] for order in self.waiting("character")}

    def are_taken_by(self, journal: Journal) -> bool:
        """False once its badge is about to be wiped, or to change characters."""
        return not any(each.kind in _LAST_ORDERS for each in self.waiting_for(journal))

    def was_caused(self, cause: str) -> bool:
        return bool(self._db.value("SELECT 1 FROM orders WHERE cause = ?", cause))

    def recalled(self) -> set[tuple[int, int]]:
        """The journal ids and sequence numbers of those handed out, and not to be delivered."""
        query = "SELECT volume, sequence FROM orders WHERE handed AND withdrawn IS NOT NULL"
        return {(row["volume"], row["sequence"]) for row in self._db.execute(query)}

    def queue(
        self, journal: Journal, kind: str, argument: Any, by: str, cause: str | None = None
    ) -> QueuedOrder:
        """Checks nothing. `cause` is a word, a colon and whatever makes it unique."""
        with self._db.transaction():
            signer = (CONSOLE, CONSOLE_NUMBER, self._next_sequence(journal), self._db.clock(), by)
            items = OrderItems(journal.id, *signer, kind, argument)
            while self._same_as(journal.number, items):  # its twin, given within this second
                items = items._replace(clock=items.clock + 1)
            added = self._add(journal.number, items, cause=cause, after_serial=journal.known_to)
            (order,) = self.where("id = ?", added)
            return order

    def queue_for_all(
        self, journals: list[Journal], kind: str, argument: Any, by: str, title: str
    ) -> int:
        """Checks nothing. They share a clock that no order like them has. Returns the first id."""
        alike = "SELECT 1 FROM orders WHERE (clock, name, kind, argument) = (?, ?, ?, ?)"
        with self._db.transaction():
            clock, ids = self._db.clock(), []
            while self._db.value(alike, clock, by, kind, encode(argument)):
                clock += 1
            for each in journals:
                signer = (CONSOLE, CONSOLE_NUMBER, self._next_sequence(each), clock, by)
                items = OrderItems(each.id, *signer, kind, argument)
                added = self._add(each.number, items, after_serial=each.known_to, group_title=title)
                ids.append(added or 0)
            return ids[0]

    def queue_copy(self, journal: Journal, order: QueuedOrder, cause: str) -> list[QueuedOrder]:
        """The same on any laptop, and it is obeyed once: number 0 counts as passed over."""
        signer = (CONSOLE, CONSOLE_NUMBER, 0, order.clock, order.name)
        items = OrderItems(journal.id, *signer, order.kind, order.argument)
        if self._same_as(journal.number, items):
            return []
        added = self._add(journal.number, items, cause=cause, after_serial=journal.known_to)
        return self.where("id = ?", added)

    def renumber_passed_over(self) -> None:
        """An order that another laptop's has overtaken gets the badge's very next number.

        The badge obeys that number only if it has obeyed nothing since the status that shows the
        order missing. So however many laptops do this to one order, it is obeyed once.
        """
        for order in self.where(f"{_NOT_RECORDED} AND NOT {_RECORDS_ARE_LOST}"):
            query = f"UPDATE orders SET sequence = ({_LAST_OBEYED}) + 1 WHERE id = ?"
            self._db.execute(query, (order.id,))

    def note_issued(self, number: int, order: OrderItems) -> None:
        """A master's own journal says that it gave this order in the field."""
        if all(each["sequence"] != order.sequence for each in self._same_as(number, order)):
            self._add(number, order, source="field")

    def note_carried(self, number: int, order: OrderItems) -> bool:
        """A master's badge carries it for a laptop. True if it is new to this one."""
        same = self._same_as(number, order)
        if not same:
            self._add(number, order, source="laptop", handed=True)
        for each in same:
            query = "UPDATE orders SET source = 'laptop' WHERE id = ? AND source = 'claimed'"
            self._db.execute(query, (each["id"],))
        return not same

    def note_recorded(self, number: int, order: OrderItems, outcome: str, is_genuine: bool) -> None:
        """A badge's journal has a laptop's order, perhaps under a number that another gave it."""
        same = self._same_as(number, order)
        held = [each for each in same if each["sequence"] == order.sequence]
        held += [each for each in same if each["outcome"] is None]
        if held:
            query = "UPDATE orders SET sequence = ?, outcome = ? WHERE id = ?"
            self._db.execute(query, (order.sequence, outcome, held[0]["id"]))
        else:
            self._add(number, order, source="laptop" if is_genuine else "claimed", outcome=outcome)

    def note_answer(self, order: QueuedOrder, answer: str) -> None:
        """What the badge said when it was given this very order."""
        if answer in _FINAL_ANSWERS:
            query = "UPDATE orders SET outcome = coalesce(outcome, ?) WHERE id = ?"
            self._db.execute(query, (answer, order.id))

    def note_receipt(self, journal_id: int, official: int, sequence: int, answer: str) -> None:
        order = {"volume": journal_id, "official": official, "sequence": sequence}
        self._db.insert("answers", "OR IGNORE", **order, answer=answer)

    def note_handed(self, order: QueuedOrder) -> None:
        if not order.handed:
            self._db.execute("UPDATE orders SET handed = 1 WHERE id = ?", (order.id,))

    def cancel(self, order_id: int) -> None:
        with self._db.transaction():
            order = self.find(order_id)
            if order is None or order.status != "pending" or order.official != CONSOLE_NUMBER:
                raise UserError(
                    _("Order {order_id} is not waiting at this laptop.").format(order_id=order_id)
                )
            if order.handed:
                raise UserError(
                    _(
                        "Order {order_id} is already on its way. Give another order that undoes it."
                    ).format(order_id=order_id)
                )
            if order.why_it_stays:
                raise UserError(_(order.why_it_stays))
            self.withdraw(order, "cancelled")

    def withdraw(self, order: QueuedOrder, why: str) -> None:
        self._db.execute("UPDATE orders SET withdrawn = ? WHERE id = ?", (why, order.id))

    def _next_sequence(self, journal: Journal) -> int:
        obeyed = journal.status.obeyed if journal.status else {}
        query = "SELECT max(sequence) FROM orders WHERE (number, volume, official) = (?, ?, ?)"
        last: int = self._db.value(query, *journal.key, CONSOLE_NUMBER) or 0
        # The clock keeps the numbers growing after the database is put back from a snapshot.
        return max(last + 1, obeyed.get(str(CONSOLE_NUMBER), 0) + 1, self._db.clock())

    def _same_as(self, number: int, order: OrderItems) -> list[sqlite3.Row]:
        """Whatever their sequence numbers."""
        query = f"SELECT id, sequence, outcome FROM orders WHERE {_SAME_CONTENT} ORDER BY id"
        return self._db.execute(query, _columns(number, order)).fetchall()

    def _add(self, number: int, order: OrderItems, **further: object) -> int | None:
        return self._db.insert("orders", **_columns(number, order), **further)


def _columns(number: int, order: OrderItems) -> dict[str, Any]:
    columns = order._asdict() | {"number": number, "argument": encode(order.argument)}
    columns["volume"] = columns.pop("journal_id")
    return columns

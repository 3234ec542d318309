"""One order for many characters, and its delivery as one thing.

Each member gets an ordinary order of its own. Those with the same issuer, clock, name, kind and
argument are one group's, which also holds for those from another laptop or a master's badge.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.characters import Characters
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.ledger.orders import CORRECTIONS, UNDELIVERED, Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.officials import signature
from touche_tools.language import _

_ALIKE = "official, clock, name, kind, argument"
_GROUPS = f"""SELECT min(id) AS id FROM orders WHERE kind IN {CORRECTIONS} AND cause IS NULL
    AND source != 'claimed' GROUP BY {_ALIKE} HAVING max(group_title) IS NOT NULL
    OR min(source != 'here') AND count(DISTINCT number) > 1"""
_NOT_FOR_THE_DEAD = ("heal", "wound")


@dataclass(frozen=True)
class GroupOrder:
    first: QueuedOrder  # its id is the group's
    orders: list[QueuedOrder]  # for each member, the one that went to its latest badge

    @property
    def counts(self) -> Counter[str]:
        return Counter(each.status for each in self.orders)

    @property
    def is_under_way(self) -> bool:
        return any(each.status in UNDELIVERED for each in self.orders)


@dataclass(frozen=True)
class Groups:
    _db: Database
    _setup: Setup
    _journals: Journals
    _orders: Orders
    _characters: Characters

    def left_out(self, numbers: Iterable[int], kind: str, argument: Any) -> dict[int, str]:
        """Those whom it would not reach or change, each with "no_badge", "dead" or "unfit"."""
        if kind not in CORRECTIONS:
            raise UserError(
                _("`{kind}` cannot go to a group; {kinds} can.").format(
                    kind=kind, kinds=", ".join(CORRECTIONS)
                )
            )
        found, sent = {}, self._setup.ladder.order_for(kind, argument)
        for number in numbers:
            journal = self._journals.current(number)
            if journal is None or not self._orders.are_taken_by(journal):
                found[number] = "no_badge"
            elif kind in _NOT_FOR_THE_DEAD and self._characters.is_known_dead(number):
                found[number] = "dead"
            else:
                try:
                    self._characters.check_correction(number, *sent)
                except UserError:
                    if kind != "changes":  # only those depend on the character
                        raise
                    found[number] = "unfit"  # as when it lacks the item that is taken
        return found

    def give(
        self, title: str, numbers: list[int], kind: str, argument: Any, *, by: str, text: str = ""
    ) -> GroupOrder:
        """To all but those who are `left_out`."""
        name = signature(by, text)
        with self._db.transaction():
            members = sorted(set(numbers) - self.left_out(numbers, kind, argument).keys())
            if not members:
                raise UserError(_("Nobody in this group could obey that order."))
            kind, argument = self._setup.ladder.order_for(kind, argument)
            journals = [self._characters.addressee(number) for number in members]
            return self.get(self._orders.queue_for_all(journals, kind, argument, name, title))

    def listed(self, limit: int = -1) -> list[GroupOrder]:
        """Newest first."""
        ids = self._db.column(f"{_GROUPS} ORDER BY clock DESC, id DESC LIMIT ?", limit)
        return [self.get(each) for each in ids]

    def get(self, order_id: int) -> GroupOrder:
        """By the id of any of its orders."""
        alike = f"({_ALIKE}) = (SELECT {_ALIKE} FROM orders WHERE id = ?) AND cause IS NULL"
        orders = self._orders.where(alike, order_id)
        if not orders:
            raise UserError(_("There is no group order {order_id}.").format(order_id=order_id))
        return GroupOrder(orders[0], [self._followed(each) for each in orders])

    def cancel(self, order_id: int) -> int:
        """Those of its orders that have not yet left the laptop. Returns how many."""
        with self._db.transaction():
            waiting = [each for each in self.get(order_id).orders if each.can_be_cancelled]
            if not waiting:
                raise UserError(_("None of these orders is still waiting at this laptop."))
            for each in waiting:
                self._orders.cancel(each.id)
            return len(waiting)

    def _followed(self, order: QueuedOrder) -> QueuedOrder:
        moved = order.status == "moved" and self._orders.where("cause = ?", f"moved:{order.id}")
        return self._followed(moved[0]) if moved else order

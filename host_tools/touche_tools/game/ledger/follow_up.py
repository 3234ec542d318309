"""Gives the orders that what has come in calls for. Each is given once, however often this runs."""

from dataclasses import dataclass

from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.game.assignments import Assignment, Assignments
from touche_tools.game.database import Database
from touche_tools.game.ledger.carry_over import CarryOver
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.orders import WAITING, Orders, QueuedOrder
from touche_tools.game.ledger.repairs import Repairs
from touche_tools.game.ledger.returns import Returns
from touche_tools.game.ledger.rulings import Rulings
from touche_tools.game.ledger.setup import Setup

_HELD = "(number, volume) IN (SELECT number, volume FROM volumes WHERE ended IS NULL)"
_ENDED = "(number, volume) IN (SELECT number, volume FROM volumes WHERE ended IS NOT NULL)"
_NO_NEW_CHARACTER = "kind = 'character' AND status IN ('cancelled', 'lapsed')"


@dataclass(frozen=True)
class FollowUp:
    _db: Database
    _setup: Setup
    _assignments: Assignments
    _journals: Journals
    _orders: Orders
    _carry_over: CarryOver
    _rulings: Rulings
    _returns: Returns
    _repairs: Repairs

    def run(self) -> list[QueuedOrder]:
        with self._db.transaction():
            self._see_new_characters()
            self._see_wipes()
            self._orders.renumber_passed_over()
            given = [order for old in self._journals.replaced() for order in self._see_out(old)]
            self._orders.renumber_passed_over()  # those just copied to a spare
            self._let_orders_lapse()
            given += self._repairs.give()
            return given + self._rulings.forward() + self._returns.order_wipes()

    def _see_new_characters(self) -> None:
        this = "number = ? AND volume = ? AND kind = 'character'"
        for new in self._journals.where("origin = 'character' AND seen"):
            old = self._journals.parent_of(new)
            if old is None or old.ended == "reborn":
                continue
            self._journals.end(old, "reborn")
            for order in self._orders.where(this, *old.key):
                if order.argument["volume"] != new.id:
                    continue
                self._orders.note_answer(order, "done")
                if new.badge and not new.ended:
                    version = old.status.ranks.get("rules") if old.status else None
                    given = Assignment(new.badge, new.number, order.argument["name"], version)
                    self._assignments.observe(new.badge, given)

    def _see_wipes(self) -> None:
        for order in self._orders.where(f"kind = 'wipe' AND {_HELD} AND status = 'delivered'"):
            journal = self._journals.get(order.number, order.journal_id)
            self._journals.end(journal, "wiped")
            if journal.badge:
                self._assignments.observe(journal.badge, None)

    def _let_orders_lapse(self) -> None:
        """Those for a journal that has ended, or will never begin."""
        lapsed = self._orders.where(f"{_ENDED} AND {WAITING}")
        for failed in self._orders.where(_NO_NEW_CHARACTER):
            lapsed += self._orders.where(f"volume = ? AND {WAITING}", failed.argument["volume"])
        for order in lapsed:
            self._orders.withdraw(order, "lapsed")

    def _see_out(self, old: Journal) -> list[QueuedOrder]:
        """Another badge has taken this one's place."""
        given = self._carry_over.run(old)
        for order in self._orders.waiting_for(old):
            if order.kind not in ("retire", "wipe"):
                self._orders.withdraw(order, "lapsed")
        # The first release let a master cancel it.
        given_up = "number = ? AND volume = ? AND kind = 'retire' AND status = 'cancelled'"
        cause = f"retire:{tuple(old.key)}" + "+" * len(self._orders.where(given_up, *old.key))
        is_playing = not (old.ended or (old.status and old.status.retired))
        if is_playing and old.number < FIRST_MASTER_BADGE and not self._orders.was_caused(cause):
            given.append(self._orders.queue(old, "retire", None, self._setup.usual_name, cause))
        return given

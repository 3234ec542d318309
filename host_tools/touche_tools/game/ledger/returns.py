"""After the game: each badge hands in its records, and is wiped once the laptop has them all."""

from dataclasses import dataclass

from touche.rules.phases import OVER
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.errors import UserError
from touche_tools.game.assignments import Assignments
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.officials import checked_name
from touche_tools.language import _


@dataclass(frozen=True)
class Return:
    journal: Journal
    name: str
    # "missing"; "partial" (heard, but records are still to come); "collected"; or "wiped".
    status: str

    @property
    def is_masters(self) -> bool:
        return self.journal.number >= FIRST_MASTER_BADGE

    @property
    def is_replaced(self) -> bool:
        return self.journal.replaced_at is not None

    @property
    def needs_cable(self) -> bool:
        """A badge that is retired or off the game has its radio off."""
        status = self.journal.status
        return self.is_replaced or bool(status and (status.retired or status.off_game))


@dataclass(frozen=True)
class Returns:
    _db: Database
    _setup: Setup
    _assignments: Assignments
    _journals: Journals
    _orders: Orders
    _broadcasts: Broadcasts

    def begin(self, *, by: str) -> None:
        with self._db.transaction():
            if self._broadcasts.phase() != OVER:
                raise UserError(
                    _(
                        "Returning wipes badges, so the game must be over:"
                        " `touche order phase over`."
                    )
                )
            if self._began() is None:
                self._db.insert("returns", name=checked_name(by), clock=self._db.clock())

    def end(self) -> None:
        """A master's badge drops the wipes that it carries when it is next plugged in."""
        with self._db.transaction():
            self._db.execute("DELETE FROM returns")
            for order in self._orders.waiting("wipe"):
                self._orders.withdraw(order, "cancelled")

    def since(self) -> int | None:
        """When the return began; None unless it is on."""
        return self._began() if self._broadcasts.phase() == OVER else None

    def listed(self) -> list[Return]:
        """Every badge that was handed out, with the masters' and those that spares replaced."""
        began = self._began()
        names = {each.number: each.name for each in self._assignments.history()}
        names |= {number: role.name for number, role in self._setup.roles.items()}
        return [
            Return(
                each,
                names.get(each.number) or (each.status.name if each.status else ""),
                self._status(each, began),
            )
            for each in self._journals.where("seen AND coalesce(ended, 'wiped') = 'wiped'")
        ]

    def note_wiped(self, badge: str) -> None:
        """The chip was wiped by cable."""
        for each in self._journals.where("seen AND ended IS NULL AND badge = ?", badge):
            self._journals.end(each, "wiped")

    def order_wipes(self) -> list[QueuedOrder]:
        """A badge refuses if a fight or an order has come since, and is then asked anew.

        Masters' badges are left, as they collect the others.
        """
        if (began := self._began()) is None:
            return []
        if self._broadcasts.phase() != OVER:
            self.end()
            return []
        by, given = self._db.value("SELECT name FROM returns"), []
        for each in self._journals.where(
            "seen AND ended IS NULL AND number < ?", FIRST_MASTER_BADGE
        ):
            if self._status(each, began) != "collected" or self._orders.waiting_for(each):
                continue
            cause = f"return:{tuple(each.key)}:{began}:{each.whole_to}"
            if not self._orders.was_caused(cause):
                given.append(self._orders.queue(each, "wipe", each.whole_to, by, cause))
        return given

    def _status(self, journal: Journal, began: int | None) -> str:
        if journal.ended:
            return "wiped"
        if began is None or journal.heard is None or journal.heard < began:
            return "missing"
        return "collected" if self._journals.first_missing(journal) is None else "partial"

    def _began(self) -> int | None:
        began: int | None = self._db.value("SELECT clock FROM returns")
        return began

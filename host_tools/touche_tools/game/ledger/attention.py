"""What a master should look at."""

from dataclasses import dataclass

from touche.orders.sealing import CONSOLE_NUMBER
from touche.rules.character import DYING
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.characters import Characters
from touche_tools.game.ledger.fights import UNCONFIRMED, Fight, Fights
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.standing import Standing
from touche_tools.game.officials import checked_name

# Most urgent first.
KINDS = (
    "dying",
    "for_master",
    "call_master",
    "trouble",  # a badge shows "see a master"
    "refused",  # an order of the console's
    "unsettled",
    UNCONFIRMED,  # a ruling that so far only a player's journal has
    "disputed",
    "unanswered",
)
_OF_FIGHTS = ("for_master", "call_master", "unsettled", UNCONFIRMED, "disputed", "unanswered")
_UNDER_WAY_S = 120  # a younger fight that has no result is probably just going on
_OPEN = """concern = ?1 AND clock BETWEEN ?2 AND ?3
    AND NOT EXISTS (SELECT 1 FROM dismissals WHERE kind = ?1 AND subject = id)"""


@dataclass(frozen=True)
class Concern:
    kind: str
    subject: bytes
    clock: int | None
    numbers: tuple[int, ...]
    fight: Fight | None = None
    standing: Standing | None = None
    order: QueuedOrder | None = None

    @property
    def key(self) -> str:
        """For `dismiss`."""
        return f"{self.kind}:{self.subject.hex()}"


@dataclass(frozen=True)
class Attention:
    _db: Database
    _orders: Orders
    _fights: Fights
    _broadcasts: Broadcasts
    _characters: Characters

    def concerns(
        self, cast: list[Standing] | None = None, most_of_a_kind: int = 50
    ) -> list[Concern]:
        """In the order of `KINDS`, and then newest first. `cast` saves reading it again."""
        found = self._of_badges(cast)
        for kind in _OF_FIGHTS:
            for fight in self._fights.where(_OPEN, kind, *self._period(kind), limit=most_of_a_kind):
                found.append(Concern(kind, fight.id, fight.clock, (fight.a, fight.b), fight))
        return sorted(found, key=lambda each: (KINDS.index(each.kind), -(each.clock or 0)))

    def counts(self, cast: list[Standing] | None = None) -> dict[str, int]:
        found = dict.fromkeys(KINDS, 0)
        for each in self._of_badges(cast):
            found[each.kind] += 1
        for kind in _OF_FIGHTS:
            found[kind] = self._fights.count_where(_OPEN, kind, *self._period(kind))
        return found

    def dismiss(self, key: str, by: str) -> None:
        """It comes back if it becomes a concern of another kind, or the character changes."""
        kind, _, text = key.partition(":")
        try:
            subject = bytes.fromhex(text)
        except ValueError:
            subject = b""
        if kind not in KINDS or not subject:
            raise UserError(f"{key!r} names nothing that needs attention.")
        signed = {"name": checked_name(by), "clock": self._db.clock()}
        self._db.insert("dismissals", "OR IGNORE", kind=kind, subject=subject, **signed)

    def _period(self, kind: str) -> tuple[int, int]:
        latest = self._db.clock() - _UNDER_WAY_S if kind == "unsettled" else 2**32
        return self._broadcasts.end_of_practice(), latest

    def _of_badges(self, cast: list[Standing] | None) -> list[Concern]:
        found = []
        for each in self._characters.cast() if cast is None else cast:
            is_dying = each.state == DYING and not each.dead
            if each.journal and each.on_badge and (is_dying or each.trouble):
                written = each.journal.written
                subject = f"{each.journal.id}/{written.serial if written else 0}".encode()
                for kind in ["dying"] * is_dying + ["trouble"] * each.trouble:
                    numbers = (each.role.number,)
                    found.append(Concern(kind, subject, each.heard, numbers, standing=each))
        refused = "official = ? AND kind != 'wipe' AND status = 'refused'"
        for order in self._orders.where(refused, CONSOLE_NUMBER):
            subject = str(order.sequence).encode()
            found.append(Concern("refused", subject, order.clock, (order.number,), order=order))
        return [each for each in found if not self._is_dismissed(each)]

    def _is_dismissed(self, concern: Concern) -> bool:
        query = "SELECT 1 FROM dismissals WHERE kind = ? AND subject = ?"
        return bool(self._db.value(query, concern.kind, concern.subject))

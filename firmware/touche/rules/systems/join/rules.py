"""A bystander's share in someone else's fight.

`a` is the bystander and `b` that fight's victim, whose badge counts the allies and later tells
each its side's wound. As a fight of its own, a share is settled exactly once like any other.
"""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Number
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

_CHOICE_SECONDS = 5


class Join(System):
    has_odds = False
    opens_itself = True
    interruptible = (A,)
    fighter = {}
    settings = {}

    def unfit(self, side: str, fighter: Fighter, settings: Settings) -> str | None:
        return super().unfit(side, fighter, settings) if side == A else None

    def first_ask(self, a: Fighter, settings: Settings) -> Choose:
        return Choose(A, "side", FIGHTERS, _CHOICE_SECONDS)

    def script(self, a: Fighter, b: Fighter, settings: Settings) -> Script:
        outcome = Outcome("joined")
        outcome.facts["side"] = yield self.first_ask(a, settings)
        outcome.wound(A, (yield Number(B, "share", 0, WORST_WOUND, 0)))
        return outcome


SYSTEM = Join()

"""`a`, who was challenged, asks `b` to stand in. As a fight of its own, the consent is recorded."""

from __future__ import annotations

from touche.rules import opening
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Number
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings


class Champion(System):
    has_odds = False
    opens_itself = True
    interruptible = FIGHTERS
    fighter = {}
    settings = {}

    def first_ask(self, a: Fighter, settings: Settings) -> Number:
        """The challenger's badge, which `a`'s badge knows."""
        return Number(A, "against", 1, 65535, 0)

    def script(self, a: Fighter, b: Fighter, settings: Settings) -> Script:
        against = yield self.first_ask(a, settings)
        if (yield opening.challenge(b, settings)) == "decline":
            return Outcome("declined")
        outcome = Outcome("champion")
        outcome.facts["against"] = against
        outcome.change(B, "timer", opening.CHAMPION % against, settings["champion_minutes"] * 60)
        outcome.change(A, "timer", opening.CHALLENGED % against, 0)
        return outcome


SYSTEM = Champion()

"""`a` asks `b` to be their second. As a fight of its own, the consent is recorded."""

from __future__ import annotations

from touche.rules.opening import SECOND
from touche.rules.outcome import Outcome
from touche.rules.requests import A
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings


class Second(System):
    has_odds = False
    fighter = {}
    settings = {}

    def script(self, a: Fighter, b: Fighter, settings: Settings) -> Script:
        yield from ()  # accepting the challenge was all that there is to ask
        outcome = Outcome("second")
        for timer in (SECOND, SECOND + " %d"):  # that there is one, and who
            outcome.change(A, "timer", timer, settings["second_minutes"] * 60)
        return outcome


SYSTEM = Second()

"""A bystander's share in someone else's fight.

`a` is the bystander and `b` that fight's victim, whose badge counts the allies and later tells
each its side's wound, or under a game's own rules their changes. As a fight of its own, a share is
settled exactly once like any other.
"""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.outcome import Outcome
from touche.rules.own.system import OwnSystem
from touche.rules.requests import FIGHTERS, A, B, Choose, Number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.requests import Values
    from touche.rules.system import Fighter, Settings

_CHOICE_SECONDS = 5


class Join(OwnSystem):
    has_odds = False
    opens_itself = True
    interruptible = (A,)

    def unfit(self, side: str, fighter: Fighter, settings: Settings) -> str | None:
        return super().unfit(side, fighter, settings) if side == A else None

    def fighter_for(self, given: object, settings: Values, where: str) -> Values:
        if where == B and "layout" in settings:  # it only keeps the count, and sends no sheet
            settings = {key: value for key, value in settings.items() if key != "layout"}
        return super().fighter_for(given, settings, where)

    def first_ask(self, a: Fighter, settings: Settings) -> Choose:
        return Choose(A, "side", FIGHTERS, _CHOICE_SECONDS)

    def script(self, a: Fighter, b: Fighter, settings: Settings) -> Script:
        outcome = Outcome("joined")
        outcome.facts["side"] = yield self.first_ask(a, settings)
        if "layout" in settings:
            from touche.rules.own.allies import Share

            outcome.changes[A] = yield Share()
        else:
            outcome.wound(A, (yield Number(B, "share", 0, WORST_WOUND, 0)))
        return outcome


SYSTEM = Join()

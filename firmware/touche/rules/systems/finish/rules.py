"""Finishing a helpless victim, after a delay in which others can step in."""

from __future__ import annotations

from touche.rules.fields import whole
from touche.rules.outcome import Outcome
from touche.rules.requests import A, B, Pick, Stay, Together
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

    class Rules(Settings):
        delay_seconds: int


class Finish(System):
    has_odds = False
    opens_itself = True
    interruptible = (A,)
    fighter = {}
    settings = {"delay_seconds": whole(15, 1, 300)}

    def forced(self, settings: Rules) -> bool:
        return True

    def unfit(self, side: str, fighter: Fighter, settings: Rules) -> str | None:
        reason = super().unfit(side, fighter, settings)
        if side == A or reason == "dead":
            return reason
        return None if reason else "standing"

    def script(self, a: Fighter, b: Fighter, settings: Rules) -> Script:
        # Both badges time the delay. The victim's answer is ignored: switching off saves nobody.
        lying = Stay(B, "lying", settings["delay_seconds"])
        lying.joinable = B
        persisted, _ = yield Together(Stay(A, "finishing", settings["delay_seconds"]), lying)
        if not persisted:
            return Outcome("broken_off")
        if (yield Pick(B, "allies", (B, B), 0, 2, 0)):
            return Outcome("saved")
        outcome = Outcome("finished", A)
        outcome.change(B, "die")
        outcome.sides[B]["dead"] = True
        return outcome


SYSTEM = Finish()

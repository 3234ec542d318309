"""A shot: a radio can judge neither distance nor sight, so the target may dispute it."""

from __future__ import annotations

from touche.rules import opening
from touche.rules.character import WORST_WOUND, helpless
from touche.rules.fields import DERIVED, flag, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import A, B, Show
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        arrows: int
        spent: int

    class Rules(Settings):
        wound: int
        fleeing: bool


_ARROWS = "arrows"
_HIT = "hit"


class Shot(System):
    opens_itself = True
    interruptible = (A,)
    spends = _ARROWS
    fighter = {
        _ARROWS: whole(3, 0, 99),
        "spent": (DERIVED, 0, (whole(0, 0, 999), lambda me: me.used(_ARROWS))),
    }
    settings = {"wound": whole(2, 0, WORST_WOUND), "fleeing": flag(True)}

    def forced(self, settings: Rules) -> bool:
        return True

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        reason = super().unfit(side, fighter, settings)
        if side == B:
            return None if reason == "helpless" else reason
        return reason or (None if fighter["arrows"] > fighter["spent"] else "no_arrows")

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        answer = _HIT
        if not helpless(b):
            window = opening.window(b, settings)
            ways_out = [way for way in window.options[1:] if way != "flee" or settings["fleeing"]]
            window.options, window.default = [_HIT] + ways_out, _HIT
            answer = yield window
        outcome = opening.avoided(answer, b, settings) or Outcome(_HIT, A)
        if answer == _HIT:
            outcome.wound(B, max(0, settings["wound"] - b.get("protection", 0)))
        outcome.change(A, "use", _ARROWS)
        left = outcome.sides[A][_ARROWS] = a["arrows"] - a["spent"] - 1
        yield Show("quiver", {"answer": answer, _ARROWS: left}, A)
        return outcome


SYSTEM = Shot()

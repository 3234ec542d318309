"""Two players with green markers fight for real, and the badges record what both confirm."""

from __future__ import annotations

from touche.rules.agreement import disagreement, dispute
from touche.rules.character import WORST_WOUND
from touche.rules.fields import whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Number, Show, Together
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.requests import Ask
    from touche.rules.system import Fighter, Settings

    class Rules(Settings):
        fight_seconds: int
        choice_seconds: int


_WINNERS = {("won", "lost"): A, ("lost", "won"): B, ("draw", "draw"): None}


class Live(System):
    has_odds = False
    marker = "green"
    fighter = {}
    settings = {"fight_seconds": whole(180, 10, 300), "choice_seconds": whole(30, 5, 300)}

    def bout(self, a: Fighter, b: Fighter, settings: Rules) -> Script:
        if not a["marker"] == b["marker"] == self.marker:
            return Outcome("not_green")
        return (yield from super().bout(a, b, settings))

    def script(self, a: Fighter, b: Fighter, settings: Rules) -> Script:
        asks: list[Ask] = []
        for side in FIGHTERS:
            asks.append(Choose(side, "verdict", ("draw", "won", "lost"), settings["fight_seconds"]))
            asks.append(Number(side, "wound", 0, WORST_WOUND, settings["choice_seconds"]))
        verdict_a, wound_a, verdict_b, wound_b = yield Together(*asks)
        facts = {"verdict": {A: verdict_a, B: verdict_b}, "wound": {A: wound_a, B: wound_b}}
        yield Show("claims", facts)
        if (verdict_a, verdict_b) not in _WINNERS:
            return dispute()
        disputed = yield from disagreement(facts, "dispute", settings["choice_seconds"])
        if disputed:
            return disputed
        outcome = Outcome("recorded", _WINNERS[verdict_a, verdict_b])
        outcome.wound(A, wound_a)
        outcome.wound(B, wound_b)
        return outcome


SYSTEM = Live()

"""«БОЙ»: in turn, each says the word, touches, and draws one of the other's five cards."""

from __future__ import annotations

from touche.rules.fields import flag, whole
from touche.rules.outcome import Outcome, is_felled
from touche.rules.requests import FIGHTERS, A, B, Choose, Roll, Show, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

    class Rules(Settings):
        wounded: int
        needs_challenge: bool
        choice_seconds: int


_CARDS = 5
_DRAWS_IN_A_LOG = 200  # with few cards that wound, a fight need never end


class WoundCards(System):
    fighter = {}
    settings = {
        "wounded": whole(4, 0, _CARDS),
        "needs_challenge": flag(True),
        "choice_seconds": whole(20, 5, 300),
    }

    def forced(self, settings: Rules) -> bool:
        return not settings["needs_challenge"]

    def contest(self, a: Fighter, b: Fighter, settings: Rules) -> Script:
        return self.script(a, b, settings, _DRAWS_IN_A_LOG)

    def script(self, a: Fighter, b: Fighter, settings: Rules, most: int | None = None) -> Script:
        fighters, hits = {A: a, B: b}, {A: 0, B: 0}
        outcome, side, draws = Outcome("fought"), A, 0
        while not outcome.winner and draws != most:
            ask = Choose(side, "strike", ("fight", "stop"), settings["choice_seconds"])
            ask.default, ask.facts = "stop", {"wounded": settings["wounded"]}
            if (yield ask) == "stop":
                break
            target, draws = other(side), draws + 1
            is_hit = (yield Roll(side, 1, _CARDS))[0] <= settings["wounded"]
            hits[target] += is_hit
            card = "wounded" if is_hit else "parried"
            yield Show("drawn", {"side": side, "target": target, "card": card, "hits": dict(hits)})
            if is_felled(fighters[target], hits[target], settings):
                outcome.winner = side
            side = target
        for side in FIGHTERS:
            outcome.wound(side, hits[side])
        return outcome


SYSTEM = WoundCards()

"""Each draws one card of power, and the higher wins."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import A, B, Roll, Show, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        power_deck: list[int]

    class Rules(Settings):
        max_wound: int


class PowerCard(System):
    fighter = {"power_deck": list_of(whole(0, 0, 999), [1, 2, 3, 4, 5], 1, 60)}
    settings = {"max_wound": whole(WORST_WOUND, 0, WORST_WOUND)}

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        cards = {}
        for side, deck in ((A, a["power_deck"]), (B, b["power_deck"])):
            cards[side] = deck[(yield Roll(side, 1, len(deck)))[0] - 1]
        yield Show("drawn", {"card": cards})
        outcome, lead = Outcome("fought"), cards[A] - cards[B]
        if lead:
            winner = outcome.winner = A if lead > 0 else B
            outcome.wound(other(winner), min(abs(lead), settings["max_wound"]))
        return outcome


SYSTEM = PowerCard()

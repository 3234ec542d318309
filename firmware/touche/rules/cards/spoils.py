"""What the winner may do: swap a card, and after an assault deal a mortal wound."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.requests import Choose, Show, other

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Outcome
    from touche.rules.requests import Steps, Values

_KEEP = "keep"


def swap(outcome: Outcome, winner: str, hands: Values, decks: Values, seconds: int) -> Steps:
    loser = other(winner)
    loot = yield hands[loser].opening()
    yield Show("hand", {"cards": loot}, winner)
    if not loot:
        yield Choose(winner, "give", (_KEEP,), seconds)
        return
    ask = hands[winner].choice("give", _KEEP, [], seconds)
    ask.paired = True
    given = yield ask
    if given == _KEEP:
        return
    taken = yield Choose(winner, "take", sorted(set(loot)), seconds)
    for side, lost, gained in ((winner, given, taken), (loser, taken, given)):
        decks[side].remove(lost)
        decks[side].append(gained)
        outcome.change(side, "swap", "deck", lost, gained)
        yield Show("swap", {"side": side, "lost": lost, "gained": gained}, side)


def last_blow(outcome: Outcome, winner: str, settings: Values) -> Steps:
    mercy = "spare"
    if settings["assault"] and settings["finishing"]:
        mercy = yield Choose(winner, "mercy", ("spare", "finish"), settings["choice_seconds"])
    if mercy == "spare":
        outcome.wound(other(winner), settings["wound"])
    else:
        # The countdown comes first, so that the wound's own does not replace it.
        outcome.change(other(winner), "timer", "dying", settings["mortal_minutes"] * 60)
        outcome.wound(other(winner), WORST_WOUND)

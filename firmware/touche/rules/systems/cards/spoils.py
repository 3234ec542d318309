"""What the winner of a card duel may do. A badge loads it only once there is one."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.requests import Choose, Show, other
from touche.rules.sealing import Open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from touche.rules.outcome import Outcome
    from touche.rules.requests import Steps, Values

_KEEP = "keep"


def swap(outcome: Outcome, winner: str, hands: Values, decks: Values, seconds: int) -> Steps:
    """The winner sees the loser's hand, and may give a card for one of it."""
    loser = other(winner)
    loot = yield Open(hands[loser])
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


def last_blow(outcome: Outcome, winner: str, settings: Mapping[str, Any]) -> Steps:
    """After an assault it may be mortal."""
    loser, mercy = other(winner), "spare"
    if settings["assault"] and settings["finishing"]:
        mercy = yield Choose(winner, "mercy", ("spare", "finish"), settings["choice_seconds"])
    if mercy == "spare":
        outcome.wound(loser, settings["wound"])
    else:
        # The countdown comes first, so that the wound's own does not replace it.
        outcome.change(loser, "timer", "dying", settings["mortal_minutes"] * 60)
        outcome.wound(loser, WORST_WOUND)

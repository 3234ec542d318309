"""Attack, trick, defence: a duel of hidden hands, and the winner may swap a card."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import CUSTOM, flag, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Pick
from touche.rules.sealing import ChooseWithin, Open, Sealed
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values

_KINDS = ("attack", "trick", "defence")
_FULL_HAND = 5


def _is_card(value: Any) -> bool:
    if not isinstance(value, str) or value.count(":") != 1:
        return False
    kind, level = value.split(":")
    return kind in _KINDS and 0 < len(level) <= 2 and all(c in "0123456789" for c in level)


_CARD = (CUSTOM, None, (_is_card, "attack, trick or defence with a level, such as 'attack:3'"))


class Cards(System):
    stakes = ("deck",)
    fighter = {"deck": list_of(_CARD, [], 0, 40)}
    settings = {
        "assault": flag(False),
        "hand_seconds": whole(60, 5, 300),
        "choice_seconds": whole(20, 5, 300),
        "wound": whole(1, 0, WORST_WOUND),
        "finishing": flag(True),
        "mortal_minutes": whole(15, 1, 1440),
    }

    def forced(self, settings: Values) -> bool:
        return bool(settings["assault"])

    def unfit(self, side: str, fighter: Values, settings: Values) -> str | None:
        if side == A and settings["assault"] and len(fighter["deck"]) < _FULL_HAND:
            return "few_cards"
        return super().unfit(side, fighter, settings)

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        decks = {A: list(a["deck"]), B: list(b["deck"])}
        picks = {}
        for side in FIGHTERS:
            least = _FULL_HAND if side == A and settings["assault"] else 0
            picks[side] = Pick(
                side, "hand", decks[side], least, _FULL_HAND, settings["hand_seconds"]
            )
            picks[side].default = decks[side][:_FULL_HAND]
        hands = {A: (yield Hand(picks[A], picks[B]))}
        hands[B] = yield Hand(picks[B])

        wins, winner = yield from _rounds(hands, settings)
        outcome = Outcome("fought", winner)
        if winner:
            from touche.rules.cards.spoils import last_blow, swap

            yield from swap(outcome, winner, hands, decks, settings["choice_seconds"])
            yield from last_blow(outcome, winner, settings)
        for side in FIGHTERS:
            outcome.sides[side] = {"wins": wins[side], "deck": sorted(decks[side])}
        return outcome


class Hand(Sealed):
    def choice(self, name: str, none: str, spent: list[str], seconds: int) -> ChooseWithin:
        """Everyone can check the card against the deck; only its owner, against the hand."""
        gone, deck = list(spent), self.pick.pool

        def holds(cards: list[str], card: str) -> bool:
            return card == none or cards.count(card) > gone.count(card)

        options = sorted(card for card in set(deck) if holds(deck, card))
        ask = ChooseWithin(self, holds, name, options + [none], seconds)
        ask.default = none
        return ask

    def opening(self) -> Open:
        return Open(self)


def _rounds(hands: dict[str, Hand], settings: Values) -> Steps:
    from touche.rules.cards.rounds import play_rounds  # not in `script`, which would keep it loaded

    return play_rounds(hands, settings["choice_seconds"])


SYSTEM = Cards()

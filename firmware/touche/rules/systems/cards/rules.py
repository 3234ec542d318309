"""Attack, trick, defence: a duel of hidden hands, and the winner may swap a card."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import CUSTOM, flag, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Pick, Show, Together, other
from touche.rules.sealing import ChooseWithin, Sealed
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        deck: list[str]

    class Rules(Settings):
        assault: bool
        hand_seconds: int
        choice_seconds: int
        wound: int
        finishing: bool
        mortal_minutes: int


_KINDS = ("attack", "trick", "defence")
_BEATS = {"attack": "trick", "trick": "defence", "defence": "attack"}
_FULL_HAND = 5
_WINS_NEEDED = 2
_PASS = "pass"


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

    def forced(self, settings: Rules) -> bool:
        return bool(settings["assault"])

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        if side == A and settings["assault"] and len(fighter["deck"]) < _FULL_HAND:
            return "few_cards"
        return super().unfit(side, fighter, settings)

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        return _Duel(a["deck"], b["deck"], settings).play()


class _Hand(Sealed):
    def choice(self, name: str, none: str, spent: list[str], seconds: int) -> ChooseWithin:
        """Everyone can check the card against the deck; only its owner, against the hand."""
        gone, deck = list(spent), self.pick.pool

        def holds(cards: list[str], card: str) -> bool:
            return card == none or cards.count(card) > gone.count(card)

        options = sorted(card for card in set(deck) if holds(deck, card))
        ask = ChooseWithin(self, holds, name, options + [none], seconds)
        ask.default = none
        return ask


class _Duel:
    def __init__(self, deck_a: list[str], deck_b: list[str], settings: Rules) -> None:
        self._settings = settings
        self._seconds = settings["choice_seconds"]
        self._decks = {A: list(deck_a), B: list(deck_b)}
        self._hands: dict[str, _Hand] = {}
        self._wins = {A: 0, B: 0}
        self._outcome = Outcome("fought")

    def play(self) -> Script:
        pick_a, pick_b = self._pick(A), self._pick(B)
        self._hands[A] = yield _Hand(pick_a, pick_b)
        self._hands[B] = yield _Hand(pick_b)
        yield from self._rounds()
        for side in FIGHTERS:
            if self._wins[side] == _WINS_NEEDED:
                from touche.rules.systems.cards.spoils import last_blow, swap

                self._outcome.winner = side
                yield from swap(self._outcome, side, self._hands, self._decks, self._seconds)
                yield from last_blow(self._outcome, side, self._settings)
        for side in FIGHTERS:
            self._outcome.sides[side] = {
                "wins": self._wins[side],
                "deck": sorted(self._decks[side]),
            }
        return self._outcome

    def _pick(self, side: str) -> Pick:
        deck, settings = self._decks[side], self._settings
        least = _FULL_HAND if side == A and settings["assault"] else 0
        pick = Pick(side, "hand", deck, least, _FULL_HAND, settings["hand_seconds"])
        pick.default = deck[:_FULL_HAND]
        return pick

    def _rounds(self) -> Steps:
        """Card against card, until someone has won two rounds or both pass."""
        hands, wins = self._hands, self._wins
        spent: dict[str, list[str]] = {A: [], B: []}
        while max(wins.values()) < _WINS_NEEDED:
            holders = [side for side in FIGHTERS if len(spent[side]) < hands[side].size]
            asks = [
                hands[each].choice("card", _PASS, spent[each], self._seconds) for each in holders
            ]
            for ask in asks:
                ask.facts = {"wins": wins}
            played = {A: _PASS, B: _PASS}
            if asks:
                played.update(zip(holders, (yield Together(*asks))))
            if played[A] == played[B] == _PASS:
                return
            winner = None
            for side in FIGHTERS:
                if played[side] != _PASS:
                    spent[side].append(played[side])
                    if _beats(played[side], played[other(side)]):
                        winner, wins[side] = side, wins[side] + 1
            yield Show("round", {"played": played, "wins": dict(wins), "winner": winner})


def _beats(card: str, against: str) -> bool:
    if against == _PASS:
        return True
    (kind, level), (their_kind, their_level) = card.split(":"), against.split(":")
    return int(level) > int(their_level) if kind == their_kind else _BEATS[kind] == their_kind


SYSTEM = Cards()

"""A duel of memory: each looks for pairs of moves on a board of their own, both at once.

A card is dealt only when it is first turned, so no hidden board exists for anyone to read.
"""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import CUSTOM, RUNNING, list_of, whole
from touche.rules.lanes import Lanes
from touche.rules.opening import CHAMPION
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Roll, Show, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.requests import Steps
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        memo_decks: list[str]
        champion: bool

    class Rules(Settings):
        tries: int
        pairs_per_wound: int
        choice_seconds: int
        missed_to_concede: int


DECKS = ("magic", "sword", "fists")
_ROWS, _COLUMNS = "abcde", "123456"
_MOVES = 15
_DEATH = 5  # as a wound
_STOP = "stop"
_DECK = (CUSTOM, None, (lambda deck: deck in DECKS, "magic, sword or fists"))


class Memo(System):
    fighter = {
        "memo_decks": list_of(_DECK, ["fists"], 0, len(DECKS)),
        "champion": (RUNNING, False, CHAMPION),
    }
    settings = {
        "tries": whole(20, 1, 60),
        "pairs_per_wound": whole(3, 1, _MOVES),
        "choice_seconds": whole(30, 5, 300),
        "missed_to_concede": whole(2, 0, 10),
    }

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        reason = super().unfit(side, fighter, settings)
        return reason or (None if fighter["memo_decks"] else "no_deck")

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        cells = [row + column for row in _ROWS for column in _COLUMNS]
        found = yield Lanes(_board(A, a, cells, settings), _board(B, b, cells, settings))
        pairs = dict(zip(FIGHTERS, found))
        yield Show("score", {"pairs": pairs})
        outcome = Outcome(
            "fought", None if found[0] == found[1] else A if found[0] > found[1] else B
        )
        for side in FIGHTERS:
            wound = pairs[other(side)] // settings["pairs_per_wound"]
            outcome.sides[side] = {"pairs": pairs[side], "dead": wound >= _DEATH}
            outcome.wound(side, min(wound, WORST_WOUND))
            if wound >= _DEATH:
                outcome.change(side, "die")
        return outcome


def _board(side: str, fighter: Sheet, cells: list[str], settings: Rules) -> Steps:
    """One duellist's play. Returns the pairs that they found."""
    seconds = settings["choice_seconds"]
    deck = yield Choose(side, "deck", fighter["memo_decks"], seconds)
    undealt = [card // 2 + 1 for card in range(2 * _MOVES)]
    moves = bytearray(len(cells))  # on each cell; 0 until it is dealt
    left, pairs = list(cells), 0
    for attempt in range(1, settings["tries"] + 1):
        turned: list[str] = []
        faces: list[int] = []
        for _ in range(2):
            ask = Choose(side, "cell", [c for c in left if c not in turned] + [_STOP], seconds)
            ask.forfeit = (settings["missed_to_concede"], _STOP)
            cell = yield ask
            if cell == _STOP:
                return pairs
            place = cells.index(cell)
            if not moves[place]:
                moves[place] = undealt.pop((yield Roll(side, 1, len(undealt)))[0] - 1)
            turned, faces = turned + [cell], faces + [moves[place]]
            if faces[1:] == faces[:1]:
                left, pairs = [c for c in left if c not in turned], pairs + 1
                yield Show("pair", {"side": side, "pairs": pairs}, other(side))
            facts = {"side": side, "deck": deck, "try": attempt, "cells": turned, "moves": faces}
            facts.update({"left": left, "pairs": pairs})
            yield Show("turn", facts, side)
        if not left:
            break
    return pairs


SYSTEM = Memo()

"""The sense that some systems ask of a player. A system that is not listed gets a `Player`."""

from collections.abc import Hashable, Sequence
from typing import Any

from touche.rules.requests import A, B, Choose, Pick, Show
from touche_tools.game.house_rules import Values
from touche_tools.game.odds.chance import Chance
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.players import Player
from touche_tools.game.odds.ways import EAGER, RANDOM, Way

_STRAIGHTS = ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6})
_PLAIN_MEMORY = 6  # cards


class _Toucher(Player):
    """Knows an escape from a weapon. If eager, uses the best bonus, or else the best armour."""

    def __init__(self, party: str, sheet: Values, way: Way, chance: Chance) -> None:
        super().__init__(party, sheet, way, chance)
        escapes = [name for name, effect in sheet["abilities"].items() if "escape" in effect]
        self.ways_out = (*escapes, *self.ways_out)

    def prefer(self, ask: Choose, options: Sequence[str]) -> str:
        def worth(option: str) -> tuple[int, int]:
            effect = self.sheet["abilities"].get(option, {})
            return effect.get("bonus", 0), effect.get("armour", 0)

        return max(options, key=worth) if self.style == EAGER else super().prefer(ask, options)


class _Brawler(Player):
    round_event = "blow"


class _DiceThrower(Player):
    """Stands on a straight or a full house, and otherwise keeps the commonest face."""

    _locked: Sequence[int] = ()

    def see(self, show: Show) -> None:
        super().see(show)
        if show.name == "throw":
            self._locked = show.facts["locked"][self.party]

    def pick(self, ask: Pick) -> list[Any]:
        if self.style == RANDOM:
            return [die for die in ask.pool if self.chance.below(2)]
        dice = [*self._locked, *ask.pool]
        faces = set(dice)
        commonest = max(dice, key=dice.count)
        if faces in _STRAIGHTS or (len(faces) == 2 and dice.count(commonest) == 3):
            return ask.pool
        return [die for die in ask.pool if die == commonest]


class _CardPlayer(Player):
    """Takes a full hand: the deck's first cards, the highest if eager, or any if random."""

    def pick(self, ask: Pick) -> list[Any]:
        if self.style == EAGER:
            return sorted(ask.pool, key=lambda card: -int(card.split(":")[1]))[: ask.most]
        return self.some_of(ask.pool, ask.most) if self.style == RANDOM else super().pick(ask)


class _WoundDrawer(Player):
    round_event = "drawn"

    @staticmethod
    def position(show: Show) -> Hashable:
        return show.facts["side"], show.facts["hits"][A], show.facts["hits"][B]


class _MemoPlayer(Player):
    """Remembers the last few cards seen, or all of them if eager, and takes any pair it knows."""

    def __init__(self, party: str, sheet: Values, way: Way, chance: Chance) -> None:
        super().__init__(party, sheet, way, chance)
        self._known: dict[str, int] = {}  # the move on each cell, the longest unseen first
        self._face_up: int | None = None

    def see(self, show: Show) -> None:
        if show.name != "turn":
            return
        cells, moves = show.facts["cells"], show.facts["moves"]
        self.rounds = show.facts["try"]
        self._face_up = moves[0] if len(moves) == 1 else None
        self._known.pop(cells[-1], None)
        self._known[cells[-1]] = moves[-1]
        if moves[1:] == moves[:1]:
            for cell in cells:
                self._known.pop(cell, None)
        if self.style != EAGER and self._face_up is None:
            self._known = dict(list(self._known.items())[-_PLAIN_MEMORY:])

    def prefer(self, ask: Choose, options: Sequence[str]) -> str:
        if ask.name != "cell":
            return super().prefer(ask, options)
        moves = list(self._known.values())
        for cell, move in self._known.items():
            if moves.count(move) == 2 and self._face_up in (None, move) and cell in options:
                return cell
        return self.chance.one_of([cell for cell in options if cell not in self._known] or options)


class _Skirmisher(Player):
    """Takes the first action offered: an attack, or else a reload or a charge."""

    ways_out = (*Player.ways_out, "withdraw", "wait")
    request_cost = 3

    def see(self, show: Show) -> None:
        if show.name == "report":
            self.rounds += sum(line[0] == "round" for line in show.facts["lines"])


class _Contestant(Player):
    """In a game's own contest: picks moves at random, and otherwise the first that is offered."""

    ways_out = ()  # the options are the masters' words
    round_event = "powers"
    request_cost = 3

    def prefer(self, ask: Choose, options: Sequence[str]) -> str:
        if ask.name == "move":
            return self.chance.one_of(options)
        return options[-1] if self.style == EAGER else options[0]


def player_for(matchup: Matchup) -> type[Player]:
    return _Contestant if matchup.is_contest() else PLAYERS.get(matchup.name, Player)


PLAYERS: dict[str, type[Player]] = {
    "touch": _Toucher,
    "brawl": _Brawler,
    "dice_duel": _DiceThrower,
    "cards": _CardPlayer,
    "wound_cards": _WoundDrawer,
    "memo": _MemoPlayer,
    "skirmish": _Skirmisher,
}

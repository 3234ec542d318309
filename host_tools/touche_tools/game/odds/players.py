"""A player of any system, who goes by the requests alone."""

from collections.abc import Hashable, Sequence
from typing import Any

from touche.rules.requests import Ask, Choose, Number, Pick, Show, Stay
from touche_tools.game.house_rules import Values
from touche_tools.game.odds.chance import Chance
from touche_tools.game.odds.ways import EAGER, RANDOM, SILENT, TIMID, Way

_WAYS_OUT = ("flee", "decline", "concede", "pass", "stop", "leave", "dispute")
_EAGER_ANSWERS = ("spend", "boost", "finish")


class Player:
    """Lasts for one fight. `habits` has the subclasses for systems that need more sense."""

    ways_out: tuple[str, ...] = _WAYS_OUT  # only the timid take one, the first that is offered
    round_event = "round"  # the `Show` that a fight's length is counted in
    request_cost = 1  # how much longer than others this system's script takes over a request

    def __init__(self, party: str, sheet: Values, way: Way, chance: Chance) -> None:
        self.party = party
        self.sheet = sheet
        self.way = way
        self.style = way.style
        self.chance = chance
        self.rounds = 0

    def see(self, show: Show) -> None:
        """Is told all that this party's badge would show."""
        self.rounds += show.name == self.round_event

    @staticmethod
    def position(show: Show) -> Hashable:
        """All that the rest of the fight depends on, if the end of a round tells that much."""
        return None

    def answer(self, ask: Ask, guessing: bool = False) -> Any:
        """None is silence. When `guessing`, the opponent secretly answers the same question."""
        if not ask.seconds and not isinstance(ask, Stay):
            return ask.default
        if isinstance(ask, Choose):
            for favourite in self.way.favourites:
                if ask.allows(favourite):
                    return favourite
        if self.style == SILENT:
            return None
        if isinstance(ask, Choose):
            return self._choose(ask, guessing)
        if isinstance(ask, Pick):
            return self.pick(ask)
        if isinstance(ask, Number) and self.style == RANDOM:
            return self.chance.one_of(range(ask.low, ask.high + 1))
        return self.style != TIMID if isinstance(ask, Stay) else ask.default

    def prefer(self, ask: Choose, options: Sequence[str]) -> str:
        """The plain or the eager answer among legal `options`, none of which is a way out."""
        if self.style == EAGER:
            for answer in _EAGER_ANSWERS:
                if answer in options:
                    return answer
        return ask.default if ask.default in options else options[0]

    def pick(self, ask: Pick) -> list[Any]:
        if self.style != RANDOM:
            return list(ask.default)
        counts = range(ask.least, min(ask.most, len(ask.pool)) + 1)
        return self.some_of(ask.pool, self.chance.one_of(counts))

    def some_of(self, items: Sequence[Any], count: int) -> list[Any]:
        left = list(items)
        if count >= len(left):
            return left
        return [left.pop(self.chance.below(len(left))) for _ in range(count)]

    def _choose(self, ask: Choose, guessing: bool) -> str:
        legal = ask.options if type(ask) is Choose else list(filter(ask.allows, ask.options))
        if self.style == TIMID:
            for way_out in self.ways_out:
                if way_out in legal:
                    return way_out
        staying = [option for option in legal if option not in self.ways_out] or legal
        if guessing or self.style == RANDOM:
            return self.chance.one_of(staying)
        return self.prefer(ask, staying)

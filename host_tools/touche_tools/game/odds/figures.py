"""The results that a fight can have, with the chance of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from typing import TypeVar

from touche.rules.character import HEALTHY
from touche_tools.game.odds.table import Result

Key = TypeVar("Key", int, str)

_Z = 1.96  # errors are stated at 95% confidence


@dataclass(frozen=True)
class Sample:
    fights: int
    seed: int


@dataclass(frozen=True)
class Odds:
    results: Mapping[Result, Fraction]
    lengths: Mapping[int, Fraction]  # by rounds, ascending; an endless tail is cut off
    mean_rounds: Fraction
    sample: Sample | None = None  # without one, the figures are exact
    helpless: Sequence[bool] = (False, False, False, True, True)  # each state, best first

    @property
    def error(self) -> float:
        """Of any one chance. It is the error of a chance of one half, which is the widest."""
        return _Z * 0.5 / sqrt(self.sample.fights) if self.sample else 0.0

    @property
    def mean_rounds_error(self) -> float:
        if not self.sample:
            return 0.0
        variance = sum((rounds - self.mean_rounds) ** 2 * p for rounds, p in self.lengths.items())
        return _Z * sqrt(variance / self.sample.fights)

    def chance(self, test: Callable[[Result], bool]) -> Fraction:
        return sum((p for result, p in self.results.items() if test(result)), Fraction())

    def spread(self, key: Callable[[Result], Key], *always: Key) -> dict[Key, Fraction]:
        """The chance of each value of `key`, ascending; of those in `always` even if it is 0."""
        chances = defaultdict(Fraction, dict.fromkeys(always, Fraction()))
        for result, p in self.results.items():
            chances[key(result)] += p
        return dict(sorted(chances.items()))

    def wins(self, side: str | None) -> Fraction:
        return self.chance(lambda result: result.winner == side)

    def wounds(self, side: str) -> dict[int, Fraction]:
        return self.spread(lambda result: result.harm(side).wound, *range(len(self.helpless)))

    def states(self, side: str) -> dict[int, Fraction]:
        return self.spread(
            lambda result: result.harm(side).state, *range(1 - len(self.helpless), HEALTHY + 1)
        )

    def mean_wound(self, side: str) -> Fraction:
        return sum((wound * p for wound, p in self.wounds(side).items()), Fraction())

    def ends_helpless(self, side: str) -> Fraction:
        return self.chance(lambda result: self.helpless[-result.harm(side).state])

    def dies(self, side: str) -> Fraction:
        return self.chance(lambda result: result.harm(side).dead)

    def rounds_within(self, share: float) -> int:
        """The fewest rounds within which this share of the fights is over."""
        over = zip(self.lengths, accumulate(self.lengths.values()), strict=True)
        return next(rounds for rounds, reached in over if float(reached) >= share)


def tally(courses: Counter[tuple[Result, int, int]], sample: Sample | None = None) -> Odds:
    """`courses` counts (result, rounds, rarity): each has a chance of one in its rarity."""
    results: dict[Result, Fraction] = defaultdict(Fraction)
    lengths: dict[int, Fraction] = defaultdict(Fraction)
    for (result, rounds, rarity), count in courses.items():
        results[result] += Fraction(count, rarity)
        lengths[rounds] += Fraction(count, rarity)
    mean = sum((rounds * p for rounds, p in lengths.items()), Fraction())
    return Odds(dict(results), dict(sorted(lengths.items())), mean, sample)


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounding never makes the possible look impossible, or the likely certain."""
    step, value = 10**-places, 100 * float(chance)
    if 0 < value < step:
        return f"<{step}%"
    if 100 - step < value < 100:
        return f">{100 - step}%"
    return f"{value:.{places if 0 < value < 100 else 0}f}%"

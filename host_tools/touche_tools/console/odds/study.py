"""The points of the page's plots, and as many of their answers as are ready."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from touche.rules.requests import A, B
from touche_tools.console.odds.workshop import Question, Workshop
from touche_tools.errors import UserError
from touche_tools.game.odds.figures import Odds
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.surprises import Surprise, of_one_step, surprises
from touche_tools.game.odds.table import ENDLESS
from touche_tools.game.odds.variations import is_deck, steps_of, with_steps

# In requests, as `calculate` counts them.
PAIR_EFFORT, POINT_EFFORT = 300_000, 100_000


@dataclass
class Point:
    """It is still being worked out while it has neither odds nor a fault."""

    question: Question | None = None
    odds: Odds | None = None
    fault: str = ""


def consult(points: Sequence[Point], workshop: Workshop, endless: str) -> None:
    """`endless` is how to say that a fight never ends."""
    asking = [(point, point.question) for point in points if point.question]
    answers = workshop.ask([question for _, question in asking])
    for (point, _), answer in zip(asking, answers, strict=True):
        if isinstance(answer, UserError):
            point.fault = endless if str(answer) == ENDLESS else str(answer)
        else:
            point.odds = answer


class Study:
    def __init__(self, matchup: Matchup, field: str, rule: str, values: Sequence[Any]) -> None:
        self.matchup = matchup
        self.pair = Point(Question(matchup, PAIR_EFFORT))
        self._points = [self.pair]
        self.rule_now = json.dumps(matchup.settings[rule])
        self.by_rule = {
            json.dumps(value, ensure_ascii=False): self._point(
                partial(matchup.changed, settings={rule: value})
            )
            for value in values
        }
        self.sign = "+" if is_deck(field) else ""
        self.steps = steps_of(matchup, field)
        self.grid = {
            (a, b): self._point(partial(with_steps, matchup, field, a, b))
            for a in self.steps
            for b in self.steps
        }

    def consult(self, workshop: Workshop, endless: str) -> None:
        consult(self._points, workshop, endless)

    @property
    def progress(self) -> tuple[int, int]:
        return sum(bool(point.odds or point.fault) for point in self._points), len(self._points)

    @property
    def pair_warnings(self) -> list[Surprise]:
        return surprises(self.matchup, self.pair.odds) if self.pair.odds else []

    @property
    def grid_warnings(self) -> list[Surprise]:
        close = [(A if a > b else B, at) for (a, b), at in self.grid.items() if abs(a - b) == 1]
        wins = [point.odds.wins(ahead) for ahead, point in close if point.odds]
        return of_one_step(wins) if len(wins) == len(close) else []

    def _point(self, make: Callable[[], Matchup]) -> Point:
        try:
            matchup = make()
            if matchup == self.matchup:
                return self.pair  # two samples of one fight would differ, and puzzle the reader
            point = Point(Question(matchup, POINT_EFFORT))
        except UserError as error:
            point = Point(fault=str(error))
        self._points.append(point)
        return point

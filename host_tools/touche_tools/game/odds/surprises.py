"""What masters would not expect. Each check reads the figures alone, whatever the system."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from touche.rules.character import DYING, HEAVY, MEDIUM
from touche.rules.requests import FIGHTERS, A, B, other
from touche_tools.game.odds.figures import Odds, percent
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.table import Harm, Result
from touche_tools.language import Texts

_LONG_ROUNDS = 15
_OFTEN, _NOW_AND_THEN, _NOTICEABLY = 0.3, 0.1, 0.05
_MOSTLY, _ALMOST_ALWAYS = 0.85, 0.98


@dataclass(frozen=True)
class Surprise:
    kind: str
    figures: dict[str, Any]  # chances are floats; rounds and sides are not

    def text(self, language: str) -> str:
        gaps = {
            name: percent(value) if isinstance(value, float) else str(value).upper()
            for name, value in self.figures.items()
        }
        return _texts().say(self.kind, language, **gaps)


def surprises(matchup: Matchup, odds: Odds) -> list[Surprise]:
    return [
        *_of_length(odds),
        *_of_fairness(matchup, odds),
        *_of_harm(odds, matchup.has_own_ladder()),
    ]


def of_one_step(stronger_wins: Sequence[Fraction]) -> list[Surprise]:
    """From the chances of fighters who are one point ahead in some field."""
    least = float(min(stronger_wins, default=0))
    return [Surprise("steep", {"chance": least})] if least >= _MOSTLY else []


def _of_length(odds: Odds) -> Iterator[Surprise]:
    if odds.mean_rounds >= _LONG_ROUNDS and len(odds.lengths) > 1:
        lengths = {"mean": round(odds.mean_rounds), "longer": odds.rounds_within(0.9)}
        yield Surprise("long", lengths)
    capped = odds.chance(lambda result: result.ending == "out_of_rounds")
    if capped >= _NOTICEABLY:
        yield Surprise("capped", {"chance": float(capped), "rounds": max(odds.lengths)})
    if odds.wins(None) - capped >= _OFTEN:
        yield Surprise("no_winner", {"chance": float(odds.wins(None))})


def _of_fairness(matchup: Matchup, odds: Odds) -> Iterator[Surprise]:
    ahead = max(FIGHTERS, key=odds.wins)
    wins, losses = float(odds.wins(ahead)), float(odds.wins(other(ahead)))
    are_equals = matchup.fighters[A] == matchup.fighters[B] and matchup.ways[A] == matchup.ways[B]
    if wins >= _ALMOST_ALWAYS:
        yield Surprise("foregone", {"side": ahead, "chance": wins})
    elif are_equals and wins - losses >= _NOTICEABLY + 2 * odds.error:
        yield Surprise("unequal", {"side": ahead, "wins": wins, "losses": losses})


def _of_harm(odds: Odds, has_own_ladder: bool) -> Iterator[Surprise]:
    both_die = odds.chance(lambda result: result.a.dead and result.b.dead)
    if both_die >= _NOTICEABLY:
        yield Surprise("both_die", {"chance": float(both_die)})
    decided = 1 - odds.wins(None)
    if decided < _NOW_AND_THEN or has_own_ladder:  # the rest speak of the usual five states
        return

    def of_losers(test: Callable[[Harm], bool]) -> float:
        met = odds.chance(lambda r: r.winner is not None and test(r.harm(other(r.winner))))
        return float(met / decided)

    dead = of_losers(lambda harm: harm.dead)
    heavy = of_losers(lambda harm: harm.wound >= -HEAVY)
    dying = of_losers(lambda harm: harm.state == DYING and not harm.dead)
    if dead >= _NOTICEABLY:
        kind = "sudden_death" if heavy < dead else "deadly"
        yield Surprise(kind, {"dead": dead, "heavy": heavy})
    if dying >= _NOW_AND_THEN:
        yield Surprise("dying", {"chance": dying})
    costly = odds.chance(_winner_needs_a_medic) / decided
    if costly >= _OFTEN:
        yield Surprise("costly", {"chance": float(costly)})


def _winner_needs_a_medic(result: Result) -> bool:
    if result.winner is None:
        return False
    harm = result.harm(result.winner)
    return harm.wound > 0 and harm.state <= MEDIUM


@cache
def _texts() -> Texts:
    return Texts().load([Path(__file__).with_name("surprises.toml")])

"""Plays every course of a fight if there are few enough, and otherwise a seeded sample.

Work is counted in requests answered, never in seconds, so one seed always gives the same figures.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from touche_tools.game.odds import chain
from touche_tools.game.odds.chance import EveryCourse, Measured, Seeded
from touche_tools.game.odds.dealer import Dealer
from touche_tools.game.odds.figures import Odds, Sample, tally
from touche_tools.game.odds.habits import player_for
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.players import Player
from touche_tools.game.odds.table import Result

Progress = Callable[[float], None]  # is told the share done

USUAL_EFFORT = 600_000  # requests: a few seconds
_TRIALS = 30
_FEWEST_FIGHTS, _MOST_FIGHTS = 100, 40_000
_REPORT_EVERY = 50


def calculate(
    matchup: Matchup,
    *,
    seed: int = 0,
    fights: int | None = None,
    effort: int = USUAL_EFFORT,
    progress: Progress = lambda share: None,
) -> Odds:
    """`fights` is the size of the sample, if one is needed; without it, what `effort` allows."""
    dealer = Dealer(matchup)
    if player_for(matchup).position is not Player.position:
        odds = chain.solve(dealer)
    else:
        courses = _guess_courses(dealer)
        affordable = effort * _TRIALS // dealer.work
        exact = _enumerate(dealer, 2 * effort, progress) if courses <= affordable else None
        fights = fights or max(_FEWEST_FIGHTS, min(_MOST_FIGHTS, affordable // 100 * 100))
        odds = exact or _sample(dealer, Sample(fights, seed), progress)
    dealer.check_favourites()
    return replace(odds, helpless=matchup.helpless_states())


def _guess_courses(dealer: Dealer) -> int:
    """Knuth's estimate of a tree's leaves: the mean rarity of random ones."""
    chance, rarities = Seeded(0), 0
    for _ in range(_TRIALS):
        course = Measured(chance)
        dealer.play(course)
        rarities += course.rarity
    return rarities // _TRIALS


def _enumerate(dealer: Dealer, most_work: int, progress: Progress) -> Odds | None:
    """None if the guess was too low."""
    courses, found = EveryCourse(), Counter[tuple[Result, int, int]]()
    covered, played = 0.0, 0
    while dealer.work <= most_work:
        if played % _REPORT_EVERY == 0:
            progress(covered)
        result, rounds = dealer.play(courses)
        found[result, rounds, courses.rarity] += 1
        covered, played = covered + 1 / courses.rarity, played + 1
        if not courses.advance():
            return tally(found)
    return None


def _sample(dealer: Dealer, sample: Sample, progress: Progress) -> Odds:
    chance, found = Seeded(sample.seed), Counter[tuple[Result, int, int]]()
    for played in range(sample.fights):
        if played % _REPORT_EVERY == 0:
            progress(played / sample.fights)
        result, rounds = dealer.play(chance)
        found[result, rounds, sample.fights] += 1
    return tally(found, sample)

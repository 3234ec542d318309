"""Sabres on five dice: three rounds of throwing and locking, before a master and two seconds."""

from __future__ import annotations

from touche.rules.fields import DERIVED, RUNNING, flag, whole
from touche.rules.opening import SECOND, presence
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, MASTER, A, B, Choose, Pick, Roll, Show, Together, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        alone: bool
        seconded_by_them: bool

    class Rules(Settings):
        needs_master: bool
        needs_second: bool
        choice_seconds: int

    class Throw(TypedDict):
        """Shown after each one. Each dict is by side."""

        round: int
        throw: int
        side: str
        points: dict[str, int]
        dice: dict[str, list[int]]
        locked: dict[str, list[int]]


_DICE = 5
_THROWS = 3
_STOP = "stop"
_DEADLY = 5  # or less, on a d20
_WOUNDING_TOTALS = (12, 18, 25)
_POINTS = {"five": 10, "four": 8, "feint": 7, "sprint": 6, "three": 3, "pair": 2, "none": 0}


class DiceDuel(System):
    fighter = {
        "alone": (DERIVED, False, (flag(False), lambda me: not me.seconds_left(SECOND))),
        "seconded_by_them": (RUNNING, False, SECOND + " %d"),
    }
    settings = {
        "needs_master": flag(True),
        "needs_second": flag(True),
        "choice_seconds": whole(30, 5, 300),
    }

    def companions(self, settings: Rules) -> tuple[str, ...]:
        return ("second",) if settings["needs_second"] else ()

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        alone = settings["needs_second"] and (fighter["alone"] or fighter["seconded_by_them"])
        return super().unfit(side, fighter, settings) or ("no_second" if alone else None)

    def contest(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        if settings["needs_master"] and (yield presence(MASTER)) == "absent":
            return Outcome("no_master")
        seconds = settings["choice_seconds"]
        asks = [Choose(side, "sabre", ("sabre", "unarmed"), seconds) for side in FIGHTERS]
        for ask in asks:
            ask.default = "unarmed"
        if "unarmed" in (yield Together(*asks)):
            return Outcome("no_sabres")
        outcome = yield from self.script(a, b, settings)
        for side in FIGHTERS:
            outcome.change(side, "timer", SECOND, 0)  # a second serves for one duel
        return outcome

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        seconds, points = settings["choice_seconds"], {A: 0, B: 0}
        for number, first in enumerate((A, B, A)):
            yield from _round(number + 1, first, points, seconds)
        style = yield Choose(MASTER, "style", ("none", A, B, "both"), seconds)
        for side in FIGHTERS:
            points[side] += style in (side, "both")
        yield Show("style", {"style": style, "points": points})

        outcome = Outcome("fought")
        for side in FIGHTERS:
            outcome.sides[side] = {"points": points[side], "dead": False}
            outcome.wound(side, sum(points[other(side)] >= least for least in _WOUNDING_TOTALS))
        if points[A] != points[B]:
            winner = outcome.winner = A if points[A] > points[B] else B
            roll = (yield Roll(winner, 1, 20))[0]
            yield Show("thrust", {"side": winner, "roll": roll, "deadly": roll <= _DEADLY})
            if roll <= _DEADLY:
                outcome.sides[other(winner)]["dead"] = True
                outcome.change(other(winner), "die")
        return outcome


class Lock(Pick):
    """The dice to keep, or "stop", which keeps them all, as silence does."""

    def __init__(self, party: str, thrown: list[int], seconds: int) -> None:
        super().__init__(party, "lock", thrown, 0, len(thrown), seconds)
        self.default = self.pool

    def allows(self, answer: Any) -> bool:
        return answer == _STOP or super().allows(answer)


def _round(number: int, first: str, points: dict[str, int], seconds: int) -> Steps:
    """Adds each side's hand to `points`."""
    locked: dict[str, list[int]] = {A: [], B: []}
    dice: dict[str, list[int]] = {A: [], B: []}  # the locked ones first
    for throw in range(1, _THROWS + 1):
        for side in (first, other(first)):
            if len(locked[side]) == _DICE:
                continue
            thrown = yield Roll(side, 1, 6, _DICE - len(locked[side]))
            dice[side] = locked[side] + thrown
            facts: Throw = {
                "round": number,
                "throw": throw,
                "side": side,
                "points": dict(points),
                "dice": dict(dice),
                "locked": dict(locked),
            }
            yield Show("throw", facts)
            if throw < _THROWS:
                kept = yield Lock(side, thrown, seconds)
                locked[side] = locked[side] + (thrown if kept == _STOP else kept)
    hands = {side: hand_of(dice[side]) for side in FIGHTERS}
    for side in FIGHTERS:
        points[side] += _POINTS[hands[side]]
    yield Show("round", {"round": number, "dice": dice, "hand": hands, "points": dict(points)})


def hand_of(dice: list[int]) -> str:
    counts = sorted(dice.count(face) for face in set(dice))
    if counts == [2, 3]:
        return "feint"
    if len(counts) == _DICE and max(dice) - min(dice) == _DICE - 1:
        return "sprint"
    return ("none", "pair", "three", "four", "five")[counts[-1] - 1]


SYSTEM = DiceDuel()

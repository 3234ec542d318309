"""A fight as data: plays a written case through the same scripts as the badges."""

from __future__ import annotations

from touche.rules import systems
from touche.rules.fields import Invalid, check_keys
from touche.rules.requests import FIGHTERS, MASTER, WITNESS, A, B, Choose, Foul
from touche.rules.runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from touche.rules.outcome import Outcome, Script
    from touche.rules.requests import Ask, Roll, Show, Steps, Values
    from touche.rules.sealing import Sealed
    from touche.rules.system import System

CASE_KEYS = ("system", A, B, "settings", "choices", "dice", "expect", "note")


def resolve(case: Any) -> Values:
    """The case's result, or {"error": cause} if it cannot be played."""
    try:
        return _play(case)
    except (Invalid, Foul) as error:
        return {"error": str(error)}


def read_terms(case: Any) -> tuple[System, dict[str, Values], Values]:
    """The case's system, fighters and settings. Raises `Invalid`."""
    check_keys(case, CASE_KEYS, "case")
    name = case.get("system")
    if name not in systems.NAMES:
        raise Invalid("system: must be one of %s, not %r" % (", ".join(systems.NAMES), name))
    system = systems.load(name)
    settings = system.settings_for(case.get("settings", {}))
    fighters = {side: system.fighter_for(case.get(side, {}), settings, side) for side in FIGHTERS}
    for side, fighter in sorted(fighters.items()):
        reason = system.unfit(side, fighter, settings)
        if reason:
            raise Invalid("%s: may not take part in %s: %s" % (side, name, reason))
    return system, fighters, settings


def _play(case: Any) -> Values:
    system, fighters, settings = read_terms(case)
    outcome = play_written(system.script(fighters[A], fighters[B], settings), case)
    return dict(outcome.result(fighters, settings))


def play_written(script: Script, case: Mapping[str, Any]) -> Outcome:
    """With the case's choices and dice. Raises `Invalid` or `Foul`."""
    written = _Written(case.get("choices", {}), case.get("dice", []))
    try:
        next(Runner(written).run(script))
    except StopIteration as end:
        written.check_used_up()
        return end.value
    raise AssertionError("written answers never wait")


def _at_once(value: Any) -> Steps:
    yield from ()
    return value


class _Written:
    """An answer source that uses up the case's lists in order."""

    def __init__(self, choices: Any, dice: Any) -> None:
        check_keys(choices, FIGHTERS + (WITNESS, MASTER), "choices")
        self._lists = {"choices." + party: choices[party] for party in choices}
        self._lists["dice"] = dice
        for where, items in list(self._lists.items()):
            if not isinstance(items, list):
                raise Invalid("%s: must be a list, not %r" % (where, items))
            self._lists[where] = list(items)

    def answer(self, lane: int, ask: Ask) -> Steps:
        return _at_once(self._choice(ask))

    def together(self, lane: int, asks: Sequence[Ask]) -> Steps:
        answers: list[Any] = []
        for ask in asks:
            moot = ask.moot_after and ask.moot_after in answers
            answers.append(None if moot else self._choice(ask))
        return _at_once(answers)

    def seal(self, lane: int, sealed: Sealed) -> Steps:
        sealed.value = self._choice(sealed.pick)
        sealed.size = len(sealed.value)
        return _at_once(None)

    def open(self, lane: int, sealed: Sealed) -> Steps:
        return _at_once(sealed.value)

    def roll(self, lane: int, roll: Roll) -> Steps:
        dice = [self._take("dice", "%s's roll" % roll.party) for _ in range(roll.count)]
        for die in dice:
            if type(die) is not int or not roll.low <= die <= roll.high:
                raise Invalid("dice: this die shows %d to %d, not %r" % (roll.low, roll.high, die))
        return _at_once(dice)

    def stopped(self, lane: int) -> Steps:
        if not self._lists.get("choices." + WITNESS):
            return _at_once(False)
        return _at_once(self._choice(Choose(WITNESS, "stop", ("continue", "stop"), 0)) == "stop")

    def show(self, show: Show) -> None:
        """A case's result is all that is reported."""

    def check_used_up(self) -> None:
        for where in sorted(self._lists):
            if self._lists[where]:
                raise Invalid("%s: left over after the fight: %r" % (where, self._lists[where]))

    def _choice(self, ask: Ask) -> Any:
        where = "choices." + ask.party
        answer = self._take(where, "'%s'" % ask.name)
        if ask.paired and answer != ask.default:
            if not isinstance(answer, list) or len(answer) != 2:
                raise Invalid("%s: must be %r or a pair, not %r" % (where, ask.default, answer))
            self._lists[where].insert(0, answer[1])
            answer = answer[0]
        if not ask.allows(answer):
            legal = [option for option in getattr(ask, "options", ()) if ask.allows(option)]
            hint = "; allowed: " + ", ".join(legal) if legal else ""
            raise Invalid("%s: %r is no legal answer to '%s'%s" % (where, answer, ask.name, hint))
        return answer

    def _take(self, where: str, purpose: str) -> Any:
        if not self._lists.get(where):
            raise Invalid("%s: too few; none is left for %s" % (where, purpose))
        return self._lists[where].pop(0)

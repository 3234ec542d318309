"""What a game's own rules make of the home screen."""

from __future__ import annotations

from touche.badge.own.pages import ACT_LETTERS, cut
from touche.badge.own.standing import Standing
from touche.fight.admission import Plan
from touche.rules.systems import CONTEST
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Values

_MOST_TIMERS = 3
_LINE_LETTERS, _WORD_LETTERS = 25, 16  # on a mono panel


def quick_attack(character: Any, usual: Plan | None) -> Plan | None:
    """A quick contest takes the usual attack's place, even for those who may not start it."""
    if not (name := character.own.game()["quick"]):
        return usual
    from touche.rules.own.offers import may_start

    return Plan(CONTEST, name) if may_start(character, name) else None


def own_home(character: Any, usual: Values) -> tuple[str, Values]:
    """The screen, and its data."""
    standing = Standing(character)
    data, word, prompts = usual | standing.look(), standing.word(), standing.prompts()
    for name in ("down", "hits", "most_hits"):
        del data[name]
    timers = list(usual["timers"])
    if word in standing.conditions and (left := standing.time_left(word)):
        timers.insert(0, ("wait", left))
    if hits := standing.hits():
        has_room = len(timers) < 2 and not prompts
        timers = timers[: _MOST_TIMERS - 1] + [
            ("heart", say("own.hits", hits) if has_room else hits)
        ]
    data["timers"] = timers[:_MOST_TIMERS]
    data["note"] = usual["note"] or _in_a_line(standing, word)
    if prompts and data["strength"] is None:
        if timers:  # the word shares its line
            data["own"] = (cut(word, _WORD_LETTERS),) + data["own"][1:]
        return "prompt", data | {"prompt": cut(prompts[0], ACT_LETTERS)}
    return "home", data


def _in_a_line(standing: Standing, shown: str) -> str | None:
    """The conditions, but for the one that is shown already."""
    names = [name for name in standing.conditions if name != shown]
    if len(names) == 1:
        left = standing.time_left(names[0])
        return (cut(names[0], _LINE_LETTERS - 1 - len(left)) + " " + left).rstrip()
    line = ", ".join(names)
    return (line if len(line) <= _LINE_LETTERS else names[0] + " +%d" % len(names[1:])) or None

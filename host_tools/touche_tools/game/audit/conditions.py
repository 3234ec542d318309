"""Whether one stored condition follows from the one before.

Two things happen between commits and leave no entry: a timer ends, and a clock that catches up
moves the timers that were started while it was unsure. So each has some leeway here.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any

from touche.rules.character import Character, fresh_condition
from touche.rules.rulebook import character_under
from touche_tools.game.house_rules import Values

if TYPE_CHECKING:
    from touche.rules.character import Condition

_WEARERS_OWN = ("stuns",)  # values that a player sets in the badge's menu
_MOST_DUE = 6  # timers that may each have ended or not


def aged(sheet: Values, condition: Condition, now: int, health: Values) -> Iterator[Character]:
    """The character as it may be by `now`, with any of the timers that are due ended."""
    yield (character := character_under(health, sheet, condition, now))
    timers = condition["timers"]
    due = [name for name, timer in timers.items() if timer[0] <= now]
    sizes = range(1, len(due) + 1) if len(due) <= _MOST_DUE else [len(due)]
    for size in sizes:
        for ended in combinations(due, size):
            late = {name: timers[name] for name in due if name not in ended}
            running = {name: timer for name, timer in timers.items() if name not in late}
            draft = character.as_of(condition | {"timers": running}, now).draft()
            draft.expire(health)
            if not draft.condition["values"]["dead"] or condition["values"]["dead"]:
                draft.condition["timers"] |= late
            yield character.as_of(draft.condition, now)


def is_unsure(condition: Condition) -> bool:
    return not all(sure for _, sure in condition["timers"].values())


def differences(stored: Any, expected: Any, leeway: int) -> Values:
    """[stored, expected] by name. A stored timer may end up to `leeway` seconds later."""
    found: Values = {}
    for part in ("values", "used", "timers"):
        for name in sorted(stored[part].keys() | expected[part].keys()):
            has, should = stored[part].get(name), expected[part].get(name)
            if part == "timers":
                has, should = has and has[0], should and should[0]
                if has is not None and should is not None and 0 <= has - should <= leeway:
                    continue
            if name == "changed" and part == "values":
                found |= _changed_differently(has or {}, should or {})
            elif has != should and (part, name) not in [("values", own) for own in _WEARERS_OWN]:
                found[f"{part}.{name}"] = [has, should]
    for aside in ("kept", "shelved"):
        if aside in stored or aside in expected:
            inner = differences(_put_aside(stored, aside), _put_aside(expected, aside), leeway)
            found |= {f"{aside}.{name}": pair for name, pair in inner.items()}
    return found


def _put_aside(condition: Any, key: str) -> Condition:
    """What the end of a practice or of a monster would bring back, with timers as of time 0."""
    then, kept = condition.get(key) or (0, fresh_condition())
    timers = {
        name: [deadline - then, synced] for name, (deadline, synced) in kept["timers"].items()
    }
    shifted: Condition = kept | {"timers": timers}
    return shifted


def _changed_differently(stored: Values, expected: Values) -> Values:
    """Of items, counters and conditions, each as its difference from the sheet."""
    pairs = {name: [stored.get(name, 0), expected.get(name, 0)] for name in stored | expected}
    return {f"changed.{name}": pair for name, pair in sorted(pairs.items()) if pair[0] != pair[1]}

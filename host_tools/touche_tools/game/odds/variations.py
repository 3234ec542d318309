"""What is worth varying in a matchup: a field of both fighters, or a house rule."""

from collections.abc import Mapping
from typing import Any

from touche.rules.fields import DERIVED, FLAG, LIST, WHOLE
from touche.rules.requests import FIGHTERS
from touche.rules.system import HEALTH_SETTINGS
from touche_tools.game.cast import sheet_fields
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.text_fields import Field

_STEPS = 5
_COMMON = ("hits", "protection")
_MAIN_FIELDS = {"skirmish": "defence"}  # where it is not the first that the system declares
_TELLING_STEPS = {"duels": (0, 1, 3, 5), "weapon": (0, 1, 2), "state": (0, -1, -2)}
_DECKS = ("deck", "power_deck")  # a step raises every card
_USUAL_DICE = (0, 2, 4, 6, 10, 20)
_SIXTHS = (1, 2, 3, 4, 6, 9, 12)
# These change nothing within a fight of two who are there and awake.
_IDLE_ENDINGS = ("_seconds", "_minutes")
_IDLE = ("arrows", "spent", "allies", "missed_to_concede", "max_strength")


def fields_of(matchup: Matchup) -> list[str]:
    """The system's main field comes first."""
    fields = _fields(matchup)
    numbers = [name for name in fields if _plain(fields[name])[0] == WHOLE or name in _DECKS]
    numbers.sort(key=lambda name: name != _MAIN_FIELDS.get(matchup.name))
    return [name for name in numbers if name not in _IDLE] + ["state"]


def steps_of(matchup: Matchup, field: str) -> list[int]:
    if field == "state":
        return list(_TELLING_STEPS[field][: matchup.helpless_states().count(False)])
    if field in _TELLING_STEPS and not matchup.is_contest():
        return list(_TELLING_STEPS[field])
    if field in _DECKS:
        return list(range(_STEPS - 1))
    _kind, default, (low, high, _badge_high) = _plain(_fields(matchup)[field])
    if ceiling := dict(matchup.system.ceilings).get(field):
        high = matchup.settings[ceiling]
        return sorted({low + round((high - low) * step / (_STEPS - 1)) for step in range(_STEPS)})
    first = max(low, 0, default - _STEPS // 2)
    return list(range(first, min(high + 1, first + _STEPS)))


def is_deck(field: str) -> bool:
    return field in _DECKS


def with_steps(matchup: Matchup, field: str, *steps: int) -> Matchup:
    """`a` at the first step, and `b` at the second."""
    sheets = {}
    for side, step in zip(FIGHTERS, steps, strict=True):
        now = matchup.written(side)[field]
        sheets[side] = {field: [_raised(card, step) for card in now] if is_deck(field) else step}
    return matchup.changed(**sheets)


def rules_of(matchup: Matchup) -> list[str]:
    return [
        name
        for name, field in _settings(matchup).items()
        if (field[2][0] if field[0] == LIST else field)[0] in (WHOLE, FLAG)
        and not (name in _IDLE or name.endswith(_IDLE_ENDINGS) or name.startswith("needs_"))
    ]


def values_of(matchup: Matchup, rule: str) -> list[Any]:
    """Some that a badge allows, around the present one."""
    (kind, _default, details), now = _settings(matchup)[rule], matchup.settings[rule]
    if kind == FLAG:
        return [False, True]
    if kind == LIST:
        shifted = ([item + step for item in now] for step in (-1, 0, 1))
        low, high, _badge_high = details[0][2]
        return _distinct([[max(low, min(high, item)) for item in each] for each in shifted])
    low, _high, high = details
    if high - low < len(_SIXTHS):
        return list(range(low, high + 1))
    near = [now * sixths // 6 for sixths in _SIXTHS] if now else _USUAL_DICE
    return _distinct([max(low, min(high, value)) for value in near])


def _fields(matchup: Matchup) -> Mapping[str, Field]:
    """A contest's are the numbers of a sheet that its formulas read."""
    if not (matchup.own and matchup.is_contest()):
        return matchup.system.fighter
    fields = sheet_fields(matchup.own.game.rulebook)
    read = list(matchup.settings["layout"].named(matchup.fighters[FIGHTERS[0]]))
    return {
        name: fields[name]
        for name in sorted(read, key=lambda name: name in _COMMON)
        if name in fields
    }


def _settings(matchup: Matchup) -> Mapping[str, Field]:
    return matchup.system.settings | HEALTH_SETTINGS


def _plain(field: Field) -> Field:
    return field[2][0] if field[0] == DERIVED else field


def _raised(card: int | str, levels: int) -> int | str:
    if isinstance(card, int):
        return card + levels
    kind, level = card.split(":")
    return f"{kind}:{int(level) + levels}"


def _distinct(values: list[Any]) -> list[Any]:
    return [value for place, value in enumerate(values) if value not in values[:place]]

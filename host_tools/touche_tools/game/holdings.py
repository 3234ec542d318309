"""What a character has under a game's own rules, as plain values."""

from dataclasses import dataclass, field
from typing import Any

from touche.rules.character import CONDITION_TIMER, UNLIMITED, Character
from touche_tools.game.house_rules import Values
from touche_tools.game.own.tables import OwnTables

PLAYED = ("changed", "hurt")  # a condition's values that hold what play has done to all these
_SHOWN_ELSEWHERE = (
    "state",
    "dead",
    "ribbon",
    "strength",
    "abilities",
    "hits",
    "protection",
    "items",
    "conditions",
    *PLAYED,
)


@dataclass(frozen=True)
class Holdings:
    hits: int = 0
    most_hits: int = 0  # 0 in a game without hits
    protection: int = 0
    attributes: dict[str, int] = field(default_factory=dict)  # with what is added to them
    counters: dict[str, tuple[int, int]] = field(default_factory=dict)  # left, and when full
    items: dict[str, int] = field(default_factory=dict)
    conditions: dict[str, int] = field(default_factory=dict)  # seconds left; 0 until it is lifted

    @classmethod
    def of(cls, character: Character) -> "Holdings":
        if not character.own:
            return cls()
        own: Any = character
        health = own.health()
        return cls(
            health["hits"],
            health["most_hits"],
            own.value("protection", 0),
            own.attributes(),
            own.counters(),
            own.items(),
            {name: own.seconds_left(CONDITION_TIMER + name) for name in own.conditions()},
        )


def systems_fields(values: Values, own: OwnTables) -> Values:
    """Those of a sheet's or a condition's values that only a built-in system reads."""
    elsewhere = {*_SHOWN_ELSEWHERE, *own.attributes, *own.counters}
    return {key: value for key, value in values.items() if key not in elsewhere}


def is_mere_word(ability: Values) -> bool:
    return not ability.keys() & {"bonus", "armour", "escape", "heal"}


def is_counted(ability: Values) -> bool:
    return not is_mere_word(ability) and ability["uses"] != UNLIMITED

"""The skirmish's fields and settings. They are too many to stay in memory for a whole fight."""

from __future__ import annotations

from touche.rules.character import DEFAULT_STRENGTH, WORST_WOUND
from touche.rules.fields import CUSTOM, DERIVED, flag, list_of, whole
from touche.rules.skirmish.gear import COVER_SLOT, HUMAN_SECTORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Character
    from touche.rules.fields import Fields

MOST_WEAPONS = MOST_PIECES = 4
SECTOR_LETTERS = 14


def fighter_fields() -> Fields:
    skill, counts = whole(0, -10, 40), list_of(whole(0, 0, 9999), [], 0, COVER_SLOT)
    return {
        "strength": whole(DEFAULT_STRENGTH, 1, 99),
        "defence": whole(10, 0, 40),
        "initiative": skill,
        "mental_initiative": skill,
        "unarmed": skill,
        "melee": skill,
        "pistols": skill,
        "guns": skill,
        "throwing": skill,
        "sniper": skill,
        "reaction": skill,
        "perception": skill,
        "save": skill,
        "parries_unarmed": flag(False),
        "weapons": (CUSTOM, [], (_are_weapons, "a list of at most 4 weapons")),
        "armour": (CUSTOM, [], (_is_armour, "a list of at most 4 pieces")),
        "fired": (DERIVED, [], (counts, _fired)),
        "worn": (DERIVED, [], (counts, _worn)),
    }


def setting_fields() -> Fields:
    points, sector = whole(1, 1, 999), whole(1, 1, HUMAN_SECTORS)
    difficulty, name = whole(12, 1, 60), (CUSTOM, "", (_is_name, "a name of 1 to 14 letters"))
    return {
        "max_rounds": whole(20, 1, 1000, badge_high=40),
        "choice_seconds": whole(45, 5, 300),
        "missed_to_concede": whole(2, 0, 10),
        "sector_names": list_of(name, [], 0, HUMAN_SECTORS),
        "sector_points": list_of(points, [10, 20, 12, 12, 10, 10, 16, 16, 14, 14, 10, 10], 12, 12),
        "vital_sectors": list_of(sector, [1, 2], 0, HUMAN_SECTORS),
        "brain_sector": whole(1, 0, HUMAN_SECTORS),
        "wound_points": list_of(points, [1, 8, 16, 28], WORST_WOUND, WORST_WOUND),
        "destroyed_wound": whole(2, 0, WORST_WOUND),
        "shock_damage": whole(6, 1, 999),
        "critical_factor": whole(2, 1, 5),
        "unarmed_die": whole(3, 1, 20),
        "running_metres": whole(10, 4, 99),
        "save_difficulty": difficulty,
        "reaction_difficulty": difficulty,
        "perception_difficulty": difficulty,
        "cover_is_armour": flag(True),
        "cover_strength": whole(5, 1, 99),
        "cover_sectors": list_of(whole(1, 1, HUMAN_SECTORS - 1), [6, 9], 2, 2),
        "cover_layers": list_of(whole(1, 1, 99), [2, 10], 2, 2),
        "jolting_speed": whole(60, 1, 999),
    }


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= SECTOR_LETTERS


def _are_weapons(value: Any) -> bool:
    from touche.rules.skirmish.kit import are_weapons

    return isinstance(value, list) and len(value) <= MOST_WEAPONS and are_weapons(value)


def _is_armour(value: Any) -> bool:
    from touche.rules.skirmish.kit import is_armour

    return isinstance(value, list) and len(value) <= MOST_PIECES and is_armour(value)


def _fired(character: Character) -> list[int]:
    from touche.rules.skirmish.wear import fired

    return fired(character.sheet, character.condition["used"])


def _worn(character: Character) -> list[int]:
    from touche.rules.skirmish.wear import worn

    return worn(character.sheet, character.condition["used"])

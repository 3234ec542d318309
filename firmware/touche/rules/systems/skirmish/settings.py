"""The skirmish in the game file: its settings."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import CUSTOM, flag, list_of, whole
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.fields import Fields

SECTOR_LETTERS = 14


def _is_sector_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= SECTOR_LETTERS


_POINTS = whole(1, 1, 999)
_DIFFICULTY = whole(12, 1, 60)
SECTOR_NAME = (CUSTOM, "", (_is_sector_name, "a name of 1 to 14 letters"))

SETTINGS: Fields = {
    "max_rounds": whole(20, 1, 1000, badge_high=40),
    "choice_seconds": whole(45, 5, 300),
    "missed_to_concede": whole(2, 0, 10),
    "sector_names": list_of(SECTOR_NAME, [], 0, HUMAN_SECTORS),
    "sector_points": list_of(_POINTS, [10, 20, 12, 12, 10, 10, 16, 16, 14, 14, 10, 10], 12, 12),
    "vital_sectors": list_of(whole(1, 1, HUMAN_SECTORS), [1, 2], 0, HUMAN_SECTORS),
    "brain_sector": whole(1, 0, HUMAN_SECTORS),
    "wound_points": list_of(_POINTS, [1, 8, 16, 28], WORST_WOUND, WORST_WOUND),
    "destroyed_wound": whole(2, 0, WORST_WOUND),
    "shock_damage": whole(6, 1, 999),
    "critical_factor": whole(2, 1, 5),
    "unarmed_die": whole(3, 1, 20),
    "running_metres": whole(10, 4, 99),
    "save_difficulty": _DIFFICULTY,
    "reaction_difficulty": _DIFFICULTY,
    "perception_difficulty": _DIFFICULTY,
    "cover_is_armour": flag(True),
    "cover_strength": whole(5, 1, 99),
    "cover_sectors": list_of(whole(1, 1, HUMAN_SECTORS - 1), [6, 9], 2, 2),
    "cover_layers": list_of(whole(1, 1, 99), [2, 10], 2, 2),
    "jolting_speed": whole(60, 1, 999),
}

"""The skirmish's sheet, settings and reports, for the type checker. A badge gets none of it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeAlias, TypedDict

    from touche.rules import system
    from touche.rules.systems.skirmish.gear import Row

    Line: TypeAlias = tuple[Any, ...]  # (what, who, to whom, details…)

    class Sheet(system.Fighter):
        strength: int
        defence: int
        initiative: int
        mental_initiative: int
        unarmed: int
        melee: int
        pistols: int
        guns: int
        throwing: int
        sniper: int
        reaction: int
        perception: int
        save: int
        parries_unarmed: bool
        weapons: list[Row]
        armour: list[Row]
        fired: list[int]  # for each weapon, less the zeros at the end
        worn: list[int]  # for each slot, likewise

    class Body(TypedDict):
        sector_names: list[str]
        sector_points: list[int]
        vital_sectors: list[int]
        brain_sector: int
        wound_points: list[int]

    class Rules(system.Settings, Body):
        max_rounds: int
        choice_seconds: int
        missed_to_concede: int
        destroyed_wound: int
        shock_damage: int
        critical_factor: int
        unarmed_die: int
        running_metres: int
        save_difficulty: int
        reaction_difficulty: int
        perception_difficulty: int
        cover_is_armour: bool
        cover_strength: int
        cover_sectors: list[int]
        cover_layers: list[int]
        jolting_speed: int

    class Report(TypedDict):
        lines: Sequence[Line]
        round: int  # 0 for the terms
        sector_names: list[str]

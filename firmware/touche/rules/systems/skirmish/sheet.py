"""The skirmish on a sheet: its fields, and its gear's wear."""

from __future__ import annotations

from touche.rules.character import DEFAULT_STRENGTH
from touche.rules.fields import CUSTOM, DERIVED, flag, list_of, whole
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.gear import Piece, Weapon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.character import Character
    from touche.rules.fields import Fields

# The least and the most of each number in a row. Only a mounted weapon has the last two.
WEAPON_LEAST = (0, 0, 1, 1, -99, 0, 0, -20, 0, 1, 0, 0, 0, 0, 0, 1)
WEAPON_MOST = (255, 3, 6, 100, 99, 4, 99, 20, 99, 2000, 10, 999, 9999, 99999, 360, 360)
PIECE_LEAST = (2, 1, 1, -10, 0, 0, 0)
PIECE_MOST = (8190, 99, 99, 10, 99, 99, 99)


def _are_weapons(rows: Any) -> bool:
    """The rows may have come by radio, and so may be anything."""
    if not isinstance(rows, list) or len(rows) > gear.MOST_WEAPONS:
        return False
    names = [gear.FISTS]
    for row in rows:
        mounted = _is_row(row, 2, WEAPON_LEAST, WEAPON_MOST)
        if not (mounted or _is_row(row, 2, WEAPON_LEAST[:-2], WEAPON_MOST)):
            return False
        weapon = Weapon(row)
        if weapon.name in names or weapon.skill not in gear.SKILLS:
            return False
        if mounted != bool(weapon.traits & gear.MOUNTED):
            return False
        names.append(weapon.name)
    return True


def _is_armour(rows: Any) -> bool:
    if not isinstance(rows, list) or len(rows) > gear.MOST_PIECES:
        return False
    if not all(_is_row(row, 1, PIECE_LEAST, PIECE_MOST) for row in rows):
        return False
    slots = [slot for row in rows for slot in Piece(row).slots()]
    return len(slots) == len(set(slots))


def _is_row(row: Any, words: int, least: Sequence[int], most: Sequence[int]) -> bool:
    """A name, any further words, and then a number for each of `least`."""
    return (
        isinstance(row, list)
        and len(row) == words + len(least)
        and isinstance(row[0], str)
        and 0 < len(row[0]) <= gear.NAME_LETTERS
        and all(
            type(n) is int and low <= n <= high for n, low, high in zip(row[words:], least, most)
        )
    )


def _fired(character: Character) -> list[int]:
    weapons = character.sheet.get("weapons", ())
    return _without_last_zeros([character.used(Weapon(row).name) for row in weapons])


def _worn(character: Character) -> list[int]:
    pieces = enumerate(gear.by_slot(character.sheet.get("armour", ())))
    return _without_last_zeros(
        [character.used(piece.wear_key(slot)) if piece else 0 for slot, piece in pieces]
    )


def _without_last_zeros(counts: list[int]) -> list[int]:
    while counts and not counts[-1]:
        counts.pop()
    return counts


def gear_rows(character: Character) -> list[tuple[str, str]]:
    """Each weapon and piece, with what is left of it."""
    rows = []
    for row in character.sheet.get("weapons", ()):
        weapon = Weapon(row)
        left = max(0, weapon.ammunition - character.used(weapon.name))
        rows.append((weapon.name, "×%d" % left if weapon.ammunition else ""))
    for row in character.sheet.get("armour", ()):
        piece = Piece(row)
        worn = [character.used(piece.wear_key(slot)) for slot in piece.slots()]
        left = sum(max(0, piece.points() - points) for points in worn)
        rows.append((piece.name, "%d%%" % (100 * left // (piece.points() * len(worn)))))
    return rows


_SKILL = whole(0, -10, 40)
_COUNTS = list_of(whole(0, 0, 9999), [], 0, gear.COVER_SLOT)


FIGHTER: Fields = {
    "strength": whole(DEFAULT_STRENGTH, 1, 99),
    "defence": whole(10, 0, 40),
    "initiative": _SKILL,
    "mental_initiative": _SKILL,
    "unarmed": _SKILL,
    "melee": _SKILL,
    "pistols": _SKILL,
    "guns": _SKILL,
    "throwing": _SKILL,
    "sniper": _SKILL,
    "reaction": _SKILL,
    "perception": _SKILL,
    "save": _SKILL,
    "parries_unarmed": flag(False),
    "weapons": (CUSTOM, [], (_are_weapons, "a list of at most 4 weapons")),
    "armour": (CUSTOM, [], (_is_armour, "a list of at most 4 pieces")),
    "fired": (DERIVED, [], (_COUNTS, _fired)),
    "worn": (DERIVED, [], (_COUNTS, _worn)),
}

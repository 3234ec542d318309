"""Weapons and armour as people write them, checked and packed into rows. Errors are `Invalid`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from touche.rules.fields import CUSTOM, Invalid, filled, flag, list_of, whole
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.gear import Piece, Weapon
from touche.rules.systems.skirmish.sheet import PIECE_LEAST, PIECE_MOST, WEAPON_LEAST, WEAPON_MOST
from touche_tools.game.text_fields import Field
from touche_tools.language import N_, _

if TYPE_CHECKING:
    from touche.rules.systems.skirmish.gear import Row

TRAITS = {
    "long": gear.LONG,
    "scope": gear.SCOPE,
    "double": gear.DOUBLE,
    "explosive": gear.EXPLOSIVE,
    "grappling": gear.GRAPPLING,
    "mounted": gear.MOUNTED,
    "stabilised": gear.STABILISED,
    "mechanised": gear.MECHANISED,
}
HARMS = ("impact", "beam", "heat", "chemical")
# The numbers that end a row, in its order, with their defaults.
_WEAPON_NUMBERS = {"attack": 0, "penetration": 0, "range": 1, "keen": 0, "magazine": 0}
_WEAPON_NUMBERS |= {"ammunition": 0, "grams": 0, "arc": 360, "traverse": 60}
_PIECE_NUMBERS = {"layers": 1, "layer_strength": 5, "defence": 0}
_PIECE_NUMBERS |= {"beam": 0, "heat": 0, "chemical": 0}
_DICE = re.compile(r"([0-9]{0,3})[dдк]([0-9]{1,3})([+-][0-9]{1,3})?")
_DAMAGE = N_('dice such as "1d6" or "2d8+1": 1 to 6 of them, with up to 100 faces')


def packed_case(case: Any) -> Any:
    """A written case may describe a skirmisher's gear as the game file does."""
    if not isinstance(case, dict) or case.get("system") != "skirmish":
        return case
    return case | {side: packed_sheet(case[side]) for side in "ab" if side in case}


def packed_sheet(sheet: Any) -> Any:
    """Whatever else is wrong with it is left to the checks of any sheet."""
    if not isinstance(sheet, dict):
        return sheet
    packed = dict(sheet)
    for key, most in (("weapons", gear.MOST_WEAPONS), ("armour", gear.MOST_PIECES)):
        items = sheet.get(key)
        if isinstance(items, list) and len(items) <= most and dict in map(type, items):
            packed[key] = _rows(key, items)
    return packed


def _rows(key: str, items: list[Any]) -> list[Row]:
    rows: dict[str, Row] = {}
    for place, item in enumerate(items, 1):
        where = f"{key}[{place}]"
        name = item.get("name") if isinstance(item, dict) else None
        if not isinstance(name, str) or not 0 < len(name) <= gear.NAME_LETTERS:
            raise Invalid(
                _("{where}: must be a table with a name of 1 to 16 letters").format(where=where)
            )
        if name in (*rows, gear.FISTS):
            raise Invalid(_("{where}: the name {name!r} is taken").format(where=where, name=name))
        table = {field: value for field, value in item.items() if field != "name"}
        rows[name] = (weapon_from if key == "weapons" else piece_from)(name, table, where)
    if key == "armour":
        check_worn_together(list(rows.values()), key)
    return list(rows.values())


def weapon_fields() -> dict[str, Field]:
    fields: dict[str, Field] = {
        "skill": _one_of(gear.SKILLS, None),
        "damage": (CUSTOM, None, (_dice, _DAMAGE)),
        "harm": _one_of(HARMS, HARMS[0]),
        "traits": list_of(_one_of(list(TRAITS), None), [], 0, len(TRAITS)),
        "burst": list_of(whole(0, 0, 99), [0, 0], 2, 2),
    }
    return fields | _numbers(_WEAPON_NUMBERS, WEAPON_LEAST, WEAPON_MOST)


def weapon_from(name: str, table: Any, where: str) -> Row:
    given = filled(weapon_fields(), table, where)
    traits = sum(TRAITS[trait] for trait in set(given["traits"]))
    start = [name, given["skill"], traits, HARMS.index(given["harm"])]
    start += _dice(given["damage"]) + given["burst"]
    _check_makes_sense(Weapon(start + [given[key] for key in _WEAPON_NUMBERS]), where)
    if given["skill"] == gear.THROWING:
        given["magazine"] = 1
    given["ammunition"] = given["ammunition"] or given["magazine"]
    unused = () if traits & gear.MOUNTED else ("arc", "traverse")
    return start + [given[key] for key in _WEAPON_NUMBERS if key not in unused]


def piece_fields() -> dict[str, Field]:
    everywhere = list(range(1, gear.HUMAN_SECTORS + 1))
    fields = {
        "sectors": list_of(whole(1, 1, gear.HUMAN_SECTORS), everywhere, 1, gear.HUMAN_SECTORS),
        "shield": flag(False),
    }
    return fields | _numbers(_PIECE_NUMBERS, PIECE_LEAST, PIECE_MOST)


def piece_from(name: str, table: Any, where: str) -> Row:
    given = filled(piece_fields(), table, where)
    sectors = set(given["sectors"])
    if given["shield"] and len(sectors) == gear.HUMAN_SECTORS:
        raise Invalid(
            _("{where}.sectors: a shield must list some sectors, and not all twelve").format(
                where=where
            )
        )
    bits = sum(1 << sector for sector in sectors) | gear.IS_SHIELD * given["shield"]
    return [name, bits, *(given[key] for key in _PIECE_NUMBERS)]


def check_worn_together(rows: list[Row], where: str) -> None:
    for first, second in combinations(map(Piece, rows), 2):
        both = {"where": where, "first": first.name, "second": second.name}
        shared = set(first.slots()) & set(second.slots())
        if gear.SHIELD_SLOT in shared:
            raise Invalid(
                _("{where}: {first!r} and {second!r} are both shields; carry one").format(**both)
            )
        if shared:
            raise Invalid(
                _("{where}: {first!r} and {second!r} cover the same sector; wear one").format(
                    **both
                )
            )


def _check_makes_sense(weapon: Weapon, where: str) -> None:
    hits, shots, magazine = weapon.burst_hits, weapon.burst_shots, weapon.magazine
    shoots = weapon.skill in (gear.PISTOLS, gear.GUNS)
    if shoots and not magazine:
        raise Invalid(
            _("{where}.magazine: a weapon that shoots must hold 1 to 999 shots").format(where=where)
        )
    of_a_gun = magazine or shots or weapon.traits & (gear.SCOPE | gear.DOUBLE | gear.MOUNTED)
    if of_a_gun and not shoots:
        raise Invalid(
            _(
                "{where}: only pistols and guns have a magazine, a burst, a scope, a double barrel"
                " or a mount"
            ).format(where=where)
        )
    if (hits or shots) and not (2 <= hits <= min(shots, 4) and shots <= magazine):
        raise Invalid(
            _(
                "{where}.burst: must be [hits, shots], with 2 to 4 hits and no more shots than the"
                " magazine holds, not {value}"
            ).format(where=where, value=[hits, shots])
        )
    if weapon.traits & gear.DOUBLE and magazine < 2:
        raise Invalid(
            _("{where}.magazine: a double barrel must hold at least 2 shots").format(where=where)
        )
    if weapon.skill == gear.THROWING and not weapon.grams:
        raise Invalid(
            _("{where}.grams: a thrown weapon needs its mass, which sets its range").format(
                where=where
            )
        )
    if weapon.is_close() and weapon.ammunition:
        raise Invalid(
            _("{where}.ammunition: a weapon for close combat has none").format(where=where)
        )


def _dice(text: Any) -> list[int]:
    """[count, faces, bonus], or nothing. The Russian д and к stand for d, too."""
    found = _DICE.fullmatch(text.lower().replace(" ", "")) if isinstance(text, str) else None
    if not found:
        return []
    count, faces, bonus = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    return (
        [count, faces, bonus] if 1 <= count <= 6 and 1 <= faces <= 100 and abs(bonus) < 100 else []
    )


def _one_of(words: Sequence[str], default: str | None) -> Field:
    return (
        CUSTOM,
        default,
        (lambda word: word in words, N_("one of {words}").format(words=", ".join(words))),
    )


def _numbers(
    defaults: dict[str, int], least: Sequence[int], most: Sequence[int]
) -> dict[str, Field]:
    limits = zip(defaults.items(), least[-len(defaults) :], most[-len(defaults) :], strict=True)
    return {key: whole(default, low, high) for (key, default), low, high in limits}

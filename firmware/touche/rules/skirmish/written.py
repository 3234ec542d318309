"""Weapons and armour as people write them, checked and packed. Errors are `Invalid`."""

from __future__ import annotations

from touche.rules.fields import CUSTOM, Invalid, filled, flag, list_of, merged, whole
from touche.rules.skirmish import gear
from touche.rules.skirmish.kit import (
    NAME_LETTERS,
    PIECE_LEAST,
    PIECE_MOST,
    SKILLS,
    WEAPON_LEAST,
    WEAPON_MOST,
)
from touche.rules.skirmish.wear import slots_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.fields import Fields
    from touche.rules.skirmish.gear import Gear

# Each list is one text, because a badge would keep every short literal for ever.
_TRAITS = "long scope double explosive grappling mounted stabilised mechanised"
_HARMS = "impact beam heat chemical"
_WEAPON_NUMBERS = "attack penetration range keen magazine ammunition grams arc traverse"
_PIECE_NUMBERS = "layers layer_strength defence beam heat chemical"
_WEAPON_DEFAULTS = (0, 0, 1, 0, 0, 0, 0, 360, 60)
_PIECE_DEFAULTS = (1, 5, 0, 0, 0, 0)
_DAMAGE = 'dice such as "1d6" or "2d8+1": 1 to 6 of them, with up to 100 faces'


def from_case(items: list[Any], is_weapon: bool) -> list[Gear]:
    result: list[Gear] = []
    for place, item in enumerate(items, 1):
        where = "%s[%d]" % ("weapons" if is_weapon else "armour", place)
        name = item.get("name") if isinstance(item, dict) else None
        if not isinstance(name, str) or not 0 < len(name) <= NAME_LETTERS:
            raise Invalid("%s: must be a table with a name of 1 to 16 letters" % where)
        if name in [each[gear.NAME] for each in result] + [gear.FISTS]:
            raise Invalid("%s: the name %r is taken" % (where, name))
        table = {key: item[key] for key in item if key != "name"}
        result.append((weapon_from if is_weapon else piece_from)(name, table, where))
    if not is_weapon:
        check_worn_together(result, "armour")
    return result


def weapon_from(name: str, table: Any, where: str) -> Gear:
    traits, harms, keys = _TRAITS.split(), _HARMS.split(), _WEAPON_NUMBERS.split()
    at = gear.ATTACK - gear.TRAITS
    fields = {
        "skill": _one_of(SKILLS, None),
        "damage": (CUSTOM, None, (_dice, _DAMAGE)),
        "harm": _one_of(harms, harms[0]),
        "traits": list_of(_one_of(traits, None), [], 0, len(traits)),
        "burst": list_of(whole(0, 0, 99), [0, 0], 2, 2),
    }
    numbers = _numbers(keys, _WEAPON_DEFAULTS, WEAPON_LEAST[at:], WEAPON_MOST[at:])
    given = filled(merged(fields, numbers), table, where)
    bits = sum(1 << place for place, trait in enumerate(traits) if trait in given["traits"])
    weapon = [name, given["skill"], bits, harms.index(given["harm"])]
    weapon += _dice(given["damage"]) + given["burst"] + [given[key] for key in keys]
    _check_makes_sense(weapon, where)
    if weapon[gear.SKILL] == gear.THROWING:
        weapon[gear.MAGAZINE] = 1
    weapon[gear.AMMUNITION] = weapon[gear.AMMUNITION] or weapon[gear.MAGAZINE]
    return weapon if bits & gear.MOUNTED else weapon[: gear.ARC]


def piece_from(name: str, table: Any, where: str) -> Gear:
    keys, at = _PIECE_NUMBERS.split(), gear.LAYERS - gear.SECTORS
    everywhere = list(range(1, gear.HUMAN_SECTORS + 1))
    sectors = list_of(whole(1, 1, gear.HUMAN_SECTORS), everywhere, 1, gear.HUMAN_SECTORS)
    numbers = _numbers(keys, _PIECE_DEFAULTS, PIECE_LEAST[at:], PIECE_MOST[at:])
    given = filled(merged({"sectors": sectors, "shield": flag(False)}, numbers), table, where)
    bits = sum(1 << sector for sector in set(given["sectors"]))
    if given["shield"] and len(set(given["sectors"])) == gear.HUMAN_SECTORS:
        raise Invalid("%s.sectors: a shield must list some sectors, and not all twelve" % where)
    return [name, bits | gear.IS_SHIELD * given["shield"]] + [given[key] for key in keys]


def check_worn_together(pieces: list[Gear], where: str) -> None:
    for place, piece in enumerate(pieces):
        for earlier in pieces[:place]:
            names = where, earlier[gear.NAME], piece[gear.NAME]
            shared = slots_of(piece) & slots_of(earlier)
            if shared >> gear.SHIELD_SLOT & 1:
                raise Invalid("%s: %r and %r are both shields; carry one" % names)
            if shared:
                raise Invalid("%s: %r and %r cover the same sector; wear one" % names)


def _check_makes_sense(weapon: Gear, where: str) -> None:
    skill, hits, shots = weapon[gear.SKILL], weapon[gear.BURST_HITS], weapon[gear.BURST_SHOTS]
    magazine, traits = weapon[gear.MAGAZINE], weapon[gear.TRAITS]
    shoots = skill in (gear.PISTOLS, gear.GUNS)
    if shoots and not magazine:
        raise Invalid("%s.magazine: a weapon that shoots must hold 1 to 999 shots" % where)
    if not shoots and (magazine or shots or traits & (gear.SCOPE | gear.DOUBLE | gear.MOUNTED)):
        raise Invalid(
            "%s: only pistols and guns have a magazine, a burst, a scope, a double barrel"
            " or a mount" % where
        )
    if (hits or shots) and not (2 <= hits <= min(shots, 4) and shots <= magazine):
        raise Invalid(
            "%s.burst: must be [hits, shots], with 2 to 4 hits and no more shots than the"
            " magazine holds, not %r" % (where, [hits, shots])
        )
    if traits & gear.DOUBLE and magazine < 2:
        raise Invalid("%s.magazine: a double barrel must hold at least 2 shots" % where)
    if skill == gear.THROWING and not weapon[gear.GRAMS]:
        raise Invalid("%s.grams: a thrown weapon needs its mass, which sets its range" % where)
    if skill in gear.CLOSE_SKILLS and weapon[gear.AMMUNITION]:
        raise Invalid("%s.ammunition: a weapon for close combat has none" % where)


def _dice(text: Any) -> list[int]:
    """[count, faces, bonus], or nothing. The Russian д stands for d, too."""
    if not isinstance(text, str):
        return []
    count, _, rest = text.lower().replace("д", "d").replace(" ", "").partition("d")
    faces, sign, bonus = rest.partition("-" if "-" in rest else "+")
    parts = [count or "1", faces, bonus if sign else "0"]
    if not all(0 < len(part) < 4 and not part.strip("0123456789") for part in parts):
        return []
    dice = [int(parts[0]), int(faces), int(sign + parts[2])]
    at = gear.DICE - gear.TRAITS
    limits = zip(dice, WEAPON_LEAST[at:], WEAPON_MOST[at:])
    return dice if all(low <= number <= high for number, low, high in limits) else []


def _one_of(words: Sequence[str], default: str | None) -> Any:
    return CUSTOM, default, (lambda word: word in words, "one of " + ", ".join(words))


def _numbers(
    keys: list[str], defaults: Sequence[int], least: Sequence[int], most: Sequence[int]
) -> Fields:
    return {key: whole(*limits) for key, limits in zip(keys, zip(defaults, least, most))}

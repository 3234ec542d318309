"""The game file's abilities and characters."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from touche.codec.alphabet import ALIAS_LETTERS
from touche.rules import systems
from touche.rules.character import UNLIMITED
from touche.rules.fields import (
    ABILITIES,
    FLAG,
    LIST,
    WHOLE,
    WORDS_OF_THE_RULES,
    Invalid,
    allows,
    check_keys,
    filled,
    list_of,
    whole,
)
from touche_tools.game.house_rules import PLAYABLE, Values
from touche_tools.game.names import folded, simplified, spelled
from touche_tools.game.own import sheets
from touche_tools.game.skirmish.armoury import KIT, Armoury, read_armoury
from touche_tools.game.text_fields import Field, Label, Name
from touche_tools.language import _

SECTIONS = ("abilities", "characters")
EXAMPLE = "example"  # marks a template's character that has followed a change of the rules
HIGHEST_NUMBER = 9999
NAME, ALIAS, ABILITY_NAME = Name(30), Name(ALIAS_LETTERS), Label(14)
MOST_ABILITIES = 6
MOST_CARDS = 16  # in a deck of named cards: a badge's memory allows no more
_MOST_NUMBERS = 40
EFFECTS = ("bonus", "armour", "escape", "heal")
UNLIMITED_USES = "unlimited"  # as `uses`; a mere word, which has no effect, is so by default
LIMITS: dict[str, Field] = {"uses": whole(1, 1, 99), "least_strength": whole(1, 1, 99)}


@dataclass(frozen=True)
class Role:
    """A character as the masters wrote it."""

    number: int  # of its badge
    name: str
    alias: str
    sheet: Values
    faction: str = ""  # for orders to a group; it never goes onto a badge
    notes: Mapping[str, str] = field(default_factory=dict)  # by title; nor do these
    is_example: bool = False  # an import leaves it out, though no template has it like this

    @property
    def factions(self) -> list[str]:
        """Commas or semicolons part several."""
        return [name for each in re.split("[,;]", self.faction) if (name := each.strip())]


def note_titles(cast: Iterable[Role]) -> list[str]:
    return list(dict.fromkeys(title for role in cast for title in role.notes))


def alias_key(alias: str) -> str:
    """Equal for two aliases that a player could not tell apart."""
    return folded(ALIAS.drawn(alias))


def respellings(name: str, alias: str) -> list[str]:
    """A remark for each of the two that has letters which the badge lacks."""
    drawn = {alias: ALIAS.drawn(alias), name: NAME.drawn(name)}
    return [
        _("The badge lacks a letter of {text!r}, and shows {shown!r}.").format(
            text=text, shown=shown
        )
        for text, shown in drawn.items()
        if simplified(text) != text and (text == name or text != ALIAS.cut(name))
    ]


def read_cast(document: Mapping[str, Any], rules: Values) -> list[Role]:
    """Raises `Invalid`."""
    abilities, armoury = read_abilities(document), read_armoury(document)
    tables = document.get("characters", [])
    if not isinstance(tables, list):
        raise Invalid(_("characters: must be tables, each headed [[characters]]"))
    if len(tables) > HIGHEST_NUMBER:
        raise Invalid(
            _("characters: at most {most}, not {count}").format(
                most=HIGHEST_NUMBER, count=len(tables)
            )
        )
    cast = [_role(each, place, abilities, armoury, rules) for place, each in enumerate(tables, 1)]
    identities: dict[str, Callable[[Any], str]] = {
        "number": str,
        "name": folded,
        "alias": alias_key,
    }
    for key, identity in identities.items():
        first: dict[str, int] = {}
        for place, role in enumerate(cast, 1):
            if (other := first.setdefault(identity(getattr(role, key)), place)) != place:
                raise Invalid(
                    _(
                        "characters[{place}].{key}: must be its own, but characters[{other}] also"
                        " has {value!r}"
                    ).format(place=place, key=key, other=other, value=getattr(cast[other - 1], key))
                )
    return cast


def sheet_fields(rules: Values | None = None) -> dict[str, Field]:
    """What masters may write on a sheet; with `rules`, within their ceilings, and their own."""
    fields = {
        key: field
        for name in PLAYABLE
        for key, field in systems.load(name).fighter.items()
        if field[0] in (WHOLE, FLAG, LIST)
    }
    for key, (kind, default, details) in fields.items():
        if kind == LIST:
            item, least, most = details
            most = min(most, _MOST_NUMBERS if item[0] == WHOLE else MOST_CARDS)
            fields[key] = list_of(item, default, least, most)
    for name, presets in rules["systems"].items() if rules else ():
        system = systems.load(name)
        for key, setting in system.ceilings:
            _kind, default, (low, high, _badge_high) = fields[key]
            ceiling = min(system.settings_for(each)[setting] for each in presets.values())
            fields[key] = whole(default, low, min(high, ceiling))
    return fields | sheets.own_fields(rules or {})


def read_abilities(document: Mapping[str, Any]) -> dict[str, Values]:
    """Raises `Invalid`."""
    tables = document.get("abilities", {})
    if not isinstance(tables, dict):
        raise Invalid(_("abilities: must be one table, headed [abilities]"))
    abilities = {}
    for name, table in tables.items():
        where = f"abilities.{name}"
        if ABILITY_NAME.check(name, where) in WORDS_OF_THE_RULES:
            raise Invalid(
                _("{where}: must not be named {words}").format(
                    where=where, words=", ".join(WORDS_OF_THE_RULES)
                )
            )
        check_keys(table, [*EFFECTS, *LIMITS], where)
        effect = {key: value for key, value in table.items() if key not in LIMITS}
        if effect and not allows((ABILITIES, {}, EFFECTS), {name: effect}):
            raise Invalid(
                _(
                    "{where}: must have at most one of bonus, armour or heal (0 to 99), or escape"
                    " = true; it has {effect}"
                ).format(where=where, effect=effect)
            )
        limits = {key: value for key, value in table.items() if key in LIMITS}
        is_unlimited = limits.get("uses", 1 if effect else UNLIMITED_USES) == UNLIMITED_USES
        abilities[name] = effect | filled(
            LIMITS, limits | {"uses": 1} if is_unlimited else limits, where
        )
        if is_unlimited:
            abilities[name]["uses"] = UNLIMITED
    return abilities


def remarks_on_abilities(document: Mapping[str, Any]) -> list[str]:
    return [
        _(
            "abilities.{name} has no `uses`, so each holder can use it once."
            ' `uses = "unlimited"` lifts the limit.'
        ).format(name=name)
        for name, table in document.get("abilities", {}).items()
        if "uses" not in table and any(effect in table for effect in EFFECTS)
    ]


def _role(
    table: Any, place: int, abilities: dict[str, Values], armoury: Armoury, rules: Values
) -> Role:
    where, fields = f"characters[{place}]", sheet_fields() | sheets.own_fields(rules)
    check_keys(
        table,
        [*fields, *KIT, *sheets.LISTS, "name", "alias", "number", "abilities", "faction", EXAMPLE],
        where,
    )
    name = NAME.check(table.get("name"), f"{where}.name")
    alias = ALIAS.check(table.get("alias", ALIAS.cut(name)), f"{where}.alias")
    numbered = {"number": table.get("number", place)}
    number = filled({"number": whole(1, 1, HIGHEST_NUMBER)}, numbered, where)["number"]

    sheet = {key: value for key, value in table.items() if key in fields}
    filled(fields, sheet, where)
    for system_name, presets in rules["systems"].items():
        system = systems.load(system_name)
        own = {key: value for key, value in sheet.items() if key in system.fighter}
        for settings in presets.values() if own else ():
            system.fighter_for(own, system.settings_for(settings), where)

    held = table.get("abilities", [])
    if isinstance(held, list):
        held = [(isinstance(n, str) and spelled(n, abilities)) or n for n in held]
    known = isinstance(held, list) and all(isinstance(n, str) and n in abilities for n in held)
    if not known or len(held) > MOST_ABILITIES:
        raise Invalid(
            _(
                "{where}.abilities: must be a list of at most {most} out of {hint}; not {held!r}"
            ).format(
                where=where,
                most=MOST_ABILITIES,
                hint=", ".join(abilities) or _("those in [abilities]"),
                held=held,
            )
        )
    sheet |= armoury.kit(table, where) | sheets.held(table, rules, where)
    if not isinstance(faction := table.get("faction", ""), str):
        raise Invalid(
            _("{where}.faction: must be a name in quotes, with commas between several").format(
                where=where
            )
        )
    sheet["abilities"] = {n: abilities[n] for n in held}
    return Role(number, name, alias, sheet, faction, is_example=table.get(EXAMPLE) is True)

"""Joins the imported characters and the game file's into one cast."""

import tomllib
from functools import cache
from importlib.resources import files

from touche.rules.fields import Invalid, filled, whole
from touche_tools.game import templates
from touche_tools.game.cast import (
    ALIAS,
    HIGHEST_NUMBER,
    MOST_ABILITIES,
    Role,
    alias_key,
    sheet_fields,
)
from touche_tools.game.house_rules import Values
from touche_tools.game.names import folded, spelled
from touche_tools.game.own import sheets
from touche_tools.game.roster.store import Character, Stored, notes_in
from touche_tools.game.skirmish.armoury import names_of
from touche_tools.game.text_fields import Field
from touche_tools.language import _


def roster_fields(rules: Values | None) -> dict[str, Field]:
    """A sheet's fields, with strength from 0, which is a non-combatant's."""
    fields = sheet_fields(rules)
    _kind, default, (_low, high, _badge_high) = fields["strength"]
    return fields | {"strength": whole(default, 0, high)}


def whole_cast(
    written: list[Role], stored: Stored, abilities: dict[str, Values], rules: Values
) -> list[Role]:
    """`written` is the game file's cast. Raises `Invalid` if that file no longer fits."""
    if not stored.characters:
        return written
    fields = roster_fields(rules)
    imported = [
        _role(each, abilities, fields, rules) for each in stored.characters if not each.dropped
    ]
    own = still_written(written, stored)
    numbers = {each.number: each.name for each in stored.characters}
    names = {folded(role.name) for role in imported}
    aliases = {alias_key(role.alias): role.name for role in imported}
    for role in own:
        if folded(role.name) in names:
            said = _("characters: {name} is in the imported roster too; delete it here")
            raise Invalid(said.format(name=role.name))
        if role.number in numbers:
            taken = numbers.keys() | {each.number for each in own}
            free = max(set(range(1, HIGHEST_NUMBER + 1)) - taken, default=HIGHEST_NUMBER)
            raise Invalid(
                _(
                    "characters: {name} has number {number}, which the imported"
                    " {other} was given; give it its own, such as `number = {free}`"
                ).format(name=role.name, number=role.number, other=numbers[role.number], free=free)
            )
        if other := aliases.get(alias_key(role.alias)):
            said = _("characters: {name} has the alias of the imported {other}")
            raise Invalid(said.format(name=role.name, other=other))
    return sorted(own + imported, key=lambda role: role.number)


def still_written(written: list[Role], stored: Stored) -> list[Role]:
    """The game file's characters that play beside a roster."""
    replaced = {folded(each.replaces) for each in stored.characters if each.replaces}
    imported = {each.number for each in stored.characters}

    def plays(role: Role) -> bool:
        if role.is_example or is_example(values_of(role) | {"name": role.name}):
            return role.number not in imported and stored.on_badges.get(role.number) == role.name
        return True

    return [role for role in written if folded(role.name) not in replaced and plays(role)]


def is_example(table: Values) -> bool:
    """Whether a character is just as the example or a template has it."""
    return {"abilities": []} | table in _examples()


def values_of(role: Role) -> Values:
    """As a `Character` keeps them."""
    chosen = {} if role.alias == ALIAS.cut(role.name) else {"alias": role.alias}
    chosen |= {"faction": role.faction} if role.faction else {}
    return role.sheet | {"abilities": list(role.sheet["abilities"])} | chosen | names_of(role.sheet)


@cache
def _examples() -> list[Values]:
    folder = files("touche_tools.game") / "example"
    casts = [file for file in folder.iterdir() if file.name.startswith("cast.")]
    texts = [file.read_text("utf-8") for file in casts] + templates.all_texts()
    return [
        {"abilities": []} | each for text in texts for each in tomllib.loads(text)["characters"]
    ]


def _role(
    character: Character, abilities: dict[str, Values], fields: dict[str, Field], rules: Values
) -> Role:
    sheet = {key: value for key, value in character.values.items() if key in fields}
    held = [spelled(name, abilities) or name for name in character.values.get("abilities", [])]
    try:
        filled(fields, sheet, "")
        sheet |= sheets.held(character.values, rules, "")
        if len(held) > MOST_ABILITIES:
            said = _("a character has at most {most} abilities, not {count}")
            raise Invalid(said.format(most=MOST_ABILITIES, count=len(held)))
        if unknown := [name for name in held if name not in abilities]:
            raise Invalid(_("{name!r} is not in [abilities]").format(name=unknown[0]))
    except Invalid as error:
        raise Invalid(
            _(
                "the imported {name} does not fit this file: {cause}."
                " Mend the file, or mend the spreadsheet and import it again."
            ).format(name=character.name, cause=str(error).lstrip("."))
        ) from None
    sheet["abilities"] = {name: abilities[name] for name in held}
    sheet |= names_of(character.values)  # `load_game` puts the gear in their place
    faction, notes = character.values.get("faction", ""), notes_in(character.values)
    return Role(character.number, character.name, character.alias, sheet, faction, notes)

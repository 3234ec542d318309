"""Imports a spreadsheet into a game, all of it or none, and says what that did."""

from dataclasses import replace

from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.game.cast import sheet_fields
from touche_tools.game.database import Database
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.roster import store
from touche_tools.game.roster.held import LISTS
from touche_tools.game.roster.merging import Merged, merge
from touche_tools.game.roster.spreadsheet import Spreadsheet
from touche_tools.game.roster.store import Character, Stored
from touche_tools.game.skirmish.armoury import KIT


def import_roster(
    read: Spreadsheet, game: Game, database: Database, drop_missing: bool
) -> list[str]:
    """`game` is the game file's alone. Returns the lines of a report."""
    with database.transaction():
        stored = store.read(database.execute)
        merged = checked_merge(read, game, stored, drop_missing)
        store.write(database, merged.rows + merged.dropped)
    return _changes(merged, stored, game.rulebook) + _not_from_the_file(merged, game, stored)


def checked_merge(read: Spreadsheet, game: Game, stored: Stored, drop_missing: bool) -> Merged:
    """Refuses whatever would leave a game that cannot be opened."""
    merged = merge(read, game.cast, stored, drop_missing)
    after = {each.number: each for each in stored.characters + merged.rows + merged.dropped}
    try:
        game.with_roster(replace(stored, characters=list(after.values())))
    except Invalid as error:
        raise UserError(
            f"The spreadsheet does not fit the game file; nothing was imported.\n  {error}"
        ) from None
    return merged


def defaults(rules: Values | None = None) -> Values:
    return {key: field[1] for key, field in sheet_fields(rules).items()} | {"abilities": []}


def _changes(merged: Merged, stored: Stored, rules: Values) -> list[str]:
    usual: Values = defaults(rules) | {key: [] for key in (*KIT, *LISTS)} | {"faction": ""}

    def shown(each: Character) -> Values:
        return {"name": each.name} | usual | each.values | {"alias": each.alias}

    new = 0
    changed: list[str] = []
    outdated: list[str] = []
    for each in merged.rows:
        old = merged.before.get(each.number)
        if old is None or old.dropped:
            new += 1
            continue
        was, now = shown(old), shown(each)
        differences = [
            f"{key} {was[key]!r} → {now[key]!r}"
            for key in now
            if was.get(key, now[key]) != now[key]
        ]
        if differences:
            line = f"{_line(each)}: {', '.join(differences)}"
            (outdated if each.number in stored.on_badges else changed).append(line)
    total, altered = len(merged.rows), len(changed) + len(outdated)
    return [
        f"Imported {total}: {new} new, {altered} changed, {total - new - altered} as before.",
        *_part("Changed:", changed),
        *_part("Changed, and on badges:", outdated),
    ]


def _not_from_the_file(merged: Merged, game: Game, stored: Stored) -> list[str]:
    imported = {each.number for each in stored.characters}
    taken_over = [each for each in merged.rows if each.replaces and each.number not in imported]
    lines = [
        *_part("Missing from the file, and kept:", [_line(each) for each in merged.missing]),
        *_part("Missing from the file, and dropped:", [_line(each) for each in merged.dropped]),
        *_part("From now on the spreadsheet's, not the game file's:", [*map(_line, taken_over)]),
        *_part("Also in the cast, from the game file:", [_line(each) for each in merged.written]),
    ]
    if not imported and len(game.cast) > len(merged.written) + len(taken_over):
        lines.append("The example's characters in the game file are left out of the cast.")
    return lines


def _line(character: Character) -> str:
    return f"{character.number:5}  {character.name}"


def _part(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []

"""One character as a master types it, read as a spreadsheet of one row."""

from dataclasses import replace

from touche.rules import systems
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.game.names import folded
from touche_tools.game.own.sheets import own_fields
from touche_tools.game.roster import lists
from touche_tools.game.roster.faults import Column, Faults
from touche_tools.game.roster.merging import merge
from touche_tools.game.roster.rows import RowReader, Spreadsheet
from touche_tools.game.roster.store import Stored
from touche_tools.game.roster.tables import cell_text
from touche_tools.game.roster.whole_cast import roster_fields, values_of
from touche_tools.game.text_fields import Field
from touche_tools.language import _


def fields_in_play(game: Game) -> dict[str, Field]:
    """Strength, the game's own numbers, and then what the systems that are on read."""
    fields = roster_fields(game.rulebook)
    read = [key for name in game.rulebook["systems"] for key in systems.load(name).fighter]
    keys = ["strength", *own_fields(game.rulebook), *read]
    return {key: fields[key] for key in keys if key in fields}


def lists_in_play(game: Game) -> dict[str, list[str]]:
    """The names that each list may hold."""
    known = lists.ListReader(game).known
    return {key: list(known[key]) for key in lists.KEYS if known[key]}


def cells_of(role: Role, stored: Stored) -> dict[str, str]:
    """As they would stand in a spreadsheet, by field."""
    imported = {each.number: each.values for each in stored.characters}
    values = imported.get(role.number, values_of(role))
    return {"name": role.name} | {key: _as_cell(key, value) for key, value in values.items()}


def read_typed(
    cells: dict[str, str],
    labels: dict[str, str],
    written: Game,
    stored: Stored,
    edited: Role | None,
) -> Spreadsheet:
    """`written` is the game file's game alone. A refusal has each fault under its label."""
    meanings = {Column(index, labels[key]): key for index, key in enumerate(cells)}
    read = Spreadsheet(Faults(""), meanings, [])
    RowReader(read, written).take_character(1, list(map(cell_text, cells.values())))
    if edited:
        read.entries = [replace(e, number=edited.number, edits=edited.number) for e in read.entries]
    for role in written.with_roster(stored).cast:
        if role != edited and any(folded(e.name) == folded(role.name) for e in read.entries):
            said = _("There is a character {name} already, with number {number}.")
            raise UserError(said.format(name=role.name, number=role.number))
    merge(read, written.cast, stored, drop_missing=False)
    if faults := read.faults.found:
        told = (f"{f.column.title}: {f.cause.text}" if f.column else f.cause.text for f in faults)
        raise UserError("\n".join(told))
    return read


def _as_cell(key: str, value: object) -> str:
    if isinstance(value, list):
        nothing = "" if key in lists.KEYS else "-"  # an empty cell would give the default deck
        return ", ".join(map(str, value)) or nothing
    return str(int(value) if isinstance(value, bool) else value)

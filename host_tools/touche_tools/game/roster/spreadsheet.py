"""Reads a spreadsheet's characters, and checks all that can be told from the file alone."""

from collections.abc import Collection, Sequence
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.game.game_file import Game
from touche_tools.game.names import folded, spelled
from touche_tools.game.roster import held
from touche_tools.game.roster.columns import Meanings, columns_of, find_meanings, with_kept
from touche_tools.game.roster.faults import Column, Faults
from touche_tools.game.roster.rows import RowReader, Spreadsheet
from touche_tools.game.roster.store import note_key
from touche_tools.game.roster.tables import Table, read_table
from touche_tools.game.roster.titles import Titles
from touche_tools.language import _, retell


def titles_in(game: Game | None) -> Titles:
    if game is None:
        return Titles({})
    return Titles(held.titles_of(game) | game.titles, game.rulebook["systems"])


def read_spreadsheet(
    path: Path,
    game: Game | None = None,
    sheet: str | None = None,
    keep: Sequence[str] = (),
    kept_before: Collection[str] = (),
) -> Spreadsheet:
    """By its titles. The caller adds any faults of its own, and then calls `refuse_if_any`.

    `keep` are the titles of columns for the masters, and `kept_before` the keys of stored values.
    """
    titles, faults = titles_in(game), Faults(str(path))
    table = read_table(path, titles, sheet)
    header = titles.header_in(table.rows)[1]
    refuse_if_sideways(str(path), table.rows, titles)
    columns = columns_of(table.rows, header)
    for title in keep:
        if not spelled(title, [column.name for column in columns]):
            raise UserError(_("{file} has no column {title!r}.").format(file=path, title=title))
    kept = [*map(note_key, keep), *kept_before, *(game.titles.values() if game else ())]
    meanings = with_kept(find_meanings(table.rows, header, titles, faults), columns, kept)
    if "name" not in meanings.values():
        faults.refuse_if_any()
    read = read_rows(table, header, meanings, game, faults)
    if not read.entries:
        faults.refuse_if_any()
        raise UserError(no_characters(str(path), header))
    return read


def read_rows(
    table: Table,
    header: int,
    meanings: Meanings,
    game: Game | None,
    faults: Faults,
    left_out: Collection[int] = (),
) -> Spreadsheet:
    """`header` is the index of the titles' row, and `left_out` are rows' numbers."""
    ignored = [each for each in columns_of(table.rows, header) if each not in meanings]
    read = Spreadsheet(faults, meanings, ignored)
    if table.remark:
        read.remarks.append(retell(table.remark))
    if table.broken:
        cause = _("{cause}; the rest cannot be read").format(cause=table.broken)
        faults.add(len(table.rows) + 1, None, cause)
    reader = RowReader(read, game)
    for number, row in enumerate(table.rows[header + 1 :], header + 2):
        if number not in left_out:
            reader.take(number, row, len(table.rows[header]))
    reader.finish()
    return read


def no_characters(file_name: str, header: int) -> str:
    said = _("{file} has no characters under its titles in row {row}.")
    return said.format(file=file_name, row=header + 1)


def refuse_if_sideways(file_name: str, rows: list[list[str]], titles: Titles) -> None:
    """Read as usual, such a sheet would give a cast of its own labels."""
    across, header = titles.header_in(rows)
    for index, title in enumerate(rows[header]):
        if not titles.header_in([[title]])[0] or not any(rows[header][index + 1 :]):
            continue
        column = Column(index, title)
        if len({folded(each) for each in map(column.cell, rows) if titles.meaning(each)}) > across:
            raise UserError(
                _(
                    "{file} has its titles down column {column}, and so a character in each"
                    " column. Each needs a row: copy the table, and paste it into a new sheet with"
                    " Paste Special, Transpose."
                ).format(file=file_name, column=column.letters)
            )

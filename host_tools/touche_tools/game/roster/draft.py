"""A spreadsheet on its way into a game, in memory, with all that a master has said about it."""

from dataclasses import replace
from pathlib import Path

from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.game.editing import GameEditor
from touche_tools.game.game_file import Game, game_from, load_game_file
from touche_tools.game.names import cleaned, folded, spelled
from touche_tools.game.roster import lists
from touche_tools.game.roster.columns import (
    Meanings,
    columns_of,
    find_meanings,
    note_key_of,
    with_kept,
)
from touche_tools.game.roster.faults import Column, Faults
from touche_tools.game.roster.rows import Spreadsheet
from touche_tools.game.roster.spreadsheet import read_rows, refuse_if_sideways, titles_in
from touche_tools.game.roster.store import stored_in
from touche_tools.game.roster.tables import Table, cell_text, likely_sheets, tables_in
from touche_tools.game.roster.titles import NUMBER, Titles
from touche_tools.language import _

_NUMBER_TITLES = ("no", "no.", "n", "#", "номер", "номер жетона", "жетон", "number", "badge")
_GEAR_TITLES = ("оружие", "броня", "доспех", "снаряжение", "weapon", "weapons", "armour", "armor")
_OPENING_ROWS = 20


class Draft:
    """Rows go by their numbers in the file. Every method may raise `UserError`."""

    def __init__(self, folder: Path, file_name: str, data: bytes, sheet: str | None = None) -> None:
        self.folder, self.file_name = folder, file_name
        self.new_words: dict[str, str] = {}  # each with its section of the game file
        self.drops_missing = False
        titles = titles_in(load_game_file(folder))
        tables = tables_in(data, file_name, titles, sheet)
        self.sheets = {name: table for name, table in tables.items() if _has_a_table(table)}
        if not self.sheets:
            said = _("{file} holds no table. It must be XLSX, ODS or CSV, with rows under titles.")
            raise UserError(said.format(file=file_name))
        self.turn_to([*likely_sheets(self.sheets, titles), *self.sheets][0])

    def turn_to(self, sheet: str) -> None:
        """Begins anew, with the guesses for that sheet."""
        game, table = self.game(), self.sheets[sheet]
        titles = titles_in(game)
        refuse_if_sideways(self.file_name, table.rows, titles)
        self.sheet, self.rows = sheet, [list(row) for row in table.rows]
        self.header = _header_in(table.rows, titles)
        self.columns = columns_of(table.rows, self.header)
        self.left_out: set[int] = set()
        self.meanings: Meanings = {}
        self._guess(game, titles)

    def editor(self) -> GameEditor:
        """Of the game file as it is now, with the new words put in and not saved."""
        editor = GameEditor(self.folder)
        for name, section in self.new_words.items():
            if editor.get((section, name)) is None:
                editor.put((section, name), {})
        return editor

    def game(self) -> Game:
        """The game file's alone, as it will be."""
        if not self.new_words:
            return load_game_file(self.folder)
        try:
            return game_from(self.editor().values)
        except Invalid as error:
            raise UserError(str(error)) from None

    def read(self, game: Game) -> Spreadsheet:
        if "name" not in self.meanings.values():
            raise UserError(_("Say which column holds the characters' names."))
        table, faults = replace(self.sheets[self.sheet], rows=self.rows), Faults(self.file_name)
        return read_rows(table, self.header, self.meanings, game, faults, self.left_out)

    def assign(self, column: Column, key: str | None) -> None:
        """None ignores the column. Only a list can come from several columns."""
        self.meanings = {
            each: meaning
            for each in self.columns
            if (meaning := key if each == column else self.meanings.get(each))
            and (each == column or meaning != key or key in lists.KEYS)
        }

    def note_key(self, column: Column) -> str:
        return note_key_of(column, self.columns)

    def text(self, row: int, column: Column) -> str:
        return column.cell(self.rows[row - 1])

    def as_uploaded(self, row: int, column: Column) -> str:
        return column.cell(self.sheets[self.sheet].rows[row - 1])

    @property
    def is_mended(self) -> bool:
        return self.rows != self.sheets[self.sheet].rows

    def mend(self, row: int, column: Column, text: str) -> None:
        cells = self.rows[row - 1]
        cells += [""] * (column.index + 1 - len(cells))
        cells[column.index] = cell_text(text)

    def add_word(self, name: str, section: str) -> None:
        """Refuses what the game file would not take."""
        if spelled(name, self.new_words):
            return
        earlier, self.new_words = self.new_words, self.new_words | {cleaned(name): section}
        try:
            self.game()
        except UserError:
            self.new_words = earlier
            raise

    def replace_word(self, row: int, column: Column, word: str, name: str) -> None:
        """A count stays beside the new name. With no name, the word is struck out."""
        key, parts = self.meanings[column], []
        for part in lists.parts_of(self.text(row, column)):
            if folded(written := lists.word_in(key, part)) != folded(word):
                parts.append(part)
            elif name:
                parts.append(name + part.removeprefix(written))
        self.mend(row, column, ", ".join(parts))

    def _guess(self, game: Game, titles: Titles) -> None:
        """It goes further than the command does, since a master will look at the guesses."""
        kept = {*stored_in(self.folder).keys_in_use(), *game.titles.values()}
        found = find_meanings(self.rows, self.header, titles, Faults(self.file_name))
        body = self.rows[self.header + 1 :]
        for column, key in list(found.items()):
            # A game's attribute may be called "weapon" too, but a column of words is no number.
            has_digits = any(letter.isdigit() for row in body for letter in column.cell(row))
            if (
                key in game.own.attributes
                and folded(column.title) in _GEAR_TITLES
                and not has_digits
            ):
                del found[column]
        self.meanings = with_kept(found, self.columns, kept)
        for column in [each for each in self.columns if each not in self.meanings]:
            if folded(column.title) in _GEAR_TITLES and game.own.items:
                self.assign(column, "items")
            elif folded(column.title) in _NUMBER_TITLES and NUMBER not in self.meanings.values():
                self.assign(column, NUMBER)


def _has_a_table(table: Table) -> bool:
    return sum(map(any, table.rows)) > 1


def _header_in(rows: list[list[str]], titles: Titles) -> int:
    """Where no title is known, it is the first of the fullest rows."""
    fields, index = titles.header_in(rows)
    first = next(place for place, row in enumerate(rows) if any(row))
    opening = range(first, min(first + _OPENING_ROWS, len(rows)))
    return index if fields else max(opening, key=lambda place: sum(map(bool, rows[place])))

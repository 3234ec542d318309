"""Reads a spreadsheet's characters, and checks all that can be told from the file alone."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from touche.rules.fields import FLAG, LIST, Invalid
from touche_tools.errors import UserError
from touche_tools.game.cast import ALIAS, NAME, respellings, sheet_fields
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.names import cleaned, folded
from touche_tools.game.roster import cells, decks, held
from touche_tools.game.roster.columns import LINK, Column, find_columns, id_in
from touche_tools.game.roster.faults import Faults, rows_in_words
from touche_tools.game.roster.tables import read_table
from touche_tools.game.roster.titles import Titles
from touche_tools.game.skirmish.armoury import KIT, Armoury
from touche_tools.game.skirmish.roster_cells import kit_names

_TOTALS = ("итого", "итог", "всего", "сумма", "total", "totals", "sum")
_STATUS_TITLE, _TEMPLATE = "занят?", "slot"  # in an export from JoinRPG


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    link: str | None
    values: Values  # the alias, abilities and fields that its cells give
    marks: dict[held.Mark, int] = field(default_factory=dict)


@dataclass
class Spreadsheet:
    faults: Faults
    used: dict[str, Column]
    ignored: list[Column]
    entries: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def report(self) -> list[str]:
        used = ", ".join(f"{column} as {name}" for name, column in self.used.items())
        ignored = ", ".join(map(str, self.ignored)) or "none"
        return [f"Columns used: {used}.", f"Columns ignored: {ignored}.", *self.remarks]


def read_spreadsheet(path: Path, game: Game | None = None, sheet: str | None = None) -> Spreadsheet:
    """The caller adds any faults of its own, and then calls `faults.refuse_if_any`."""
    titles = (
        Titles(held.titles_of(game) | game.titles, game.rulebook["systems"]) if game else Titles({})
    )
    faults = Faults(path)
    table = read_table(path, titles, sheet)
    header = titles.header_in(table.rows)[1]
    _refuse_if_sideways(path, table.rows, titles)
    read = Spreadsheet(faults, *find_columns(table.rows, header, titles, faults))
    if "name" not in read.used:
        faults.refuse_if_any()
    if table.remark:
        read.remarks.append(table.remark)
    if table.broken:
        faults.add(len(table.rows) + 1, None, f"{table.broken}; the rest cannot be read")

    reader = _RowReader(read, table.rows[header], game)
    for number, row in enumerate(table.rows[header + 1 :], header + 2):
        reader.take(number, row)
    reader.remark_on_defaults()
    if not read.entries:
        faults.refuse_if_any()
        raise UserError(f"{path} has no characters under its titles in row {header + 1}.")
    return read


def _refuse_if_sideways(path: Path, rows: list[list[str]], titles: Titles) -> None:
    """Read as usual, such a sheet would give a cast of its own labels."""
    across, header = titles.header_in(rows)
    for index, title in enumerate(rows[header]):
        if not titles.header_in([[title]])[0] or not any(rows[header][index + 1 :]):
            continue
        labels = map(Column(index, title).cell, rows)
        if len({folded(label) for label in labels if titles.meaning(label)}) > across:
            raise UserError(
                f"{path} has its titles down column {Column(index, '')}, and so a character in each"
                " column. Each needs a row: copy the table, and paste it into a new sheet with"
                " Paste Special, Transpose."
            )


class _RowReader:
    def __init__(self, into: Spreadsheet, header: list[str], game: Game | None) -> None:
        self._into, self._header = into, header
        self._fields = sheet_fields(game.rulebook if game else None)
        self._abilities = game.abilities if game else None
        self._armoury = game.armoury if game else Armoury()
        self._known = {"items": game.own.items, "conditions": game.own.conditions} if game else {}
        self._marks = {mark.key: mark for mark in held.marks_of(game)} if game else {}
        self._statuses = [each for each in into.ignored if folded(each.title) == _STATUS_TITLE]
        self._first_rows: dict[tuple[str, str], int] = {}
        self._empty_rows: dict[str, list[int]] = {}

    def take(self, number: int, row: list[str]) -> None:
        used, faults = self._into.used, self._into.faults
        texts = {key: column.cell(row) for key, column in used.items()}
        if not any(row) or self._is_skipped(number, row, texts):
            return
        if any(row[len(self._header) :]):
            extra = Column(max(index for index, text in enumerate(row) if text), "")
            faults.add(number, extra, "is past the last title; does a cell lack its quotes?")
            return
        if "strength" in used and [text for text in row if text] == [texts["name"]]:
            cause = "stands alone: give a character its strength, or delete a heading or a note"
            faults.add(number, used["name"], f"{texts['name']!r} {cause}")
            return
        values, marks = {}, {}
        for key, text in texts.items():
            try:
                if mark := self._marks.get(key):
                    marks[mark] = mark.count_in(text)
                elif text:
                    values[key] = self._value(key, text)
                    self._check_own(number, key, values[key])
                elif key == "name":
                    raise Invalid("the name is empty")
                elif key in self._fields:
                    self._empty_rows.setdefault(key, []).append(number)
            except Invalid as error:
                values.pop(key, None)
                faults.add(number, used[key], str(error))
        if "name" in values:
            name, link = values.pop("name"), values.pop(LINK, None)
            self._into.entries.append(Entry(number, name, link, values, marks))
            self._into.remarks += respellings(name, values.get("alias", name))

    def remark_on_defaults(self) -> None:
        used, remarks = self._into.used, self._into.remarks
        for key, rows in self._empty_rows.items():
            default = self._fields[key][1]
            shown = ("no", "yes")[default] if isinstance(default, bool) else default
            remarks.append(
                f"Column {used[key]} is empty in {rows_in_words(rows)}: taken as {shown}."
            )
        if "strength" not in used:
            default = self._fields["strength"][1]
            remarks.append(f"No column gives strength: a new character has {default}.")

    def _is_skipped(self, number: int, row: list[str], texts: dict[str, str]) -> bool:
        name = folded(texts["name"])
        if not any(texts.values()):
            why = "it is empty in every column that is used"
        elif all(text == self._into.used[key].title for key, text in texts.items() if text):
            why = "it repeats the titles"
        elif name.rstrip(":") in _TOTALS and not id_in(texts.get(LINK, "")):
            why = "it is a total"
        elif any(folded(column.cell(row)) == _TEMPLATE for column in self._statuses):
            why = "it is the template of an application, and no character"
        else:
            return False
        self._into.remarks.append(f"Row {number} was skipped: {why}.")
        return True

    def _value(self, key: str, text: str) -> Any:
        if key in ("name", "alias"):
            return cells.label(text, NAME if key == "name" else ALIAS)
        if key == "faction":
            return cleaned(text.replace("\n", ", "))
        if key == "abilities":
            return cells.abilities(text, self._abilities)
        if key in self._known:
            return held.listed(key, text, self._known[key])
        if key in KIT:
            return kit_names(key, text, self._armoury)
        if key == LINK:
            if found := id_in(text):
                return found
            raise Invalid("must be the character's link on JoinRPG, or empty")
        kind, _default, limits = self._fields[key]
        if kind == LIST:
            return decks.read_deck(key, text, self._fields[key])
        return cells.yes_or_no(text) if kind == FLAG else cells.whole_number(text, *limits[:2])

    def _check_own(self, number: int, key: str, value: Any) -> None:
        if key in ("name", "alias", LINK):
            first = self._first_rows.setdefault((key, folded(value)), number)
            if first != number:
                raise Invalid(f"row {first} has the same {key}, {value!r}")

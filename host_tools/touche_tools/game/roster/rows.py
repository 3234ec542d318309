"""Reads a spreadsheet's rows as characters, once it is known what each column holds."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from touche.rules.fields import FLAG, LIST, Invalid
from touche_tools.game.cast import ALIAS, HIGHEST_NUMBER, NAME, respellings
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.names import cleaned, folded
from touche_tools.game.roster import cells, decks, held, lists
from touche_tools.game.roster.columns import LINK, Meanings, id_in
from touche_tools.game.roster.faults import BadCell, Cause, Column, Faults, rows_in_words
from touche_tools.game.roster.store import is_note
from touche_tools.game.roster.titles import NUMBER, in_report, label_of
from touche_tools.game.roster.whole_cast import roster_fields
from touche_tools.language import N_, _

_TOTALS = ("итого", "итог", "всего", "сумма", "total", "totals", "sum")
_STATUS_TITLE, _TEMPLATE = "занят?", "slot"  # in an export from JoinRPG
_LONGEST_NOTE = 2000
_UNIQUE = {
    "name": N_("row {row} has the same name, {value!r}"),
    "alias": N_("row {row} has the same alias, {value!r}"),
    LINK: N_("row {row} has the same link, {value!r}"),
    NUMBER: N_("row {row} has the same number, {value!r}"),
}


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    link: str | None
    values: Values  # the alias, abilities, fields and notes that its cells give
    marks: dict[held.Mark, int] = field(default_factory=dict)
    number: int | None = None  # that it asks for
    edits: int | None = None  # the number of the character that it is, whatever its name


@dataclass
class Spreadsheet:
    faults: Faults
    meanings: Meanings
    ignored: list[Column]
    entries: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.used = {key: column for column, key in self.meanings.items()}

    def report(self) -> list[str]:
        used = ", ".join(
            _("{column} as {field}").format(column=column, field=label_of(key))
            for column, key in self.meanings.items()
        )
        ignored = ", ".join(map(str, self.ignored))
        return [
            _("Columns used: {columns}.").format(columns=used),
            _("Columns ignored: {columns}.").format(columns=ignored)
            if ignored
            else _("Columns ignored: none."),
            *self.remarks,
        ]


class RowReader:
    """Adds entries, faults and remarks to a `Spreadsheet`."""

    def __init__(self, into: Spreadsheet, game: Game | None) -> None:
        self._into = into
        self._fields = roster_fields(game.rulebook if game else None)
        self._lists = lists.ListReader(game)
        self._marks = {mark.key: mark for mark in held.marks_of(game)} if game else {}
        self._statuses = [each for each in into.ignored if folded(each.title) == _STATUS_TITLE]
        # A row that has only a number or a player is a place for a character, and none yet.
        self._telling = [
            column for column, key in into.meanings.items() if key != NUMBER and not is_note(key)
        ]
        self._first_rows: dict[tuple[str, str], int] = {}
        self._empty_rows: dict[str, list[int]] = {}

    def take(self, number: int, row: list[str], width: int) -> None:
        """Any row under the titles, of which there are `width`."""
        if not any(row):
            return
        faults, used = self._into.faults, self._into.used
        name = used["name"].cell(row)
        if reason := self._reason_to_skip(row):
            skipped = _("Row {row} was skipped: {reason}.")
            self._into.remarks.append(skipped.format(row=number, reason=reason))
        elif any(row[width:]):
            extra = Column(max(index for index, text in enumerate(row) if text), "")
            faults.add(number, extra, _("is past the last title; does a cell lack its quotes?"))
        elif "strength" in used and [text for text in row if text] == [name]:
            rule = _("stands alone: give a character its strength, or delete a heading or a note")
            faults.add(number, used["name"], Cause(f"{name!r} {rule}", rule))
        else:
            self.take_character(number, row)

    def take_character(self, number: int, row: list[str]) -> None:
        values: Values = {}
        marks = Counter[held.Mark]()
        for column, key in self._into.meanings.items():
            text = column.cell(row)
            try:
                if mark := self._marks.get(key):
                    marks[mark] += mark.count_in(text)
                elif text and key in lists.KEYS:
                    listed = self._lists.read(key, text)
                    if listed.names or not listed.others:
                        values[key] = held.joined(key, values.get(key, []), listed.names)
                    marks.update(listed.others)
                elif text:
                    values[key] = self._unique(number, key, self._value(key, text))
                elif key == "name":
                    raise Invalid(_("the name is empty"))
                elif key in self._fields:
                    self._empty_rows.setdefault(key, []).append(number)
            except Invalid as error:
                self._into.faults.add_error(number, column, error)
        if "name" in values:
            name, link, wanted = (
                values.pop("name"),
                values.pop(LINK, None),
                values.pop(NUMBER, None),
            )
            self._into.entries.append(Entry(number, name, link, values, dict(marks), wanted))
            self._into.remarks += respellings(name, values.get("alias") or name)

    def finish(self) -> None:
        used, remarks, entries = self._into.used, self._into.remarks, self._into.entries
        # Where one row gives an item among its weapons, the others say that they have none.
        marked = {mark: 0 for entry in entries for mark in entry.marks}
        for entry in entries:
            entry.marks.update(marked | entry.marks)
        for key, rows in self._empty_rows.items():
            default = self._fields[key][1]
            shown = (
                (_("no"), _("yes"))[default] if isinstance(default, bool) else in_report(default)
            )
            remark = _("Column {column} is empty in {rows}: taken as {value}.")
            remarks.append(remark.format(column=used[key], rows=rows_in_words(rows), value=shown))
        if NUMBER in used and (rows := [each.row for each in entries if each.number is None]):
            remark = _("No number in {rows}: a new character takes the first that is free.")
            remarks.append(remark.format(rows=rows_in_words(rows)))
        if "strength" not in used:
            remark = _("No column gives strength: a new character has {value}.")
            remarks.append(remark.format(value=self._fields["strength"][1]))
        if rows := [each.row for each in entries if each.values.get("strength") == 0]:
            remark = _("Strength 0 in {rows}: a non-combatant, who cannot start a fight.")
            remarks.append(remark.format(rows=rows_in_words(rows)))

    def _reason_to_skip(self, row: list[str]) -> str | None:
        used = self._into.used
        filled = [column for column in self._telling if column.cell(row)]
        is_linked = LINK in used and id_in(used[LINK].cell(row))
        if not filled:
            return _("it is empty in every column that is used")
        if all(column.cell(row) == column.title for column in filled):
            return _("it repeats the titles")
        if folded(used["name"].cell(row)).rstrip(":") in _TOTALS and not is_linked:
            return _("it is a total")
        if any(folded(column.cell(row)) == _TEMPLATE for column in self._statuses):
            return _("it is the template of an application, and no character")
        return None

    def _value(self, key: str, text: str) -> Any:
        if key in ("name", "alias"):
            return cells.label(text, NAME if key == "name" else ALIAS)
        if key == "faction":
            return cleaned(text.replace("\n", ", "))
        if key == NUMBER:
            return cells.whole_number(text, 1, HIGHEST_NUMBER)
        if key == LINK:
            if found := id_in(text):
                return found
            raise Invalid(_("must be the character's link on JoinRPG, or empty"))
        if is_note(key):
            if len(text) > _LONGEST_NOTE:
                rule = _("must be 1 to {most} letters").format(most=_LONGEST_NOTE)
                raise BadCell(Cause(rule, cure=text[: _LONGEST_NOTE - 1] + "…"))
            return text
        kind, _default, limits = self._fields[key]
        if kind == LIST:
            return decks.read_deck(key, text, self._fields[key])
        return cells.yes_or_no(text) if kind == FLAG else cells.whole_number(text, *limits[:2])

    def _unique(self, number: int, key: str, value: Any) -> Any:
        if key in _UNIQUE:
            first = self._first_rows.setdefault((key, folded(str(value))), number)
            if first != number:
                said = _(_UNIQUE[key]).format(row=first, value=value)
                raise BadCell(Cause(said, _("must differ from row to row")))
        return value

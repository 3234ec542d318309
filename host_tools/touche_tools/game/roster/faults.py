"""Gathers all that is wrong with a spreadsheet, to be told at once and by cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.language import _, ngettext, retell

_ROWS_TO_NAME = 10
_LONGEST_CAUSE = 400  # it quotes a cell


@dataclass(frozen=True)
class Column:
    index: int
    title: str

    def __str__(self) -> str:
        return f"{self.letters} {self.name!r}" if self.title else self.letters

    @property
    def letters(self) -> str:
        letters, rest = "", self.index + 1
        while rest:
            rest, digit = divmod(rest - 1, 26)
            letters = chr(ord("A") + digit) + letters
        return letters

    @property
    def name(self) -> str:
        """Its title on one line, or else its letters."""
        return " ".join(self.title.split()) or self.letters

    def cell(self, row: list[str]) -> str:
        return row[self.index] if self.index < len(row) else ""


@dataclass(frozen=True)
class Cause:
    text: str
    rule: str = ""  # the same in short, for a cell that is in sight or for many at once
    word: str = ""  # that the game does not know
    cure: str | None = None  # what the cell probably means


class BadCell(Invalid):
    def __init__(self, *causes: Cause) -> None:
        super().__init__("; ".join(cause.text for cause in causes))
        self.causes = causes


@dataclass(frozen=True)
class Fault:
    row: int
    column: Column | None
    cause: Cause


class Faults:
    def __init__(self, file_name: str) -> None:
        self.found: list[Fault] = []
        self._file_name = file_name

    def add(self, row: int, column: Column | None, cause: str | Cause) -> None:
        self.found.append(Fault(row, column, Cause(cause) if isinstance(cause, str) else cause))

    def add_error(self, row: int, column: Column, error: Invalid) -> None:
        for cause in error.causes if isinstance(error, BadCell) else [Cause(retell(str(error)))]:
            self.add(row, column, cause)

    def count(self) -> int:
        """Of the cells that have any."""
        return len({(fault.row, fault.column) for fault in self.found})

    def refuse_if_any(self) -> None:
        if not (count := self.count()):
            return
        rows: dict[tuple[Column | None, str], list[int]] = {}
        for fault in sorted(self.found, key=lambda fault: fault.row):
            rows.setdefault((fault.column, fault.cause.text[:_LONGEST_CAUSE]), []).append(fault.row)
        heading = ngettext(
            "{file} has {count} fault; nothing was imported.",
            "{file} has {count} faults; nothing was imported.",
            count,
        ).format(file=self._file_name, count=count)
        lines = [f"{_place(these, column)}: {cause}" for (column, cause), these in rows.items()]
        if any(fault.cause.word for fault in self.found):
            lines.append(_("In `touche console`, one click adds the unknown words to the game."))
        raise UserError("\n  ".join([heading, *lines]))


def rows_in_words(rows: Sequence[int]) -> str:
    listed, more = ", ".join(map(str, rows[:_ROWS_TO_NAME])), len(rows) - _ROWS_TO_NAME
    if more > 0:
        return _("rows {rows} and {count} more").format(rows=listed, count=more)
    return _("rows {rows}").format(rows=listed) if rows[1:] else _("row {row}").format(row=listed)


def _place(rows: Sequence[int], column: Column | None) -> str:
    if column is None:
        return rows_in_words(rows)
    return _("{rows}, column {column}").format(rows=rows_in_words(rows), column=column)

"""Turns a CSV, XLSX or ODS file into rows of text."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.game.names import cleaned
from touche_tools.game.roster import workbooks
from touche_tools.game.roster.titles import Titles
from touche_tools.game.roster.workbooks import check_extent
from touche_tools.user_files import read_at_most

MOST_MB = 20
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = ",;\t|"
_OPENING_ROWS = 100  # enough to hold the titles
_ESCAPE = re.compile(r"^'(?=[=+@-])")  # exporters add it, so that Excel runs no formula


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]  # from the very first, so that an index gives the row's number
    remark: str = ""  # a choice that was made in reading it
    broken: str = ""  # why the rest could not be read


def read_table(path: Path, titles: Titles, sheet: str | None = None) -> Table:
    """The kind of file is told by its content: a wrong extension is common."""
    data = read_at_most(path, MOST_MB)
    if sheet is not None and not data.startswith(_WORKBOOK_MARKS):
        raise UserError(f"{path} is not a workbook, so it has no sheet {sheet!r}.")
    try:
        if data.startswith(_WORKBOOK_MARKS):
            sheets = workbooks.read_sheets(data, sheet)
            tidy = {name: [[*map(_text, row)] for row in rows] for name, rows in sheets.items()}
            table = _chosen_sheet(path, tidy, titles)
        else:
            table = _from_csv(data, titles)
    except workbooks.Unreadable as error:
        raise UserError(f"{path} {error}.") from None
    if not titles.header_in(table.rows)[0]:
        raise UserError(
            f"{path} has no row of titles with Персонаж, Имя, Character or Name. It must be XLSX,"
            " ODS or CSV; another title for the name goes under [roster] in the game file."
            f" {table.remark}".rstrip()
        )
    return table


def _from_csv(data: bytes, titles: Titles) -> Table:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        return Table([])
    # Excel may write a million empty rows after the last.
    text = data.decode(encoding, "replace").rstrip(_DELIMITERS + " \r\n")

    def likelihood(delimiter: str) -> tuple[int, int]:
        rows = _split(text, delimiter, _OPENING_ROWS).rows
        fields, index = titles.header_in(rows)
        return fields, len(rows[index]) if fields else 0

    table = _split(text, max(_DELIMITERS, key=likelihood))
    if data.isascii() or encoding.lower().startswith("utf"):
        return table
    remark = f"It was read as {encoding}; if letters are wrong, save it as XLSX or CSV UTF-8."
    return Table(table.rows, remark, table.broken)


def _split(text: str, delimiter: str, most_rows: int | None = None) -> Table:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    width = 0
    try:
        for row in islice(reader, most_rows):
            width = max(width, len(row))
            check_extent(len(rows) + 1, width)
            rows.append([*map(_text, row)])
    except csv.Error as error:
        return Table(rows, broken=f"a quotation mark is missing or out of place ({error})")
    return Table(rows)


def _chosen_sheet(path: Path, sheets: dict[str, list[list[str]]], titles: Titles) -> Table:
    fields = {name: titles.header_in(rows)[0] for name, rows in sheets.items()}
    # A sheet that has nothing but names may be the list of players.
    likely = [name for name in sheets if fields[name] > 1] or [n for n in sheets if fields[n]]
    if len(likely) > 1:
        names = ", ".join(map(repr, likely))
        raise UserError(f"{path} has characters on several sheets: {names}. Choose with --sheet.")
    if not likely:
        return Table([])
    remark = f"Only the sheet {likely[0]!r} was read." if len(sheets) > 1 else ""
    return Table(sheets[likely[0]], remark)


def _text(cell: str) -> str:
    """Line breaks stay, since they may part a list."""
    return cell and _ESCAPE.sub("", "\n".join(map(cleaned, cell.splitlines())).strip())

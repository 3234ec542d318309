"""Turns a CSV, XLSX or ODS file into rows of text."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median_low

from touche_tools.errors import UserError
from touche_tools.game.names import cleaned
from touche_tools.game.roster import workbooks
from touche_tools.game.roster.titles import Titles
from touche_tools.game.roster.workbooks import check_extent
from touche_tools.language import _, retell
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
    """The one table in the file that has characters."""
    tables = tables_in(read_at_most(path, MOST_MB), str(path), titles, sheet)
    likely = likely_sheets(tables, titles)
    if len(likely) > 1:
        said = _("{file} has characters on several sheets: {sheets}. Choose with --sheet.")
        raise UserError(said.format(file=path, sheets=", ".join(map(repr, likely))))
    if not likely:
        said = _(
            "{file} has no row of titles with Персонаж, Имя, Character or Name. It must be XLSX,"
            " ODS or CSV; another title for the name goes under [roster] in the game file."
        ).format(file=path)
        raise UserError(f"{said} {tables[''].remark}".rstrip() if "" in tables else said)
    return tables[likely[0]]


def tables_in(
    data: bytes, file_name: str, titles: Titles, sheet: str | None = None
) -> dict[str, Table]:
    """By the sheet's name; a CSV's is "". Content tells the kind, as extensions are often wrong."""
    is_workbook = data.startswith(_WORKBOOK_MARKS)
    if sheet is not None and not is_workbook:
        said = _("{file} is not a workbook, so it has no sheet {sheet!r}.")
        raise UserError(said.format(file=file_name, sheet=sheet))
    try:
        if not is_workbook:
            return {"": _from_csv(data, titles)}
        sheets = workbooks.read_sheets(data, sheet)
    except workbooks.Unreadable as error:
        raise UserError(f"{file_name} {retell(str(error))}.") from None
    return {
        name: Table(
            [[*map(cell_text, row)] for row in rows],
            _("Only the sheet {sheet!r} was read.").format(sheet=name) if len(sheets) > 1 else "",
        )
        for name, rows in sheets.items()
    }


def likely_sheets(tables: dict[str, Table], titles: Titles) -> list[str]:
    fields = {name: titles.header_in(table.rows)[0] for name, table in tables.items()}
    # A sheet that has nothing but names may be the list of players.
    return [name for name in tables if fields[name] > 1] or [n for n in tables if fields[n]]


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
        return fields, len(rows[index]) if fields else median_low(map(len, rows or [[]]))

    table = _split(text, max(_DELIMITERS, key=likelihood))
    if data.isascii() or encoding.lower().startswith("utf"):
        return table
    remark = _("It was read as {encoding}; if letters are wrong, save it as XLSX or CSV UTF-8.")
    return Table(table.rows, remark.format(encoding=encoding), table.broken)


def _split(text: str, delimiter: str, most_rows: int | None = None) -> Table:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    width = 0
    try:
        for row in islice(reader, most_rows):
            width = max(width, len(row))
            check_extent(len(rows) + 1, width)
            rows.append([*map(cell_text, row)])
    except csv.Error as error:
        broken = _("a quotation mark is missing or out of place ({detail})").format(detail=error)
        return Table(rows, broken=broken)
    return Table(rows)


def cell_text(cell: str) -> str:
    """Line breaks stay, since they may part a list."""
    return cell and _ESCAPE.sub("", "\n".join(map(cleaned, cell.splitlines())).strip())

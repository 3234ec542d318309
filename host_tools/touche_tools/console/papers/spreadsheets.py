"""Tables as files for Excel, in which whatever anyone has typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from xlsxwriter import Workbook  # type: ignore[import-untyped]

Cell = str | int | datetime | None
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_BEFORE_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+@-])""")
# Excel splits a CSV at its locale's list separator, and a decimal comma makes that a semicolon.
_DELIMITERS = {"ru": ";", "en": ","}


@dataclass(frozen=True)
class Table:
    title: str
    columns: dict[str, int]  # each title, and its width in letters
    rows: Iterable[Sequence[Cell]]


def as_xlsx(tables: Iterable[Table]) -> bytes:
    file = io.BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}
    with Workbook(file, options) as book:
        bold = book.add_format({"bold": True})
        for table in tables:
            sheet = book.add_worksheet(table.title)
            sheet.freeze_panes(1, 0)
            for column, (title, width) in enumerate(table.columns.items()):
                sheet.set_column(column, column, max(width, len(title) + 4))
                sheet.write_string(0, column, title, bold)
            row = 0
            for row, cells in enumerate(table.rows, 1):
                for column, cell in enumerate(cells):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(row, column, cell)
            sheet.autofilter(0, 0, row, len(table.columns) - 1)
    return file.getvalue()


def as_csv(table: Table, language: str) -> bytes:
    """With the byte order mark, without which Excel does not read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_DELIMITERS[language], quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_harmless, table.columns))
    writer.writerows(map(_harmless, cells) for cells in table.rows)
    return text.getvalue().encode("utf-8-sig")


def _harmless(cell: Cell) -> Cell:
    """A CSV has no types, so only an apostrophe keeps a formula from running.

    A formula may also begin in mid-cell, for an Excel that splits at the other separator.
    """
    return _BEFORE_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell

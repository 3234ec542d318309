"""Reads XLSX, XLS and ODS, in a process of its own.

Calamine makes room for every cell up to a sheet's farthest, and aborts its process if it cannot.
So a file of one kilobyte could end the console.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress

from touche_tools.language import _

Sheets = dict[str, list[list[str]]]

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 20_000, 2_000, 2_000_000
_MOST_LETTERS = 20_000_000
_MOST_UNPACKED_MB = 200
_MEMORY_BYTES = 1 << 30
_PATIENCE_S = 60
_TOO_LARGE = _(
    "is too large: the limits are {rows:,} rows, {columns:,} columns and"
    " {cells:,} cells, empty ones included. Ctrl+End finds a stray cell far from the rest"
).format(rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)


class Unreadable(Exception):
    """The message goes on from the file's name. It may be in English, for `retell`."""


def check_extent(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise Unreadable(_TOO_LARGE)


def read_sheets(data: bytes, wanted: str | None) -> Sheets:
    """The `wanted` one, or all that are visible."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps(wanted)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        raise Unreadable(_TOO_LARGE) from None
    if done.returncode:
        lacked_memory = re.search(rb"memory allocation|MemoryError", done.stderr)
        raise Unreadable(_TOO_LARGE if lacked_memory else _("is damaged, or is not a spreadsheet"))
    answer: Sheets | str = json.loads(done.stdout)
    if isinstance(answer, str):
        raise Unreadable(answer)
    return answer


def _answer() -> None:
    """Prints the sheets, or why not."""
    from python_calamine import CalamineError

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    answer: Sheets | str
    try:
        answer = _sheets(sys.stdin.buffer.read(), json.loads(sys.argv[1]))
    except Unreadable as error:
        answer = str(error)
    except CalamineError as error:
        damaged = _("is damaged, has a password, or is not a spreadsheet ({detail})").format(
            detail=error
        )
        answer = _TOO_LARGE if "limit exceeded" in str(error) else damaged
    print(json.dumps(answer))


def _sheets(data: bytes, wanted: str | None) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    if wanted is not None and wanted not in book.sheet_names:
        raise Unreadable(
            _("has no sheet {sheet!r}; it has {sheets}").format(
                sheet=wanted, sheets=", ".join(map(repr, book.sheet_names))
            )
        )
    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    sheets, cells, letters = {}, 0, 0
    for name in shown if wanted is None else [wanted]:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        check_extent(last_row + 1, last_column + 1)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
            raise Unreadable(_TOO_LARGE)
        rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
        for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
            for row in rows[top + 1 : bottom + 1]:  # a merged cell speaks for each of its rows
                row[left : left + 1] = rows[top][left : left + 1]
        if (letters := letters + sum(len(cell) for row in rows for cell in row)) > _MOST_LETTERS:
            raise Unreadable(
                _("is too large: the limit is {most:,} letters").format(most=_MOST_LETTERS)
            )
        sheets[name] = rows
    return sheets


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine gives an XLSX cell such as #DIV/0! as empty, which would pass for a default."""
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(copy, "w") as changed:
            if sum(part.file_size for part in book.infolist()) > _MOST_UNPACKED_MB << 20:
                raise Unreadable(
                    _("is too large: the limit is {most} MB unpacked").format(
                        most=_MOST_UNPACKED_MB
                    )
                )
            for name in dict.fromkeys(book.namelist()):
                part = book.read(name)
                if name.startswith("xl/worksheets/"):
                    part = re.sub(rb'(<(?:\w+:)?c\s[^<>]*?\bt=)"e"', rb'\1"str"', part)
                changed.writestr(name, part)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        return io.BytesIO(data)  # an old XLS, or damage that Calamine will name
    copy.seek(0)
    return copy


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    _answer()

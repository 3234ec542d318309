"""Gathers all that is wrong with a spreadsheet, to be told at once."""

from collections.abc import Sequence
from pathlib import Path

from touche_tools.errors import UserError

_ROWS_TO_NAME = 10
_LONGEST_CAUSE = 400  # it quotes a cell


class Faults:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rows: dict[tuple[str, str], list[int]] = {}  # by column and cause

    def add(self, row: int, column: object, cause: str) -> None:
        place = f", column {column}" if column else ""
        self._rows.setdefault((place, cause[:_LONGEST_CAUSE]), []).append(row)

    def refuse_if_any(self) -> None:
        if count := sum(map(len, self._rows.values())):
            faults = sorted(self._rows.items(), key=lambda fault: min(fault[1]))
            lines = [f"{rows_in_words(rows)}{place}: {cause}" for (place, cause), rows in faults]
            heading = f"{self._path} has {count} fault{'s' * (count > 1)}; nothing was imported."
            raise UserError("\n  ".join([heading, *lines]))


def rows_in_words(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - _ROWS_TO_NAME} more" if rows[_ROWS_TO_NAME:] else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_ROWS_TO_NAME]))}{more}"

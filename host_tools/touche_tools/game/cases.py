"""Reads written fights, one JSON object a line, as people and their editors save them."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from touche.rules import case as written_case
from touche.rules.fields import Invalid
from touche_tools.game.skirmish.written import packed_case
from touche_tools.language import _


def resolve(case: Any) -> dict[str, Any]:
    """The case's result, or {"error": cause} if it cannot be played."""
    try:
        return dict(written_case.resolve(packed_case(case)))
    except Invalid as error:
        return {"error": str(error)}


MOST_LETTERS = 1_000_000  # in one case
_MOST_DIGITS = 100


def resolve_lines(
    source: BinaryIO, resolve: Callable[[Any], dict[str, Any]] = resolve
) -> Iterator[dict[str, Any]]:
    """A result or an error for each line that is not blank."""
    for number, line in enumerate(_lines(source), 1):
        try:
            if len(line) > MOST_LETTERS:
                raise ValueError(f"too long: the limit is {MOST_LETTERS:,} letters")
            if text := line.encode().decode("utf-8-sig").rstrip():
                yield resolve(parse_case(text))
        except UnicodeEncodeError:
            yield {"error": f"line {number}: not UTF-8"}
        except json.JSONDecodeError as error:
            yield {"error": f"line {number}, column {error.colno}: not JSON: {error.msg}"}
        except RecursionError:
            yield {"error": f"line {number}: nested too deeply"}
        except ValueError as error:
            yield {"error": f"line {number}: {error}"}


def parse_case(text: str | bytes) -> Any:
    """Raises `ValueError` or `RecursionError`."""
    return json.loads(
        text, object_pairs_hook=_without_repeats, parse_int=_whole, parse_float=_whole_if_it_is
    )


def _lines(source: BinaryIO) -> Iterator[str]:
    """Of one that is too long, only the start."""
    # Windows PowerShell's `>` writes UTF-16.
    start = source.peek(2) if isinstance(source, io.BufferedReader) else b""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = io.TextIOWrapper(source, "utf-16", "replace")
    else:
        text = io.TextIOWrapper(source, "utf-8", "surrogateescape")
    while line := text.readline(MOST_LETTERS + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(MOST_LETTERS)


def _whole(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError(_("a number has at most {most} digits").format(most=_MOST_DIGITS))
    return int(digits)


def _whole_if_it_is(text: str) -> int | float:
    """Spreadsheets and other programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(_("the key {key!r} stands twice").format(key=key))
        table[key] = value
    return table

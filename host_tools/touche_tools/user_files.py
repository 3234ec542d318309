"""Reads the files that people bring, within limits."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from touche_tools.errors import UserError
from touche_tools.language import _

_MOST_MB = 2
_MOST_DIGITS = 100
_MOST_KEY_PARTS = 16  # tomllib's memory grows as the square of this
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{_MOST_KEY_PARTS}}}"
_LONG_NUMBER = rf"[0-9](?:_?[0-9a-fA-F]){{{_MOST_DIGITS}}}|0x(?:_?[0-9a-fA-F]){{{_MOST_DIGITS}}}"


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    text = text.replace("\xa0", " ")  # as pasted from a chat or a web page
    text = re.sub(r"\r\n?", "\n", text)
    excesses = {
        _LONG_KEY: _("a key has at most {most} parts").format(most=_MOST_KEY_PARTS),
        _LONG_NUMBER: _("a number has at most {most} digits").format(most=_MOST_DIGITS),
    }
    for pattern, limit in excesses.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise UserError(
                _("{path}, line {line}: {reason}.").format(path=path, line=line, reason=limit)
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UserError(
            _("{path} has brackets that are nested too deeply.").format(path=path)
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            _(
                "{path} is not valid TOML: {error!s:.200}. Text, and keys in Russian, need"
                " straight quotes."
            ).format(path=path, error=error)
        ) from None


def read_text(path: Path) -> str:
    """TOML is UTF-8, but Notepad also saves UTF-16, and marks it."""
    data = read_at_most(path, _MOST_MB)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(
            _("{path} is not UTF-8. Save it again with that encoding.").format(path=path)
        ) from None


def read_at_most(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read((megabytes << 20) + 1)
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None
    if len(data) > megabytes << 20:
        raise UserError(
            _("{path} is too large: the limit is {megabytes} MB.").format(
                path=path, megabytes=megabytes
            )
        )
    return data

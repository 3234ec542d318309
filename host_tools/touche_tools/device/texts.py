"""Compiles the badge's words into the files that `ui/language.py` reads.

They are written in `ui/texts/*.toml`, and in each rule system's `texts.toml`.
"""

import struct
import tomllib
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from string import Formatter

from touche.codec.alphabet import code_of
from touche.ui.language import BUCKETS, ENTRY, LANGUAGES, TEXT, bucket_of
from touche_tools.errors import UserError
from touche_tools.paths import badge_text_files


def load_texts(sources: Sequence[Path] = ()) -> dict[str, dict[str, str]]:
    """Every text, by key and then by language. With no `sources`, those of the firmware."""
    texts: dict[str, dict[str, str]] = {}
    origins: dict[str, str] = {}
    for path in sources or badge_text_files():
        name = f"{path.parent.name}/{path.name}"
        try:
            entries = tomllib.loads(path.read_text(encoding="utf-8"))
        except tomllib.TOMLDecodeError as error:
            raise UserError(f"{name}: {error}") from error
        for key, entry in entries.items():
            fault = f"is also in {origins[key]}" if key in texts else _fault_in(entry)
            if fault:
                raise UserError(f'{name}: "{key}" {fault}')
            texts[key], origins[key] = entry, name
    return texts


def text_files(sources: Sequence[Path] = ()) -> dict[str, bytes]:
    """One compiled file for each language, by its path on the badge's flash."""
    texts = load_texts(sources)
    return {
        f"/touche/ui/texts/{lang}.bin": _compile({key: texts[key][lang] for key in texts})
        for lang in LANGUAGES
    }


def _fault_in(entry: object) -> str | None:
    if not isinstance(entry, dict) or set(entry) != set(LANGUAGES):
        return f"needs exactly {' and '.join(LANGUAGES)}, under a key in quotes"
    if not all(isinstance(text, str) for text in entry.values()):
        return "has a text that is not a string"
    strangers = {letter for text in entry.values() for letter in text if not code_of(letter)}
    if strangers:
        return f"has letters outside the badge's alphabet: {sorted(strangers)}"
    try:
        placeholders = {_placeholders(text) for text in entry.values()}
    except ValueError as error:
        return f"has a broken placeholder: {error}"
    return "has different placeholders in its languages" if len(placeholders) > 1 else None


def _placeholders(text: str) -> tuple[str, ...]:
    """The arguments that a text takes: a translation may reorder them by number."""
    fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
    return tuple(sorted(field or str(place) for place, field in enumerate(fields)))


def _compile(texts: dict[str, str]) -> bytes:
    buckets = [b""] * BUCKETS
    for key, text in sorted(texts.items()):
        buckets[bucket_of(key.encode())] += ENTRY + key.encode() + TEXT + text.encode()
    offsets = accumulate(map(len, buckets), initial=4 * (BUCKETS + 1))
    return struct.pack(f"<{BUCKETS + 1}I", *offsets) + b"".join(buckets)

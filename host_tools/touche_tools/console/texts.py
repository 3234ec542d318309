"""The console's words: the shared texts.toml, and each area's under the area's name."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from touche_tools.paths import system_files

_HERE = Path(__file__).parent


def say(language: str, key: str, gaps: Mapping[str, object]) -> str:
    return all_texts()[key][language].format_map(gaps)


@cache
def all_texts() -> dict[str, dict[str, str]]:
    """By dotted key, and then by language."""
    texts: dict[str, dict[str, str]] = {}
    areas = {path: path.parent.relative_to(_HERE).parts for path in _HERE.glob("**/texts.toml")}
    areas |= dict.fromkeys(system_files("odds.toml"), ("odds",))
    for path, area in sorted(areas.items()):
        for (*key, language), text in _leaves(tomllib.loads(path.read_text("utf-8")), area):
            texts.setdefault(".".join(key), {})[language] = text
    return texts


def _leaves(table: dict[str, Any], above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), value

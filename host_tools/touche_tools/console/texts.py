"""The console's words: the shared texts.toml, and each area's under the area's name."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from touche_tools.language import Texts
from touche_tools.paths import system_files

_HERE = Path(__file__).parent


def say(language: str, key: str, gaps: Mapping[str, object]) -> str:
    return all_texts().say(key, language, **gaps)


@cache
def all_texts() -> Texts:
    texts = Texts()
    for path in sorted(_HERE.glob("**/texts.toml")):
        texts.load([path], *path.parent.relative_to(_HERE).parts)
    for path in system_files("settings.toml"):
        texts.load([path], "settings", path.parent.name)
    return texts.load(system_files("odds.toml"), "odds")

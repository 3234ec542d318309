"""A game as a master begins it in the browser: it has a name, and no cast but their own."""

import re
from pathlib import Path

import tomlkit

from touche_tools.game import game_file, templates

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # on Windows, which is the strictest
_SYSTEM_FILES = ("desktop.ini", "thumbs.db")
_A_CHARACTER = re.compile(r"^\[\[characters]]", re.MULTILINE)


def text_of(name: str, language: str, template: str | None, with_examples: bool) -> str:
    """Without a template, the game has the built-in systems."""
    text = templates.text_of(template, language) if template else game_file.example_text(language)
    line = tomlkit.dumps({"name": name})
    text = re.sub(r"(?m)^(?=format =)", lambda _: line, text, count=1)
    return text if with_examples else _without_characters(text)


def folder_for(name: str, home: Path) -> Path:
    """An empty `home` becomes the game's folder. In any other, the game gets its own."""
    if is_vacant(home):
        return home
    plain = " ".join(_NOT_IN_A_FILE_NAME.sub(" ", name).split()).strip(". ")
    return home / (plain or "game")


def is_vacant(folder: Path) -> bool:
    """Whether it is missing, or looks empty to its owner."""
    try:
        return all(map(is_hidden, folder.iterdir()))
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "$")) or path.name.lower() in _SYSTEM_FILES


def _without_characters(text: str) -> str:
    """By paragraphs, so that a comment goes with the character that it stands over."""
    kept = [each for each in text.split("\n\n") if not _A_CHARACTER.search(each)]
    return re.sub(r"(?m)^organisers = \[.*]", "organisers = []", "\n\n".join(kept)).rstrip() + "\n"

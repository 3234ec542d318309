"""A game as a master begins it in the browser: it has a name, and no cast but their own."""

import re
import tomllib
from pathlib import Path

import tomlkit

from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.game import editions, game_file, templates
from touche_tools.game.editing import replace_file
from touche_tools.game.private_files import write_beside
from touche_tools.game.roster.store import stored_in
from touche_tools.language import _
from touche_tools.user_files import read_text

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # on Windows, which is the strictest
_SYSTEM_FILES = ("desktop.ini", "thumbs.db")
SET_ASIDE = "game-before.toml"
_A_CHARACTER = re.compile(r"^\[\[characters]]", re.MULTILINE)


def text_of(name: str, language: str, template: str | None, with_examples: bool) -> str:
    """Without a template, the game has the built-in systems."""
    text = templates.text_of(template, language) if template else game_file.example_text(language)
    line = tomlkit.dumps({"name": name})
    text = re.sub(r"(?m)^(?=format =)", lambda _start: line, text, count=1)
    return text if with_examples else _without_characters(text)


def start_over(folder: Path, text: str) -> None:
    """The old file is kept beside the new one, and the imported cast stays."""
    if editions.latest_rules(folder):
        raise UserError(_("Badges hold these rules already, so they can only be edited."))
    try:
        game_file.game_from(tomllib.loads(text)).with_roster(stored_in(folder))
    except Invalid as error:
        raise UserError(
            _("The cast does not fit those rules: {cause}").format(cause=error)
        ) from None
    path = folder / game_file.FILE_NAME
    write_beside(folder / SET_ASIDE, read_text(path).encode())
    replace_file(path.resolve(), text)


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

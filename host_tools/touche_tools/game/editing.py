"""Edits a game's file for the console, which leaves that file the one source of the rules.

editor = GameEditor(folder)
editor.put(("items", "лук"), {})
editor.save()
"""

import os
import shutil
import threading
import tomllib
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from touche.rules.fields import Invalid
from touche.rules.rulebook import OWN
from touche_tools.errors import UserError
from touche_tools.game import editions
from touche_tools.game.game_file import FILE_NAME, Game, game_from
from touche_tools.game.roster.store import stored_in
from touche_tools.game.toml_layout import Place, rewritten
from touche_tools.language import _
from touche_tools.user_files import parse_toml, read_text

_WRITING = threading.Lock()


class EditedMeanwhile(UserError):
    """Somebody else has changed what was about to be written over."""


class GameEditor:
    """`values` are the file's, as plain tables and lists. Nothing is written before `save`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._text = read_text(self._path)
        self._saved = parse_toml(self._text, self._path)
        self.values = deepcopy(self._saved)

    def get(self, place: Place) -> Any:
        """None if the file has nothing there."""
        value: Any = self.values
        try:
            for key in place:
                value = value[key]
        except (LookupError, TypeError):
            return None
        return value

    def put(self, place: Place, value: Any) -> None:
        """None removes it. The tables that lead to it are made."""
        *above, last = place
        if value is None and self.get(place) is None:
            return
        table: Any = self.values
        for key in above:
            table = table.setdefault(key, {}) if isinstance(table, dict) else table[key]
        if value is None:
            del table[last]
        else:
            table[last] = value

    def rename(self, place: Place, name: str) -> None:
        """Whatever refers to it by name is left as it is."""
        above, table = place[:-1], self.get(place[:-1])
        self.put(above, {name if key == place[-1] else key: it for key, it in table.items()})

    def game(self) -> Game:
        """As it would be once saved, with its roster. Raises `Invalid`."""
        folder = self._path.parent
        game = game_from(self.values)
        if issued := editions.latest_rules(folder):
            if OWN in issued and OWN not in game.rulebook:
                self.values["attributes"] = {}  # badges may be in a state that only these can read
                game = game_from(self.values)
            if editions.version_fault(folder, game.rulebook):
                self.values["version"] = issued["edition"][0] + 1
                game = game_from(self.values)
        return game.with_roster(stored_in(folder))

    def save(self) -> Game:
        """Raises `version` if badges hold other rules under it. A `UserError` changes nothing."""
        try:
            game = self.game()
        except Invalid as error:
            raise UserError(str(error)) from None
        if self.values != self._saved:
            text = self._rewritten()
            with _WRITING:
                if read_text(self._path) != self._text:
                    raise EditedMeanwhile(_("The game file has just been changed. Try again."))
                replace_file(self._path.resolve(), text)
            self._text, self._saved = text, deepcopy(self.values)
        return game

    def _rewritten(self) -> str:
        plain = "\n".join(self._text.replace("\xa0", " ").replace("\r\n", "\n").split("\r"))
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            text = rewritten(plain, self._saved, self.values)
            if tomllib.loads(text) == self.values:
                parse_toml(text, self._path)  # within a file's limits
                return text.replace("\n", "\r\n") if "\r\n" in self._text else text
        raise UserError(_("The game file is laid out so that this change must be made by hand."))


def replace_file(path: Path, text: str) -> None:
    aside = path.with_name(f"{path.name}.new")
    try:
        with aside.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, aside)
        aside.replace(path)
    except OSError as error:
        with suppress(OSError):
            aside.unlink()
        raise UserError(
            _("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None

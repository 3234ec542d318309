"""Edits a game's file for the console, which leaves that file the one source of the rules."""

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
from touche_tools.game.cast import EXAMPLE
from touche_tools.game.game_file import FILE_NAME, Game, game_from
from touche_tools.game.references import rename_in_rules, renamed_sheet
from touche_tools.game.roster.store import stored_in
from touche_tools.game.roster.whole_cast import is_example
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
        """The rules and the file's characters follow. Raises `Invalid`."""
        section, old, table = str(place[0]), str(place[-1]), self.get(place[:-1])
        for each in stored_in(self._path.parent).characters:
            if not each.dropped and renamed_sheet(each.values, section, old, name) != each.values:
                message = _("{name!r} cannot be renamed: the imported {character} has it.")
                raise Invalid(message.format(name=old, character=each.name))
        self.put(place[:-1], {name if key == old else key: it for key, it in table.items()})
        rename_in_rules(self.values, section, old, name)
        self.change_sheets(section, old, name)

    def remove(self, place: Place) -> None:
        """The file's characters lose it. A rule that names it is then a fault."""
        self.put(place, None)
        self.change_sheets(str(place[0]), str(place[-1]), None)

    def change_sheets(self, section: str, old: str, new: str | None) -> None:
        for kind in ("characters", "monsters"):
            sheets = self.values.get(kind)
            for key in range(len(sheets)) if isinstance(sheets, list) else sheets or ():
                if isinstance(sheet := self.get((kind, key)), dict):
                    changed = renamed_sheet(sheet, section, old, new)
                    if changed != sheet and is_example(sheet):
                        changed[EXAMPLE] = True  # or it would count as the masters' own
                    self.put((kind, key), changed)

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

    def checked(self) -> Game:
        """As `game`, with a `UserError`."""
        try:
            return self.game()
        except Invalid as error:
            raise UserError(str(error)) from None

    def save(self) -> Game:
        """Raises `version` if badges hold other rules under it. A `UserError` changes nothing."""
        game = self.checked()
        if self.values != self._saved:
            text = self.text()
            with _WRITING:
                if read_text(self._path) != self._text:
                    raise EditedMeanwhile(_("The game file has just been changed. Try again."))
                replace_file(self._path.resolve(), text)
            self._text, self._saved = text, deepcopy(self.values)
        return game

    def text(self) -> str:
        """What `save` writes."""
        plain = "\n".join(self._text.replace("\xa0", " ").replace("\r\n", "\n").split("\r"))
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            text = rewritten(plain, self._saved, self.values)
            if tomllib.loads(text) == self.values:
                parse_toml(text, self._path)  # within a file's limits
                return text.replace("\n", "\r\n") if "\r\n" in self._text else text
        raise UserError(_("The game file is laid out so that this change must be made by hand."))


def merged(seen: Any, mine: Any, theirs: Any) -> tuple[Any, bool]:
    """Two edits of the value `seen` together, and whether mine had to go over theirs somewhere."""
    if mine == seen:
        return theirs, False
    if theirs in (seen, mine):
        return mine, False
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return mine, True
    seen = seen if isinstance(seen, dict) else {}
    both = {key: merged(seen.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
    table = {key: value for key, (value, _clashes) in both.items() if value is not None}
    return table, any(clashes for _value, clashes in both.values())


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

"""A game's folder and its one file of settings."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from touche.rules.fields import Invalid, check_keys, filled, whole
from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game import cast, house_rules, monsters, officials, templates
from touche_tools.game.cast import Role
from touche_tools.game.house_rules import Values
from touche_tools.game.monsters import Monster
from touche_tools.game.names import cleaned, folded
from touche_tools.game.own.tables import OwnTables
from touche_tools.game.roster import titles
from touche_tools.game.roster.store import Stored, stored_in
from touche_tools.game.roster.whole_cast import whole_cast
from touche_tools.game.skirmish import armoury
from touche_tools.game.skirmish.armoury import Armoury
from touche_tools.game.text_fields import Field, one_of
from touche_tools.language import _, retell
from touche_tools.paths import system_files
from touche_tools.user_files import read_toml

FILE_NAME = "game.toml"
LONGEST_NAME = 60
_FORMAT = 1
_HEADING: dict[str, Field] = {
    "format": whole(_FORMAT, 1, _FORMAT),
    "version": whole(1, 1, 65535),
    "language": one_of(*LANGUAGES),
}
_TOP = "game"
_LONGEST_CAUSE = 1000  # it quotes the file
_SECTIONS = (*house_rules.SECTIONS, *cast.SECTIONS, *armoury.SECTIONS, titles.SECTION)
_MASTERS_SECTIONS = (officials.SECTION, monsters.SECTION)
_EXAMPLE_PARTS = ("rules", "roster", "cast", "skirmish", "masters")


@dataclass(frozen=True)
class Game:
    language: str
    rulebook: Values
    cast: list[Role]
    abilities: dict[str, Values] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)  # of columns, and the field of each
    organisers: list[str] = field(default_factory=list)  # characters' names
    monsters: list[Monster] = field(default_factory=list)
    armoury: Armoury = field(default_factory=Armoury)
    remarks: list[str] = field(default_factory=list)  # on defaults that a master may not expect
    own: OwnTables = field(default_factory=OwnTables)
    name: str = ""  # for the masters alone: no badge has it

    def with_roster(self, stored: Stored) -> "Game":
        """This game file's game, with the imported characters. Raises `Invalid` if they clash."""
        everyone = [
            replace(role, sheet=self.armoury.equipped(role.sheet, role.name))
            for role in whole_cast(self.cast, stored, self.abilities, self.rulebook)
        ]
        # The example's characters may still be named, though an import has left them out.
        known = {folded(role.name): role.name for role in self.cast + everyone}

        def as_in_the_cast(names: list[str], where: str) -> list[str]:
            if unknown := [name for name in names if folded(name) not in known]:
                raise Invalid(
                    _("{where}: there is no character {name!r}; give the whole name").format(
                        where=where, name=unknown[0]
                    )
                )
            return list(dict.fromkeys(known[folded(name)] for name in names))

        organisers = as_in_the_cast(self.organisers, f"{officials.SECTION}.organisers")
        officials.check_organisers(organisers, everyone)
        worn = []
        for each in self.monsters:
            wearers = as_in_the_cast(each.wearers, f"{monsters.SECTION}.{each.name}.wearers")
            worn.append(replace(each, wearers=wearers))
        return replace(self, cast=everyone, organisers=organisers, monsters=worn)

    def monster_shown_as(self, name: str) -> Monster | None:
        """The one that a badge with this name on it wears."""
        return next((each for each in self.monsters if cast.NAME.drawn(each.name) == name), None)


def example_text(language: str) -> str:
    """A system that has no example in this language gives its English one."""
    folder = files(__package__) / "example"
    rules, *rest = (folder / f"{part}.{language}.toml" for part in _EXAMPLE_PARTS)
    tables = [
        translated if (translated := path.with_suffix(f".{language}.toml")).exists() else path
        for path in system_files("example.toml")
    ]
    return "\n".join(part.read_text("utf-8") for part in [rules, *tables, *rest])


def example_game(language: str = LANGUAGES[0]) -> Game:
    return game_from(tomllib.loads(example_text(language)))


def start_game(folder: Path, language: str, template: str | None = None) -> Path:
    """Writes the example or a template into `folder`, and never over a game that is there."""
    text = (
        example_text(language)
        if template is None
        else templates.text_of(templates.meant(template), language)
    )
    return write_new(folder, text)


def write_new(folder: Path, text: str) -> Path:
    path = folder / FILE_NAME
    if folder.exists() and not folder.is_dir():
        raise UserError(_("{folder} is a file; a game needs a folder.").format(folder=folder))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UserError(
            _("{path} exists already, and was left as it is.").format(path=path)
        ) from None
    except OSError as error:
        raise UserError(
            _("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None
    return path


def load_game(place: Path) -> Game:
    """The game with its whole cast, written and imported. `place` is its folder, or its file."""
    game, path = load_game_file(place), _file_at(place)
    try:
        return game.with_roster(stored_in(path.parent))
    except Invalid as error:
        raise UserError(f"{path}: {retell(str(error))}") from None


def load_game_file(place: Path) -> Game:
    """Without the imported characters, which an import may be about to mend."""
    path = _file_at(place)
    if not os.path.lexists(path):
        raise UserError(
            _("There is no {path}. `touche init {place}` starts a game.").format(
                path=path, place=place
            )
        )
    try:
        return game_from(read_toml(path))
    except RecursionError:
        raise UserError(
            _("{path} has brackets that are nested too deeply.").format(path=path)
        ) from None
    except Invalid as error:
        cause = retell(str(error).removeprefix(_TOP + ".")[:_LONGEST_CAUSE])
        raise UserError(f"{path}: {cause}") from None


def game_from(document: Mapping[str, Any]) -> Game:
    """Raises `Invalid`."""
    if type(document.get("format")) is int and document["format"] > _FORMAT:
        raise Invalid(
            _("format: {format} needs a newer Touché; this one reads {known}").format(
                format=document["format"], known=_FORMAT
            )
        )
    document = _cleaned(document)
    check_keys(document, [*_HEADING, "name", *_SECTIONS, *_MASTERS_SECTIONS], _TOP)
    heading = filled(_HEADING, {key: document[key] for key in _HEADING if key in document}, _TOP)
    own = house_rules.own_tables(document)
    rulebook = house_rules.rulebook(document, heading["version"], own)
    return Game(
        heading["language"],
        rulebook,
        cast.read_cast(document, rulebook),
        cast.read_abilities(document),
        titles.read_titles(document.get(titles.SECTION, {}), rulebook),
        officials.read_organisers(document),
        monsters.read_monsters(document, rulebook),
        armoury.read_armoury(document),
        cast.remarks_on_abilities(document),
        own,
        _name_in(document),
    )


def _name_in(document: Mapping[str, Any]) -> str:
    name = document.get("name", "")
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        fault = _("name: must be a text in quotes, of at most {most} letters")
        raise Invalid(fault.format(most=LONGEST_NAME))
    return name


def _cleaned(value: Any) -> Any:
    """Every text and key in the file is a name, or a word of the rules."""
    if isinstance(value, Mapping):
        table = {}
        for key, inner in value.items():
            if cleaned(key) in table:
                raise Invalid(
                    _("{key}: stands twice, with other spaces or quotes").format(key=cleaned(key))
                )
            table[cleaned(key)] = _cleaned(inner)
        return table
    if isinstance(value, list):
        return list(map(_cleaned, value))
    return cleaned(value) if isinstance(value, str) else value


def _file_at(place: Path) -> Path:
    return place if place.is_file() else place / FILE_NAME

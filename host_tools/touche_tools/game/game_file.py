"""A game's folder and its one file of settings."""

import codecs
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from touche.rules.fields import Invalid, check_keys, filled, whole
from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game import cast, house_rules, monsters, officials
from touche_tools.game.cast import Role
from touche_tools.game.house_rules import Values
from touche_tools.game.monsters import Monster
from touche_tools.game.roster import titles
from touche_tools.game.roster.store import stored_in
from touche_tools.game.roster.whole_cast import whole_cast
from touche_tools.game.skirmish import armoury
from touche_tools.game.skirmish.armoury import Armoury
from touche_tools.game.text_fields import Field, one_of

FILE_NAME = "game.toml"
_FORMAT = 1
_HEADING: dict[str, Field] = {
    "format": whole(_FORMAT, 1, _FORMAT),
    "version": whole(1, 1, 65535),
    "language": one_of(*LANGUAGES),
}
_TOP = "game"
_SECTIONS = (*house_rules.SECTIONS, *cast.SECTIONS, *armoury.SECTIONS, titles.SECTION)
_MASTERS_SECTIONS = (officials.SECTION, monsters.SECTION)
_EXAMPLE_PARTS = ("cast", "skirmish", "masters")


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


def example_text(language: str) -> str:
    folder = files(__package__) / "example"
    rules = (folder / "rules.toml").read_text("utf-8")
    rules = rules.replace(f'language = "{LANGUAGES[0]}"', f'language = "{language}"')
    parts = [(folder / f"{part}.{language}.toml").read_text("utf-8") for part in _EXAMPLE_PARTS]
    return "\n".join([rules, *parts])


def example_game(language: str = LANGUAGES[0]) -> Game:
    return game_from(tomllib.loads(example_text(language)))


def start_game(folder: Path, language: str) -> Path:
    """Writes the example into `folder`, and never over a game that is there."""
    path = folder / FILE_NAME
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file; a game needs a folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(example_text(language))
    except FileExistsError:
        raise UserError(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def load_game(place: Path) -> Game:
    """The game with its whole cast, written and imported. `place` is its folder, or its file."""
    game, path = load_game_file(place), _file_at(place)
    try:
        everyone = whole_cast(game.cast, stored_in(path.parent), game.abilities, game.rulebook)
        equipped = game.armoury.equipped
        everyone = [replace(role, sheet=equipped(role.sheet, role.name)) for role in everyone]
        _check_names(game, everyone)
        officials.check_organisers(game.organisers, everyone)
    except Invalid as error:
        raise UserError(f"{path}: {error}") from None
    return replace(game, cast=everyone)


def load_game_file(place: Path) -> Game:
    """Without the imported characters, which an import may be about to mend."""
    path = _file_at(place)
    try:
        return game_from(tomllib.loads(_text_of(path.read_bytes())))
    except FileNotFoundError:
        raise UserError(f"There is no {path}. `touche init {place}` starts a game.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8. Save it again with that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(
            f"{path} is not valid TOML: {error}. Text, and keys in Russian, need straight quotes."
        ) from None
    except Invalid as error:
        raise UserError(f"{path}: {str(error).removeprefix(_TOP + '.')}") from None


def game_from(document: Mapping[str, Any]) -> Game:
    """Raises `Invalid`."""
    if type(document.get("format")) is int and document["format"] > _FORMAT:
        raise Invalid(
            f"format: {document['format']} needs a newer Touché; this one reads {_FORMAT}"
        )
    check_keys(document, [*_HEADING, *_SECTIONS, *_MASTERS_SECTIONS], _TOP)
    heading = filled(_HEADING, {key: document[key] for key in _HEADING if key in document}, _TOP)
    rulebook = house_rules.rulebook(document, heading["version"])
    return Game(
        heading["language"],
        rulebook,
        cast.read_cast(document, rulebook),
        cast.read_abilities(document),
        titles.read_titles(document.get(titles.SECTION, {})),
        officials.read_organisers(document),
        monsters.read_monsters(document, rulebook),
        armoury.read_armoury(document),
    )


def _check_names(game: Game, everyone: list[Role]) -> None:
    """The example's characters may still be named, though an import has left them out."""
    known = {role.name for role in game.cast + everyone}
    lists = {f"{officials.SECTION}.organisers": game.organisers}
    lists |= {f"{monsters.SECTION}.{each.name}.wearers": each.wearers for each in game.monsters}
    for where, names in lists.items():
        if unknown := [name for name in names if name not in known]:
            raise Invalid(f"{where}: there is no character {unknown[0]!r}; give the whole name")


def _file_at(place: Path) -> Path:
    return place if place.is_file() else place / FILE_NAME


def _text_of(data: bytes) -> str:
    """As Notepad saves it, too; and with й and ё as one letter each, as the badge draws them."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return unicodedata.normalize("NFC", data.decode("utf-16" if wide else "utf-8-sig"))

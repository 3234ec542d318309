"""The imported characters, as the game's database keeps them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from touche_tools.game.database import Database, Execute, peek
from touche_tools.game.house_rules import Values

_FIRST_SCHEMA = 2
_NOTE = "note: "  # begins the key of a column that is kept for the masters alone


@dataclass(frozen=True)
class Character:
    number: int
    name: str
    alias: str
    # Abilities are kept by name, so that they follow the game file. "alias" is here if chosen.
    values: Values
    link: str | None = None
    replaces: str | None = None  # the name of the game file's character that it took over
    dropped: bool = False  # kept all the same, so that its number is never given again


@dataclass(frozen=True)
class Stored:
    characters: list[Character] = field(default_factory=list)
    on_badges: dict[int, str] = field(default_factory=dict)  # names, by number
    ever_given: frozenset[int] = frozenset()  # the numbers that were ever on a badge

    def keys_in_use(self) -> set[str]:
        """Of all the values that any character has."""
        return {key for each in self.characters for key in each.values}


def note_key(title: str) -> str:
    return _NOTE + title


def is_note(key: str) -> bool:
    return key.startswith(_NOTE)


def note_title(key: str) -> str:
    return key.removeprefix(_NOTE)


def notes_in(values: Values) -> dict[str, str]:
    """By title."""
    return {note_title(key): text for key, text in values.items() if is_note(key)}


def stored_in(folder: Path) -> Stored:
    """Makes and upgrades nothing, and needs no key."""
    with peek(folder, _FIRST_SCHEMA) as execute:
        return read(execute) if execute else Stored()


def read(execute: Execute) -> Stored:
    rows = execute(
        "SELECT number, name, alias, sheet, link, replaces, dropped FROM roster ORDER BY number"
    )
    characters = [
        Character(number, name, alias, json.loads(sheet), link, replaces, bool(dropped))
        for number, name, alias, sheet, link, replaces, dropped in rows
    ]
    on_badges = execute("SELECT number, name FROM assignments WHERE state != 'retired'").fetchall()
    ever_given = frozenset(row[0] for row in execute("SELECT number FROM assignments"))
    return Stored(characters, dict(on_badges), ever_given)


def delete(database: Database, numbers: Iterable[int]) -> None:
    for number in numbers:
        database.execute("DELETE FROM roster WHERE number = ?", (number,))


def forget(database: Database, key: str) -> None:
    """Takes one value out of every character."""
    with database.transaction():
        characters = read(database.execute).characters
        holders = [each for each in characters if key in each.values]
        for each in holders:
            del each.values[key]
        write(database, holders)


def write(database: Database, characters: Iterable[Character]) -> None:
    for each in characters:
        sheet = json.dumps(each.values, ensure_ascii=False)
        database.execute(
            "INSERT OR REPLACE INTO roster (number, name, alias, sheet, link, replaces, dropped)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (each.number, each.name, each.alias, sheet, each.link, each.replaces, each.dropped),
        )

"""What the titles of a spreadsheet's columns mean."""

import re
import tomllib
from collections.abc import Container, Mapping
from functools import cache
from typing import Any

from touche.rules import systems
from touche.rules.fields import Invalid, check_keys
from touche_tools.game.cast import sheet_fields
from touche_tools.game.names import folded
from touche_tools.game.replay.words import texts
from touche_tools.game.skirmish.armoury import KIT
from touche_tools.language import RUSSIAN, _, current_language
from touche_tools.paths import system_files

SECTION = "roster"
NUMBER = "number"  # as a field: a column gives it only if the masters say so
_USUAL = {
    "name": ("персонаж", "имя персонажа", "character", "character name"),
    "alias": ("псевдоним", "прозвище", "позывной", "alias"),
    "faction": ("фракция", "фракции", "faction", "factions"),
    "abilities": ("способности", "способность", "abilities", "ability"),
}
OF_OWN_RULES = {
    "hits": ("хиты", "хитов", "hits", "hit points"),
    "protection": ("защита", "protection"),
    "items": ("предметы", "предмет", "инвентарь", "items", "item", "inventory"),
    "conditions": ("эффекты", "эффект", "состояния", "conditions", "condition"),
}
# Beside a column for the character, a plain "Name" is the player's; and "Role" is a part in a plot.
_VAGUE_NAMES = ("имя", "name")
_OWN, _PLAIN, _VAGUE, _LAST_RESORT = range(4)


def _key(title: str) -> str:
    return folded(title.replace("_", " ")).strip(" :*?.#")


def read_titles(table: Any, rules: dict[str, Any] | None = None) -> dict[str, str]:
    """The game file's own titles, each with what it stands for. Raises `Invalid`."""
    check_keys(table, [*_USUAL, NUMBER, *KIT, *sheet_fields(rules), "items", "conditions"], SECTION)
    meanings: dict[str, str] = {}
    for field, given in table.items():
        for title in given if isinstance(given, list) else [given]:
            if not isinstance(title, str) or not _key(title):
                cause = _("must be a column's title, or a list of titles")
                raise Invalid(f"{SECTION}.{field}: {cause}")
            if (other := meanings.setdefault(_key(title), field)) != field:
                cause = _("{title!r} already stands for {field}").format(title=title, field=other)
                raise Invalid(f"{SECTION}.{field}: {cause}")
    return meanings


def system_titles(enabled: Container[str] = ()) -> dict[str, str]:
    """The usual titles of the systems' fields, each with its field.

    They are in each system's `columns.toml`. A system of one file has none, so its fields go by
    their names on the badge's sheet.
    """
    found: dict[str, str] = {}
    for path in system_files("columns.toml"):
        columns = tomllib.loads(path.read_text("utf-8"))
        if path.parent.name in enabled or not columns.get("only_when_on"):
            for field, titles in columns["titles"].items():
                found |= {_key(title): field for each in titles.values() for title in each}
    for name in set(systems.NAMES) - set(systems.FOLDERS):
        for field in sheet_fields().keys() & systems.load(name).fighter.keys():
            for title in (field, *texts().get(f"sheet.{field}", {}).values()):
                found.setdefault(_key(title), field)
    return found


def label_of(field: str) -> str:
    """For a report: in English the field's own name, and in Russian its first usual title."""
    return _russian_labels().get(field, field) if current_language() == RUSSIAN else field


def in_report(value: object) -> str:
    """In English as Python writes it, and in Russian as a cell would have it."""
    if current_language() != RUSSIAN:
        return repr(value)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return f"«{value or '—'}»" if isinstance(value, str) else str(value)


@cache
def _russian_labels() -> dict[str, str]:
    usual = [(each, field) for field, some in (_USUAL | OF_OWN_RULES).items() for each in some]
    titled = [*usual, *system_titles(systems.NAMES).items(), ("номер", NUMBER), ("ссылка", "link")]
    return {field: title for title, field in reversed(titled) if not title.isascii()}


class Titles:
    def __init__(self, own: Mapping[str, str], enabled: Container[str] = ()) -> None:
        """`own` are the game file's titles, and `enabled` the systems that are on in it."""
        self._known = {title: (field, _PLAIN) for title, field in system_titles(enabled).items()}
        self._known |= {title: (field, _PLAIN) for field in _USUAL for title in _USUAL[field]}
        self._known |= dict.fromkeys(_VAGUE_NAMES, ("name", _VAGUE))
        self._known |= dict.fromkeys(("роль", "role"), ("name", _LAST_RESORT))
        self._known |= {_key(title): (field, _OWN) for title, field in own.items()}

    def meaning(self, title: str) -> tuple[str, int] | None:
        """The field, and a rank: of two columns for one field, the lower rank is used."""
        if exact := self._known.get(_key(title)):
            return exact
        return self._known.get(_key(re.sub(r"\([\d\s.…–—-]+\)", "", title)))  # as in "Сила (1-5)"

    def header_in(self, rows: list[list[str]]) -> tuple[int, int]:
        """How many fields the likeliest header has (0 if none has a name), and its row's index."""
        best = (0, 0)
        for index, row in enumerate(rows[:100]):
            fields = {meaning[0] for cell in row if cell and (meaning := self.meaning(cell))}
            if "name" in fields and len(fields) > best[0]:
                best = (len(fields), index)
        return best

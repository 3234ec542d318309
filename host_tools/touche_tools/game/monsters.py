"""The game file's `[monsters]`: templates that a badge's wearer takes one after another."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from touche.rules.fields import Invalid, check_keys
from touche_tools.game.cast import NAME, read_cast, sheet_fields
from touche_tools.game.house_rules import Values
from touche_tools.game.names import folded
from touche_tools.game.officials import names_in
from touche_tools.game.own.sheets import LISTS
from touche_tools.game.skirmish.armoury import KIT
from touche_tools.language import _

SECTION = "monsters"
MOST_FOR_ONE = 6  # they are all in one order, and in the badge's memory


@dataclass(frozen=True)
class Monster:
    name: str
    alias: str
    sheet: Values
    wearers: list[str]  # characters' names


def read_monsters(document: Mapping[str, Any], rules: Values) -> list[Monster]:
    """Raises `Invalid`."""
    tables = document.get(SECTION, {})
    if not isinstance(tables, dict):
        raise Invalid(
            _("{section}: must be tables, each headed [{section}.NAME]").format(section=SECTION)
        )
    monsters = [_monster(name, table, document, rules) for name, table in tables.items()]
    first: dict[str, str] = {}
    for name in tables:
        if (other := first.setdefault(NAME.drawn(name), name)) != name:
            raise Invalid(
                _("{section}.{name}: a badge could not tell it from {other!r}").format(
                    section=SECTION, name=name, other=other
                )
            )
    worn = Counter(name for each in monsters for name in {*map(folded, each.wearers)})
    for name in (name for each in monsters for name in each.wearers):
        if (count := worn[folded(name)]) > MOST_FOR_ONE:
            raise Invalid(
                _("{section}: {name} wears {count}, and a badge holds {most}").format(
                    section=SECTION, name=name, count=count, most=MOST_FOR_ONE
                )
            )
    return monsters


def _monster(name: str, table: Any, document: Mapping[str, Any], rules: Values) -> Monster:
    where = f"{SECTION}.{name}"
    check_keys(table, [*sheet_fields(rules), *KIT, *LISTS, "alias", "abilities", "wearers"], where)
    written = {key: value for key, value in table.items() if key != "wearers"} | {"name": name}
    try:
        (role,) = read_cast({**document, "characters": [written]}, rules)
    except Invalid as error:
        raise Invalid(str(error).replace("characters[1]", where, 1)) from None
    wearers = names_in(table.get("wearers", []), f"{where}.wearers")
    return Monster(role.name, role.alias, role.sheet, wearers)

"""What a character holds under a game's own rules: as a list in one cell, or a column for each."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from touche.rules.fields import Invalid
from touche_tools.game.game_file import Game
from touche_tools.game.holdings import is_counted
from touche_tools.game.house_rules import Values
from touche_tools.game.names import cleaned, folded, spelled
from touche_tools.game.roster import cells

LISTS = {
    "items": ("предметы", "предмет", "инвентарь", "items", "item", "inventory"),
    "conditions": ("эффекты", "эффект", "состояния", "conditions", "condition"),
}
_NUMBERS = {"hits": ("хиты", "хитов", "hits", "hit points"), "protection": ("защита", "protection")}
_MOST_OF_ONE = 99
_COUNTED = (
    re.compile(r"(?P<name>.+?)\s*(?:\s[xх]|[×*:(]|\s)\s*(?P<count>[0-9]{1,2})(?: ?шт\.?)?\)?"),
    re.compile(r"(?P<count>[0-9]{1,2})\s*(?:[xх]\s|[×*]|\s)\s*(?P<name>.+)"),
)


@dataclass(frozen=True)
class Mark:
    """What a column means that has the title of one item, condition or ability."""

    of_list: str
    name: str

    @property
    def key(self) -> str:
        return f"{self.of_list}: {self.name}"

    def count_in(self, text: str) -> int:
        if self.of_list == "items" and text[:1].isdigit():
            return cells.whole_number(text, 0, _MOST_OF_ONE)
        return int(bool(text) and cells.yes_or_no(text))


def marks_of(game: Game) -> list[Mark]:
    """Abilities that have a number of uses come only as a list."""
    words = [name for name, ability in game.abilities.items() if not is_counted(ability)]
    lists = {"items": game.own.items, "conditions": game.own.conditions, "abilities": words}
    return [Mark(of_list, name) for of_list, names in lists.items() for name in names]


def titles_of(game: Game) -> dict[str, str]:
    """Each with its field. A game's own name outranks a usual title."""
    own, usual = game.own, _NUMBERS | LISTS
    in_use = {"hits": own.hits, "protection": own, "items": own.items, "conditions": own.conditions}
    return (
        {title: field for field, titles in usual.items() if in_use[field] for title in titles}
        | {mark.name: mark.key for mark in marks_of(game)}
        | {name: name for name in (*own.attributes, *own.counters)}
    )


def listed(key: str, text: str, known: Collection[str]) -> list[str]:
    """Reads "меч, зелье x2". Raises `Invalid`."""
    if folded(text) in cells.NOTHING and text not in known:
        return []
    parts = [text] if text in known else map(cleaned, re.split(r"[,;|\r\n]", text))
    held: list[str] = []
    causes = []
    for part in filter(None, parts):
        counted = filter(None, (pattern.fullmatch(part) for pattern in _COUNTED if key == "items"))
        readings = [(part, 1), *((each["name"], int(each["count"])) for each in counted)]
        meant = [[name] * count for word, count in readings if (name := spelled(word, known))]
        if meant:
            held += meant[0]
        else:
            causes.append(f"{part!r} is not in the game file's [{key}]")
    if causes:
        raise Invalid("; ".join(causes))
    return held if key == "items" else list(dict.fromkeys(held))


def with_marks(values: Values, marks: dict[Mark, int], used: Collection[str]) -> Values:
    """A mark adds to a list that the same spreadsheet gives, and corrects one from before."""
    lists = {mark.of_list: Counter[str](values.get(mark.of_list, [])) for mark in marks}
    for mark, count in marks.items():
        held = lists[mark.of_list]
        held[mark.name] = max(count, held[mark.name]) if mark.of_list in used else count
    return values | {key: list(held.elements()) for key, held in lists.items()}

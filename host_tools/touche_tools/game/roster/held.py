"""What a character holds under a game's own rules: as a list in one cell, or a column for each."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from touche_tools.game.game_file import Game
from touche_tools.game.holdings import is_counted
from touche_tools.game.house_rules import Values
from touche_tools.game.roster import cells
from touche_tools.game.roster.titles import OF_OWN_RULES

_MOST_OF_ONE = 99


@dataclass(frozen=True)
class Mark:
    """One item, condition or ability, such as a column with its title stands for."""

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
    own, usual = game.own, OF_OWN_RULES
    in_use = {"hits": own.hits, "protection": own, "items": own.items, "conditions": own.conditions}
    return (
        {title: field for field, titles in usual.items() if in_use[field] for title in titles}
        | {mark.name: mark.key for mark in marks_of(game)}
        | {name: name for name in (*own.attributes, *own.counters)}
    )


def joined(key: str, *lists: list[str]) -> list[str]:
    """An ability or a condition is held once, however often it is named."""
    names = [name for each in lists for name in each]
    return list(dict.fromkeys(names)) if key in ("abilities", "conditions") else names


def with_marks(values: Values, marks: dict[Mark, int], used: Collection[str]) -> Values:
    """A mark adds to a list that the same spreadsheet gives, and corrects one from before."""
    lists = {mark.of_list: Counter[str](values.get(mark.of_list, [])) for mark in marks}
    for mark, count in marks.items():
        held = lists[mark.of_list]
        held[mark.name] = max(count, held[mark.name]) if mark.of_list in used else count
    return values | {key: joined(key, list(held.elements())) for key, held in lists.items()}

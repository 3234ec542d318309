"""What a master reads and may change under a game's own rules."""

from __future__ import annotations

from touche.badge.own.standing import Standing, secrets_of, state_name
from touche.rules.character import HEALTHY
from touche.rules.own.book import CONDITION, ITEM, MOST
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.rules.own.character import OwnCharacter

_MOST_STEPS = 9  # of a wound or of healing
_LONGEST_RUN = 10  # of numbers that are all listed
_STEPS = (-10, -5, -2, -1, 1, 2, 5, 10)


def reading_of(character: Any) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Rows for the screen `sheet`: how the character is, and what it has."""
    standing, items, counters = Standing(character), character.items(), character.counters()
    state = say("state.dead") if character.value("dead") else None
    health = [(state or state_name(character.own, character.value("state")), "")]
    rows = [(name, str(value)) for name, value in secrets_of(character)]
    rows += [(name, "%d/%d" % counters[name]) for name in sorted(counters)]
    return health + standing.rows(), rows + [(name, "×%d" % items[name]) for name in sorted(items)]


class Corrections:
    """The rows of a master's menus. The last ones mean a change."""

    def __init__(self, character: Any) -> None:
        self._character: OwnCharacter = character
        self._own = self._character.own

    def kinds(self) -> list[str]:
        """Beyond those of any game."""
        kinds = ["hits", "gain", "lose", "condition", "lift", "counter"]
        if self._character.value("dead"):
            kinds = ["gain", "lose", "counter"]
        return [kind for kind in kinds if self.rows(kind)]

    def kinds_for_all(self) -> list[str]:
        """Those that need no knowledge of the character."""
        return [kind for kind in ("condition", "lift", "gain") if self.rows_for_all(kind)]

    def rows(self, kind: str, counter: str = "") -> list[Row]:
        """No rows for a kind that is as in any game."""
        character, held = self._character, self._character.conditions()
        if kind == "revive":
            states = range(HEALTHY, self._own.game()["lowest"] - 1, -1)
            return [(None, state_name(self._own, n), None, [kind, n]) for n in states]
        if kind == "hits":
            most = character.value("most_hits")
            return _numbers([kind], character.value("hits"), 1, most, most)
        if kind == "counter" and counter:
            now, full = character.counters()[counter]
            return _numbers([kind, counter], now, 0, full, MOST)
        if kind == "counter":
            counters = character.counters()
            return [(None, name, None, name) for name in sorted(counters)]
        if kind in ("lose", "lift"):
            return _named(kind, held if kind == "lift" else list(character.items()))
        return [row for row in self.rows_for_all(kind) if row[1] not in held]

    def rows_for_all(self, kind: str) -> list[Row]:
        if kind in ("heal", "wound"):
            game = self._own.game()
            most = _MOST_STEPS if game["hits"] else -game["lowest"]
            return [(None, say("order." + kind, n), None, [kind, n]) for n in range(1, most + 1)]
        if kind in ("gain", "condition", "lift"):
            return _named(kind, self._own.names(ITEM if kind == "gain" else CONDITION))
        return []


def _named(kind: str, names: Sequence[str]) -> list[Row]:
    return [(None, name, None, [kind, name]) for name in sorted(names)]


def _numbers(change: list[Any], now: int, low: int, full: int, high: int) -> list[Row]:
    """A short run whole, and of a long one its ends and some steps from the present number."""
    numbers = {low, full} | {now + step for step in _STEPS}
    if full <= _LONGEST_RUN:
        numbers |= set(range(full))
    listed = [n for n in sorted(numbers, key=lambda n: (abs(n - now), -n)) if low <= n <= high]
    return [(None, "%+d" % (n - now), "= %d" % n, change + [n]) for n in listed if n != now]

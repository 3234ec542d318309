"""What a master gives, takes or changes under a game's own rules, as an order's changes."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from touche.rules.own.book import MOST
from touche_tools.errors import UserError
from touche_tools.game.ladder import MOST_HITS
from touche_tools.game.names import spelled
from touche_tools.game.own.tables import OwnTables
from touche_tools.game.own.vocabulary import nearest
from touche_tools.language import _

Changes = list[list[Any]]
MOST_AT_ONCE = 20  # of one item
MOST_COUNTED = MOST


@dataclass(frozen=True)
class Effects:
    """Names may be typed in any case. Each method raises `UserError`."""

    _own: OwnTables

    def give(self, name: str, count: int = 1) -> Changes:
        """An item or a condition."""
        return self._held(name, count, "gain", "condition")

    def take(self, name: str, count: int = 1) -> Changes:
        return self._held(name, count, "lose", "lift")

    def change(self, counter: str, amount: int) -> Changes:
        _check(_("The amount"), amount, -MOST_COUNTED, MOST_COUNTED)
        return [["count", _meant(counter, self._own.counters, "counter"), amount]]

    def set(self, counter: str, amount: int) -> Changes:
        _check(_("The amount"), amount, 0, MOST_COUNTED)
        return [["counter", _meant(counter, self._own.counters, "counter"), amount]]

    def hits(self, hits: int) -> Changes:
        if not self._own.hits:
            raise UserError(_("This game has no hits. `hits = true` under [health] gives it them."))
        _check(_("Hits"), hits, 1, MOST_HITS)
        return [["hits", hits]]

    def _held(self, name: str, count: int, of_item: str, of_condition: str) -> Changes:
        _check(_("The count"), count, 1, MOST_AT_ONCE)
        meant = _meant(name, [*self._own.items, *self._own.conditions], _("item or condition"))
        return [[of_item, meant]] * count if meant in self._own.items else [[of_condition, meant]]


def _meant(name: str, known: Collection[str], what: str) -> str:
    if meant := spelled(name, known):
        return meant
    raise UserError(
        _("There is no {noun} {name!r:.40}; {hint}").format(
            noun=what, name=name, hint=nearest(name, known)
        )
    )


def _check(what: str, number: int, low: int, high: int) -> None:
    if not low <= number <= high:
        raise UserError(
            _("{noun} must be {low} to {high}, not {number}.").format(
                noun=what, low=low, high=high, number=number
            )
        )

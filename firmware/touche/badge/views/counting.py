"""The menu for a `Number`."""

from __future__ import annotations

from touche.badge.views.choice import Choice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.views.choice import Row
    from touche.fight.fight import Fight
    from touche.rules.requests import Number
    from touche.store.character import CharacterStore

_LONGEST_RUN = 12  # of numbers in one menu


class Counting(Choice):
    """A long range is narrowed by tens, so that no number is many presses away."""

    def __init__(self, store: CharacterStore, fight: Fight, number: Number) -> None:
        super().__init__(store, fight, number, [])
        self._whole = (number.low, number.high)
        self._narrow(*self._whole)

    def take(self, selected: int) -> object:
        low, high = self.options[selected] or self._whole
        if low == high:
            return low
        self._narrow(low, high)
        return None

    def row(self, option: Any) -> Row:
        if option is None:
            return None, say("menu.back"), None
        low, high = option
        return None, str(low) if low == high else "%d…%d" % option, None

    def _narrow(self, low: int, high: int) -> None:
        step = 1
        while (high - low) // step >= _LONGEST_RUN:
            step *= 10
        starts = range(low - low % step, high + 1, step)
        self.options = [(max(low, start), min(high, start + step - 1)) for start in starts]
        if (low, high) != self._whole:
            self.options.append(None)
        self.selected = 0
        self.reword()

"""The menu for a `Pick`."""

from __future__ import annotations

from touche.badge.views.choice import Choice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.views.choice import Row
    from touche.fight.fight import Fight
    from touche.rules.requests import Pick
    from touche.store.character import CharacterStore
    from touche.ui.display import Picture


class Picking(Choice):
    """A row takes one more of its item, or puts them all back. The last row ends the pick."""

    def __init__(self, store: CharacterStore, fight: Fight, pick: Pick) -> None:
        items = sorted(set(pick.pool), key=lambda item: (isinstance(item, str), item))
        super().__init__(store, fight, pick, items + [None])
        self._pick = pick
        self._hold(list(pick.pool) if len(pick.pool) <= pick.most else [])

    def take(self, selected: int) -> object:
        pick, taken, item = self._pick, self._taken, super().take(selected)
        if item is None:
            return taken if len(taken) >= pick.least else None
        if len(taken) < pick.most and taken.count(item) < pick.pool.count(item):
            self._hold(taken + [item])
        else:
            self._hold([each for each in taken if each != item])
        return None

    def row(self, option: Any) -> Row:
        pick, taken = self._pick, self._taken
        if option is None:
            label = say("pick.done" if len(taken) >= pick.least else "pick.more")
            return "flag", label, "%d/%d" % (len(taken), pick.most)
        share = "%d/%d" % (taken.count(option), pick.pool.count(option))
        return "star" if option in taken else "pointer", super().row(option)[1], share

    def picture(self, selected: int, seconds: int) -> Picture:
        picture = super().picture(selected, seconds)
        picture[2]["hint"] = picture[2]["hint"] or say(
            "pick.taken", len(self._taken), self._pick.most
        )
        return picture

    def _hold(self, taken: list[Any]) -> None:
        self._taken = taken
        self.reword()
        if len(taken) == min(self._pick.most, len(self._pick.pool)):
            self.selected = len(self.options) - 1

"""A wearer of monsters takes the next one, or returns to their own character."""

from __future__ import annotations

from touche.badge.activities.confirm import confirmation
from touche.badge.activities.menu import Menu
from touche.orders.monsters import leave_monster, take_monster
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.ui.display import Picture


class Monsters(Menu):
    title = "menu.monsters"

    def __init__(self, badge: Badge, is_leaving: bool) -> None:
        """`is_leaving` goes straight to the question about the own character."""
        super().__init__(badge)
        identity = self.store.read_identity()
        self._names = [each["name"] for each in identity["monsters"] or ()]
        self._is_worn = identity["name"] in self._names
        if self._is_worn:
            self.selected = (self._names.index(identity["name"]) + 1) % len(self._names)
        wearer = identity.get("wearer")
        self._is_leaving = is_leaving
        self._chosen = wearer["name"] if wearer and is_leaving else None  # not yet confirmed

    def rows(self) -> list[Row]:
        return [(None, name, None, name) for name in self._names]

    def hint(self, meaning: str) -> str | None:
        return say("monsters.hint")

    def picture(self) -> Picture:
        if self._chosen is None:
            return super().picture()
        title = say("monsters.leave" if self._is_leaving else "monsters.take")
        text = say("monsters.lost" if self._is_worn else "monsters.shelved")
        return confirmation(title, self._chosen, text)

    def choose(self, meaning: str) -> None:
        self._chosen = meaning

    def on_ok(self) -> None:
        if self._chosen is None:
            super().on_ok()
        elif self._is_leaving:
            self.go_home()
        else:
            self._chosen = None

    def on_next(self) -> None:
        if self._chosen is None:
            super().on_next()
            return
        try:
            if self._is_leaving:
                leave_monster(self.store)
            else:
                take_monster(self.store, self._chosen)
        except OSError:
            pass  # the home screen asks for a master
        self.go_home()

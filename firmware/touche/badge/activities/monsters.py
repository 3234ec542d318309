"""A non-player character's wearer takes the next monster."""

from __future__ import annotations

from touche.badge.activities.menu import Menu
from touche.orders.executor import Executor
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge


class Monsters(Menu):
    title = "menu.monsters"

    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._names = [each["name"] for each in self.store.read_identity()["monsters"] or ()]
        worn = self.store.identity["name"]
        if worn in self._names:
            self.selected = (self._names.index(worn) + 1) % len(self._names)

    def rows(self) -> list[Row]:
        return [(None, name, None, name) for name in self._names]

    def hint(self, meaning: str) -> str | None:
        return say("monsters.hint")

    def choose(self, meaning: str) -> None:
        try:
            Executor(self.store).take_monster(meaning)
        except OSError:
            pass  # the home screen asks for a master
        self.go_home()

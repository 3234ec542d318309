"""A master's menu: what a master does for the whole game."""

from __future__ import annotations

from touche.badge.activities.menu import Tree
from touche.rules.phases import OVER, PHASES, PRACTICE
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.master.office import Office

_ROWS = (
    ("radio", "group"),
    ("duel", "witness"),
    ("light", "day"),
    ("flag", "phase"),
    ("master", "lock"),
    ("dice", "dice"),
)


class MasterMenu(Tree):
    title = "menu.title"

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge)
        self._office = office

    def rows(self) -> list[Row]:
        if not self.path:
            return [(icon, say("menu." + name), None, name) for icon, name in _ROWS]
        if self.path == ("day",):
            return [("light", say("order.day", self.store.ranks().get("day", 1) + 1), None, "yes")]
        if self.path == ("phase",):
            # Leaving practice clears every wound, so only the laptop may begin it.
            others = [each for each in PHASES if each not in (PRACTICE, self.store.phase())]
            return [(None, say("phase." + each), None, each) for each in others]
        return [("flag", say("phase." + self.path[1]), None, "yes")]

    def heading(self) -> str:
        return say("menu." + self.path[0]) if self.path else super().heading()

    def hint(self, meaning: str) -> str | None:
        return say("master.for_all") if meaning == "yes" else None

    def choose(self, meaning: str) -> None:
        self._office.keep_open()
        if meaning == "witness":
            from touche.badge.activities.witness import WhomToWitness

            self.go(WhomToWitness(self.badge))
        elif meaning == "group":
            from touche.badge.activities.master_group import GroupOrders

            self.go(GroupOrders(self.badge, self._office))
        elif meaning == "dice":
            from touche.badge.activities.dice import Dice

            self.go(Dice(self.badge))
        elif meaning == "lock":
            self._office.lock()
            self.go_home()
        elif meaning == "yes":
            value = [self.path[1], self.store.now] if self.path[1:] else None
            self._office.broadcast(self.path[0], value)
            self.go_home()
        else:
            ends_practice = self.path and self.store.phase() == PRACTICE
            self.enter(meaning, bool(ends_practice) or meaning in ("day", OVER))

"""What a master can do to the character that they have just read. Each takes a second press."""

from __future__ import annotations

from touche.badge.activities._tree import Tree
from touche.orders.limits import strongest
from touche.rules.character import DYING, HEALTHY, WORST_WOUND
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities._menu import Row
    from touche.badge.badge import Badge
    from touche.rules.requests import Values

_ICONS = {
    "heal": "heal",
    "wound": "wounded",
    "kill": "skull",
    "revive": "heart",
    "fights": "history",
    "strength": "sword",
    "refill": "star",
    "clear": "settings",
}


class MasterOrders(Tree):
    def __init__(self, badge: Badge, person: Values) -> None:
        super().__init__(badge)
        self._person = person
        self._health = person["card"]["condition"]["values"]
        self._strongest = strongest(badge.life)

    def rows(self) -> list[Row]:
        kind = self.path[0] if self.path else None
        self.title = "do." + (kind or "title")
        if kind is None:
            return [(_ICONS[each], say("do." + each), None, each) for each in self._kinds()]
        if kind in ("heal", "wound"):
            most = -self._health["state"] if kind == "heal" else WORST_WOUND
            return [(None, say("order." + kind, n), None, (n,)) for n in range(1, most + 1)]
        if kind == "revive":
            states = range(HEALTHY, DYING - 1, -1)
            return [(None, say("state.%d" % -state), None, (state,)) for state in states]
        if kind == "strength":
            return [(None, str(n), None, (n,)) for n in range(1, self._strongest + 1)]
        return [(_ICONS[kind], say("master.confirm"), None, (None,))]

    def hint(self, meaning: Any) -> str | None:
        return str(self._person["alias"])

    def choose(self, meaning: Any) -> None:
        person = self._person
        self.badge.office.keep_open()
        if meaning == "fights":
            self.badge.go("master_fights", person)
        elif self.path:
            order = (person["card"], self.path[0], meaning[0])
            self.badge.go("master_call", person["card"]["number"], person["alias"], order)
        else:
            self.enter(meaning)

    def leave(self) -> None:
        self.badge.go("master_person", self._person)

    def _kinds(self) -> list[str]:
        kinds = ["heal"] * (self._health["state"] < HEALTHY) + ["wound", "kill"]
        kinds = ["revive"] if self._health["dead"] else kinds
        kinds += ["fights"] * bool(self._person["fights"]) + ["strength", "refill"]
        return kinds + ["clear"] * self._person["card"]["trouble"]


ACTIVITY = MasterOrders

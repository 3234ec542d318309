"""A character's last fights, and a master's ruling on one: void, as recorded, or given wounds."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities._tree import Tree
from touche.office.issuing import ruling_on
from touche.rules.character import WORST_WOUND
from touche.rules.requests import FIGHTERS, other
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities._menu import Row
    from touche.badge.badge import Badge
    from touche.rules.requests import Values


class MasterFights(Tree):
    """The path is the fight, the kind of ruling, and for given wounds each side's."""

    def __init__(self, badge: Badge, person: Values) -> None:
        super().__init__(badge)
        self._person = person

    def rows(self) -> list[Row]:
        path = self.path
        self.title = "do.wound" if self._is_asking_wounds() else "do.fights"
        if not path:
            return [(_icon(each), _opponent(each), None, each) for each in self._person["fights"]]
        if len(path) == 1:
            kinds = ["void"] + ["uphold"] * bool(path[0]["result"]) + ["wounds"]
            return [(None, say("ruling." + kind), None, kind) for kind in kinds]
        if self._is_asking_wounds():
            wounds = range(WORST_WOUND + 1)
            return [
                (None, say("effect.wound" if n else "effect.none", n), None, (n,)) for n in wounds
            ]
        return [("master", say("master.confirm"), None, "yes")]

    def hint(self, meaning: Any) -> str | None:
        path = self.path
        if self._is_asking_wounds():
            return str(self._person["alias"]) if len(path) == 2 else _opponent(path[0])
        return say("ruling." + path[1]) if path[1:] else _summary(path[0] if path else meaning)

    def choose(self, meaning: Any) -> None:
        self.badge.office.keep_open()
        if meaning != "yes":
            self.enter(meaning)
            return
        card, fight = self._person["card"], self.path[0]
        ruling = ruling_on(self.badge.life, card["number"], fight, *self._verdict())
        order = (card, "ruling", ruling)
        self.badge.go("master_call", card["number"], self._person["alias"], order)

    def leave(self) -> None:
        self.badge.go("master_orders", self._person)

    def _is_asking_wounds(self) -> bool:
        return self.path[1:2] == ("wounds",) and len(self.path) < 4

    def _verdict(self) -> tuple[str | None, Values | None]:
        """The winner, and each side's changes."""
        fight, kind = self.path[:2]
        if kind == "void":
            return None, None
        if kind == "uphold":
            result = fight["result"]
            return result["winner"], {side: result[side]["changes"] for side in FIGHTERS}
        side, (own,), (theirs,) = fight["side"], self.path[2], self.path[3]
        winner = None if own == theirs else side if own < theirs else other(side)
        wounds = ((side, own), (other(side), theirs))
        return winner, {whose: [["wound", wound]] * bool(wound) for whose, wound in wounds}


def _opponent(fight: Values) -> str:
    return wording.alias_of(fight["alias"], fight["peer"])


def _icon(fight: Values) -> str:
    result = fight["result"]
    if fight["rank"] or not result:
        return "master" if result else "wait"
    return (
        "draw" if not result["winner"] else "win" if result["winner"] == fight["side"] else "lose"
    )


def _summary(fight: Values) -> str:
    result, side = fight["result"], fight["side"]
    if fight["rank"] or not result:
        return say("ruling.made" if result else "home.unsettled")
    if result["ending"] == "disputed":
        return say("end.disputed")
    return say("ruling.recorded", result[side]["wound"], result[other(side)]["wound"])


ACTIVITY = MasterFights

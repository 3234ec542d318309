"""The orders and rulings that a master gives to a character. Each takes a second press."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.menu import Tree
from touche.orders.order import strongest
from touche.rules.character import DEFAULT_STRENGTH, DYING, HEALTHY, WORST_WOUND
from touche.rules.outcome import share_of
from touche.rules.requests import FIGHTERS, other
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from touche.badge.activities.master_person import Person
    from touche.badge.activities.menu import Row
    from touche.badge.activity import Activity
    from touche.badge.badge import Badge
    from touche.badge.own.corrections import Corrections
    from touche.orders.service import FightSummary
    from touche.rules.character import Change

    Ordering: TypeAlias = Callable[[str, object], Activity]  # gives a kind of order its argument
    Opening: TypeAlias = Callable[[], Activity]  # of the character's page again

_MOST_LISTED = 20  # of strength; the console gives more
_GRAVE = ("kill", "refill", "clear")  # no order takes these back exactly
_ICONS = {
    "heal": "heal",
    "wound": "wounded",
    "kill": "skull",
    "revive": "heart",
    "fights": "history",
    "strength": "sword",
    "refill": "star",
    "clear": "settings",
    "hits": "heart",
    "gain": "bag",
    "lose": "bag",
    "condition": "drop",
    "lift": "drop",
    "counter": "star",
}


class Orders(Tree):
    """The path is the order's kind. The meaning of a last row is its argument, in a tuple.

    Under a game's own rules `Corrections` adds kinds, whose last rows mean a change.
    """

    def __init__(self, badge: Badge, person: Person, ordering: Ordering, page: Opening) -> None:
        super().__init__(badge)
        self._person = person
        self._ordering = ordering
        self._page = page
        self._own: Corrections | None = None
        if person.character.own:
            from touche.badge.own.corrections import Corrections

            self._own = Corrections(person.character)

    def rows(self) -> list[Row]:
        kind = self.path[0] if self.path else None
        self.title = "do." + (kind or "title")
        if kind is None:
            return [(_ICONS[each], say("do." + each), None, each) for each in self._kinds()]
        if self._own and (rows := self._own.rows(*self.path)):
            return rows
        if kind in ("heal", "wound"):
            most = -self._person.character.value("state") if kind == "heal" else WORST_WOUND
            return [(None, say("order." + kind, n), None, (n,)) for n in range(1, most + 1)]
        if kind == "revive":
            states = range(HEALTHY, DYING - 1, -1)
            return [(None, say("state.%d" % -state), None, (state,)) for state in states]
        if kind == "strength":
            most = min(strongest(self.store.rulebook), _MOST_LISTED)
            return [(None, str(n), None, (n,)) for n in range(1, most + 1)]
        return [(_ICONS[kind], say("master.confirm"), None, (None,))]

    def heading(self) -> str:
        return str(self.path[1]) if self.path[1:] else super().heading()  # a counter's name

    def hint(self, meaning: Any) -> str | None:
        return self._person.alias

    def choose(self, meaning: Any) -> None:
        self._person.office.keep_open()
        if meaning == "fights":
            self.go(Rulings(self.badge, self._person, self._ordering, self._page))
        elif isinstance(meaning, list):
            self.go(self._ordering("changes", [meaning]))
        elif isinstance(meaning, tuple):
            self.go(self._ordering(self.path[0], meaning[0]))
        else:
            self.enter(meaning, meaning in _GRAVE)
            if meaning == "strength":  # so that a press too many changes nothing
                strength = self._person.character.value(meaning, DEFAULT_STRENGTH)
                self.selected = min(strength - 1, len(self.rows()))

    def leave(self) -> None:
        self.go(self._page())

    def _kinds(self) -> list[str]:
        person, character = self._person, self._person.character
        is_hurt = character.value("state") < HEALTHY
        is_hurt = is_hurt or character.value("hits", 0) < character.value("most_hits", 0)
        kinds = ["heal"] * is_hurt + ["wound", "kill"]
        kinds = ["revive"] if character.value("dead") else kinds
        kinds += self._own.kinds() if self._own else []
        kinds += ["fights"] * bool(person.dossier["fights"]) + ["strength", "refill"]
        return kinds + ["clear"] * person.status["trouble"]


class Rulings(Tree):
    """The path is the fight, the kind of ruling, and for given wounds each side's."""

    def __init__(self, badge: Badge, person: Person, ordering: Ordering, page: Opening) -> None:
        super().__init__(badge)
        self._person = person
        self._ordering = ordering
        self._page = page

    def rows(self) -> list[Row]:
        path = self.path
        self.title = "ruling." + path[1] if path[1:] else "do.fights"
        if not path:
            fights = self._person.dossier["fights"]
            return [(_icon(each), _opponent(each), None, each) for each in fights]
        if len(path) == 1:
            kinds = ["void"] + ["uphold"] * bool(path[0]["result"]) + ["wounds"]
            return [(None, say("ruling." + kind), None, kind) for kind in kinds]
        if self._is_asking_wounds():
            wounds = range(WORST_WOUND + 1)
            return [
                (None, say("effect.wound" if n else "effect.none", n), None, (n,)) for n in wounds
            ]
        return [("master", say("master.confirm"), None, "yes")]

    def heading(self) -> str:
        return _opponent(self.path[0]) if len(self.path) == 1 else super().heading()

    def hint(self, meaning: Any) -> str | None:
        path = self.path
        if self._is_asking_wounds():
            return self._person.alias if len(path) == 2 else _opponent(path[0])
        return _opponent(path[0]) if path[1:] else _summary(path[0] if path else meaning)

    def choose(self, meaning: Any) -> None:
        person = self._person
        person.office.keep_open()
        if meaning == "yes":
            ruling = person.office.ruling_on(
                person.status["number"], self.path[0], *self._verdict()
            )
            self.go(self._ordering("ruling", ruling))
        else:
            self.enter(meaning, meaning in ("void", "uphold") or len(self.path) == 3)

    def leave(self) -> None:
        self.go(Orders(self.badge, self._person, self._ordering, self._page))

    def _is_asking_wounds(self) -> bool:
        return self.path[1:2] == ("wounds",) and len(self.path) < 4

    def _verdict(self) -> tuple[str | None, dict[str, list[Change]] | None]:
        """The winner, and each side's changes."""
        fight, kind = self.path[:2]
        if kind == "void":
            return None, None
        if kind == "uphold":
            result = fight["result"]
            return result["winner"], {side: share_of(result, side)["changes"] for side in FIGHTERS}
        side, (own,), (theirs,) = fight["side"], self.path[2], self.path[3]
        winner = None if own == theirs else side if own < theirs else other(side)
        wounds = ((side, own), (other(side), theirs))
        return winner, {whose: [["wound", wound]] * bool(wound) for whose, wound in wounds}


def _opponent(fight: FightSummary) -> str:
    return wording.alias_of(fight["alias"], fight["peer"])


def _icon(fight: FightSummary) -> str:
    result = fight["result"]
    if fight["rank"] or not result:
        return "master" if result else "wait"
    if not result["winner"]:
        return "draw"
    return "win" if result["winner"] == fight["side"] else "lose"


def _summary(fight: FightSummary) -> str:
    result, side = fight["result"], fight["side"]
    if fight["rank"] or not result:
        return say("ruling.made" if result else "home.unsettled")
    if result["ending"] == "disputed":
        return say("end.disputed")
    own, theirs = share_of(result, side), share_of(result, other(side))
    return say("ruling.recorded", own["wound"], theirs["wound"])

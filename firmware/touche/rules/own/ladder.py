"""A game's own states and hit points: what wounds and healing do on them, in any system."""

from __future__ import annotations

from touche.rules.character import HEALTHY, LADDER
from touche.rules.fields import whole
from touche.rules.own.book import MOST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from touche.rules.character import Change
    from touche.rules.fields import Fields
    from touche.rules.requests import Values


MOST_STATES = 8


def is_ladder(value: Any) -> bool:
    states = isinstance(value, dict) and type(value.get("hits")) is bool and value.get("helpless")
    return isinstance(states, list) and 2 <= len(states) <= MOST_STATES


class Health:
    """One character's. `hits` and `most_hits` are 0 in a game that has none."""

    def __init__(self, lowest: int, adds_up: bool, state: int, hits: int, most_hits: int) -> None:
        self.state = state
        self.hits = hits
        self._most_hits = most_hits
        self._lowest = lowest
        self._adds_up = adds_up

    def wound(self, wound: int) -> None:
        if self.state == HEALTHY and self._most_hits:
            self.hits = max(0, self.hits - wound)
            self.state -= not self.hits  # however heavy the blow was
        else:
            state = self.state - wound if self._adds_up else min(self.state, -wound)
            self.state = max(self._lowest, state)

    def heal(self, amount: int) -> None:
        spare = self.state + amount
        if spare >= 0:
            self.hits = min(self._most_hits, max(1, self.hits) + spare)
        self.state = min(HEALTHY, spare)


class Ladder:
    """As much of it as a fight freezes in its settings."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._has_hits = settings[LADDER]["hits"]
        self._helpless = settings[LADDER]["helpless"]
        self._adds_up = settings["wounds_add_up"]
        self.lowest = 1 - len(self._helpless)

    def fields(self) -> Fields:
        """What any fighter has in such a game. `restraints` counts helpless conditions."""
        hits = whole(int(self._has_hits), 0, MOST * self._has_hits)
        return {
            "state": whole(HEALTHY, self.lowest, HEALTHY),
            "hits": hits,
            "most_hits": hits,
            "protection": whole(0, 0, MOST),
            "restraints": whole(0, 0, MOST),
        }

    def is_helpless(self, state: int) -> bool:
        return bool(self._helpless[-state])

    def health(self, state: int, hits: int, most_hits: int) -> Health:
        return Health(self.lowest, self._adds_up, state, hits, most_hits)

    def after(self, fighter: Mapping[str, Any], changes: Sequence[Change]) -> Values:
        """The fighter's state, and hits if the game has them."""
        health = self.health(fighter["state"], fighter["hits"], fighter["most_hits"])
        for change in changes:
            if change[0] == "wound":
                health.wound(change[1])
            elif change[0] == "heal":
                health.heal(change[1])
        return {"state": health.state} | ({"hits": health.hits} if self._has_hits else {})

"""How a character is, in a game's own words: its state, hits, prompt and conditions."""

from __future__ import annotations

from touche.rules.character import CONDITION_TIMER, HEALTHY, HEAVY
from touche.rules.own.book import CONDITION
from touche.ui.language import duration, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.own.book import OwnRules
    from touche.rules.own.character import OwnCharacter
    from touche.rules.requests import Values

_MOST_PIPS = 7  # as the longest ladder has
_MOST_IN_FULL = 99  # hits; more leave no room for the full amount


def state_name(own: OwnRules, state: int) -> str:
    return own.state(state)["name"] or say("state.%d" % -state)


def secrets_of(character: Any) -> list[tuple[str, int]]:
    """The numbers that show only while a button is held."""
    rows = [(say("sheet.strength"), character.value("strength"))]
    rows += sorted(character.attributes().items())
    return rows + [(say("sheet.protection"), character.value("protection"))]


def patient_rows(own: OwnRules, patient: Values) -> list[tuple[str, str]]:
    """What a medic finds, before timers and injuries."""
    if patient["dead"]:
        return [(say("state.dead"), "")]
    rows = [(state_name(own, max(patient["state"], own.game()["lowest"])), "")]
    if patient["hits"]:
        rows.append((say("sheet.hits"), "%d/%d" % (patient["hits"], patient["most_hits"])))
    names = own.names(CONDITION)
    return rows + [(name, "") for bit, name in enumerate(names) if patient["ailments"] >> bit & 1]


class Standing:
    def __init__(self, character: OwnCharacter) -> None:
        self.health = character.health()
        self.conditions = [] if self.health["dead"] else character.conditions()
        self._character = character
        self._own = own = character.own
        self._state = own.state(self.health["state"])
        self._bonds = [name for name in self.conditions if own.get(CONDITION, name)["helpless"]]

    def word(self) -> str:
        """Whatever keeps them from acting comes first."""
        health = self.health
        if health["dead"] or health["stunned"]:
            return say("state.dead" if health["dead"] else "state.stunned")
        if self._bonds and not self._state["helpless"]:
            return self._bonds[0]
        return state_name(self._own, health["state"])

    def hits(self) -> str:
        """Nothing where they do not count."""
        health = self.health
        hits, most = health["hits"], health["most_hits"]
        if health["dead"] or not hits:
            return ""
        return "%d/%d" % (hits, most) if most <= _MOST_IN_FULL else str(hits)

    def prompts(self) -> list[str]:
        """What to act out, the most pressing first."""
        names = self._bonds + [name for name in self.conditions if name not in self._bonds]
        prompts = [self._own.get(CONDITION, name)["prompt"] for name in names]
        prompts.insert(0 if self._state["helpless"] else len(self._bonds), self._state["prompt"])
        return [] if self.health["dead"] else [prompt for prompt in prompts if prompt]

    def time_left(self, condition: str) -> str:
        seconds = self._character.seconds_left(CONDITION_TIMER + condition)
        return duration(seconds) if seconds else ""

    def look(self) -> Values:
        """What the screens draw. Its `state` is that of the usual five which is as grave."""
        health, steps = self.health, -self._own.game()["lowest"]
        state, left = health["state"], steps + health["state"]
        if health["most_hits"]:
            steps = min(health["most_hits"], _MOST_PIPS)
            left = -(-health["hits"] * steps // health["most_hits"])
        grade = HEAVY if health["down"] else max(HEAVY + 1, state)
        if grade == HEALTHY and health["hits"] < health["most_hits"]:
            grade -= 1
        own = self.word(), left, steps
        return {"state": grade, "dead": health["dead"], "stunned": health["stunned"], "own": own}

    def rows(self) -> list[tuple[str, str]]:
        """Its hits and conditions, for the screen `sheet`."""
        rows = [(say("sheet.hits"), self.hits())] if self.hits() else []
        return rows + [(name, self.time_left(name)) for name in self.conditions]

"""What outcomes, masters and time do to a character under a game's own rules."""

from __future__ import annotations

from touche.rules.character import (
    CONDITION_TIMER,
    HEALTHY,
    Draft,
    within,
)
from touche.rules.own.book import (
    CONDITION,
    COUNTER,
    DAY,
    DEAD,
    FIGHT,
    ITEM,
    MOST,
    OwnRules,
)
from touche.rules.own.ladder import Health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.character import Change
    from touche.rules.requests import Values

_STATE_TIMERS = ("heal", "wake", "worsen", "dying")


class OwnDraft(Draft):
    def __init__(self, character: Any, clock_synced: bool) -> None:
        """Of an `OwnCharacter`."""
        super().__init__(character, clock_synced)
        self._own: OwnRules = character.own
        self._game = character.own.game()
        self.lowest = self._game["lowest"]
        self._values["state"] = max(self.lowest, self._values["state"])

    def apply(self, changes: Sequence[Change], settings: Values, cause: str, peer: int) -> None:
        for change in changes:
            kind, detail = (change + [None])[:2]
            if kind in ("gain", "lose"):  # the dead can be robbed
                self._move_item(detail, 1 if kind == "gain" else -1)
            elif kind == "count":
                self._set_counter(detail, self._present(COUNTER, detail) + change[2])
            elif kind == "lift":
                self._present(CONDITION, detail)
                self._lift(detail)
            elif self._values["dead"]:
                continue
            elif kind == "condition":
                self._afflict(detail)
            elif kind in ("wound", "heal"):
                self._change_health(kind, detail, settings, cause)
            else:
                super().apply([change], settings, cause, peer)

    def correct(
        self, changes: Sequence[Change], settings: Values, cause: str = "master", peer: int = 0
    ) -> None:
        for change in changes:
            kind = change[0]
            if kind == "hits":
                most = self._view().value("most_hits")
                hurt = most - within(change[1], 1, most)
                self.apply([["heal", -self._values["state"]]], settings, cause, peer)
                self._values["hurt"] = hurt
            elif kind == "counter":
                self._present(COUNTER, change[1])
                self._set_counter(change[1], within(change[2], 0, MOST))
            elif kind in ("new_day", "refill"):
                for name in self._own.names(COUNTER):
                    if self._own.get(COUNTER, name)["refill"] == DAY:
                        self._note_change(name, 0)
            elif kind == "revive":
                within(change[1], self.lowest, HEALTHY)
                self._values.pop("hurt", None)
            if kind not in ("hits", "counter", "new_day"):
                super().correct([change], settings, cause, peer)

    def expire(self, settings: Values) -> bool:
        has_changed = False
        for deadline, name in sorted((timer[0], name) for name, timer in self._timers.items()):
            if deadline <= self._character.now and self._timers.get(name, (None,))[0] == deadline:
                del self._timers[name]
                has_changed = self._end(name, settings) or has_changed
        return has_changed

    def _end(self, timer: str, settings: Values) -> bool:
        if timer.startswith(CONDITION_TIMER):
            name = timer[len(CONDITION_TIMER) :]
            if condition := self._own.get(CONDITION, name):
                self._lift(name)
                if condition["ends"]:
                    from touche.rules.own.side import thrown

                    changes = thrown(self._view().working_out(condition["ends"]), bytes)  # no dice
                    self.apply(changes, settings, "condition", 0)
        elif timer == "respawn":
            for name in self._view().conditions():
                if self._own.get(CONDITION, name)["helpless"]:
                    self._lift(name)
            self.correct([["revive", HEALTHY]], settings)
        elif timer in _STATE_TIMERS:
            becomes = self._own.state(self._values["state"])["becomes"]
            if timer == "dying" or becomes == DEAD:
                self._die()
            else:
                self._climb_to(becomes, 1)
        else:
            return timer == "stun"
        return True

    def _view(self) -> Any:
        return self._character.as_of(self.condition, self._character.now)

    def _present(self, kind: str, name: str) -> int:
        if not self._own.get(kind, name):
            raise ValueError("the rules have no %r" % name)
        return int(self._view().count(kind, name))

    def _note_change(self, name: str, difference: int) -> None:
        changed = self._values.pop("changed", {}) | {name: difference}
        if not difference:
            del changed[name]
        if changed:
            self._values["changed"] = changed

    def _set(self, kind: str, name: str, count: int) -> None:
        self._note_change(name, count - self._view().full(kind, name))

    def _move_item(self, name: str, step: int) -> None:
        count = self._present(ITEM, name) + step
        if count < 0:
            raise ValueError("holds no %r" % name)
        self._set(ITEM, name, count)

    def _set_counter(self, name: str, count: int) -> None:
        if self._own.get(COUNTER, name)["refill"] != FIGHT:
            self._set(COUNTER, name, max(0, min(count, MOST)))

    def _afflict(self, name: str) -> None:
        self._present(CONDITION, name)
        condition, timer = self._own.get(CONDITION, name), CONDITION_TIMER + name
        self._set(CONDITION, name, 1)
        # A second dose of poison buys no time.
        if condition["minutes"] and not (condition["ends"] and timer in self._timers):
            self._start(timer, condition["minutes"] * 60)

    def _lift(self, name: str) -> None:
        self._set(CONDITION, name, 0)
        self._timers.pop(CONDITION_TIMER + name, None)

    def _change_health(self, kind: str, amount: int, settings: Values, cause: str) -> None:
        now = self._view().health()
        adds_up = settings["wounds_add_up"]
        health = Health(self.lowest, adds_up, now["state"], now["hits"], now["most_hits"])
        if kind == "wound":
            self._note_injury(cause, amount)
            health.wound(within(amount, 0, MOST))
        else:
            health.heal(within(amount, 0, MOST))
        self._climb_to(health.state, health.hits)

    def _climb_to(self, state: int, hits: int) -> None:
        """Up or down. A countdown to worse stands, unless the state gets better."""
        before, entry = self._values["state"], self._own.state(state)
        hurt = self._view().value("most_hits") - hits if state == HEALTHY else 0
        self._values["state"] = state
        self._values.pop("hurt", None)
        if hurt > 0:
            self._values["hurt"] = hurt
        elif state == HEALTHY:
            self.condition["injuries"] = []
        timer = entry["timer"]
        stands = (timer == "dying" and state <= before) or (timer == "worsen" and state == before)
        for name in _STATE_TIMERS:
            if not (stands and name == timer):
                self._timers.pop(name, None)
        if entry["minutes"] and (timer == "dying" or timer not in self._timers):
            self._start(timer, entry["minutes"] * 60)

    def _die(self) -> None:
        for timer in list(self._timers):
            if timer.startswith(CONDITION_TIMER):
                self._lift(timer[len(CONDITION_TIMER) :])
        super()._die()
        if self._game["respawn_minutes"]:
            self._start("respawn", self._game["respawn_minutes"] * 60)

"""A character in a game with its own attributes, counters, items, conditions or ladder.

Its condition holds differences from the sheet, so that a new sheet neither brings back what was
given away nor takes what was won: `changed` by name, and `hurt`, the hits that are lost.
"""

from __future__ import annotations

from touche.rules.character import (
    CONDITION_TIMER,
    DEFAULT_STRENGTH,
    HEALTHY,
    LADDER,
    STRONGEST,
    Character,
    Draft,
    within,
)
from touche.rules.own.book import (
    ABILITY,
    ATTRIBUTE,
    CONDITION,
    COUNTER,
    DAY,
    DEAD,
    FIGHT,
    ITEM,
    MOST,
    STATE,
    OwnRules,
)
from touche.rules.own.ladder import Health, Ladder
from touche.rules.runner import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from touche.rules.character import Change, Condition
    from touche.rules.requests import Roll, Values

_STATE_TIMERS = ("heal", "wake", "worsen", "dying")
_burden_cache: list[Any] = [(None, None)]


class OwnCharacter(Character):
    own: OwnRules

    def __init__(
        self,
        packed: Sequence[bytes],
        sheet: Values,
        condition: Condition,
        now: int,
        reserved: Sequence[str] = (),
    ) -> None:
        super().__init__(sheet, condition, now, reserved)
        self.own = OwnRules(packed)
        self._changed: dict[str, int] = condition["values"].get("changed", {})
        self._worked_out: Values | None = None

    def as_of(self, condition: Condition, now: int) -> OwnCharacter:
        return OwnCharacter(self.own.packed, self.sheet, condition, now)

    def draft(self, clock_synced: bool = True) -> OwnDraft:
        return OwnDraft(self, clock_synced)

    def value(self, name: str, default: Any = None) -> Any:
        """As a built-in system reads it."""
        if name == "strength":
            return max(1, min(self.number(ATTRIBUTE, name), STRONGEST))
        if name in ("state", "hits", "most_hits", "protection", "restraints"):
            return max(-MOST * (name == "state"), min(self.number(ATTRIBUTE, name), MOST))
        return super().value(name, default)

    def number(self, kind: str, name: str) -> int:
        """As a formula reads it. What unsettled fights have at stake is not there to spend."""
        if kind == ABILITY:
            return int(name in self.sheet["abilities"])
        if kind == COUNTER:
            return max(0, self.count(kind, name) - self._reserved.count(name))
        if kind != ATTRIBUTE:
            return 0 if name in self._reserved else self.count(kind, name)
        totals = self._totals()
        if name in totals:
            return int(totals[name])
        return int(self._written(ATTRIBUTE, name) + totals["adds"].get(name, 0))

    def count(self, kind: str, name: str) -> int:
        """Of a counter, an item or a condition."""
        count = max(0, self.full(kind, name) + self._changed.get(name, 0))
        return min(count, 1 if kind == CONDITION else MOST)

    def full(self, kind: str, name: str) -> int:
        """The same, by the sheet alone."""
        if kind == COUNTER:
            return self._written(kind, name)
        return int(self.sheet.get("items" if kind == ITEM else "conditions", []).count(name))

    def health(self) -> Values:
        health, totals = super().health(), self._totals()
        for name in ("state", "hits", "most_hits"):
            health[name] = totals[name]
        health["down"] = bool(totals["restraints"] or self.own.state(totals["state"])["helpless"])
        return health

    def attributes(self) -> dict[str, int]:
        return {name: self.number(ATTRIBUTE, name) for name in self.own.names(ATTRIBUTE)}

    def counters(self) -> dict[str, tuple[int, int]]:
        """What is left of each, and its full amount."""
        names = self.own.names(COUNTER)
        return {name: (self.count(COUNTER, name), self.full(COUNTER, name)) for name in names}

    def items(self) -> dict[str, int]:
        counts = [(name, self.count(ITEM, name)) for name in self.own.names(ITEM)]
        return {name: count for name, count in counts if count}

    def free_items(self) -> dict[str, int]:
        return {name: count for name, count in self.items().items() if name not in self._reserved}

    def conditions(self) -> list[str]:
        return [name for name in self.own.names(CONDITION) if self.count(CONDITION, name)]

    def using(self, item: str, random_bytes: Callable[[], bytes]) -> list[Change]:
        """What using it on oneself does."""
        return [["lose", item]] + self.changes_by(self.own.get(ITEM, item)["use"], random_bytes)

    def working_out(self, effect: bytes) -> Generator[Roll, Any, list[Change]]:
        """Asks for the effect's dice, and returns its changes."""
        from touche.rules.own.layout import Layout
        from touche.rules.own.side import changes_by

        # Only the changes are wanted, and they are the same on any ladder of this length.
        shape = {"hits": False, "helpless": self.own.names(STATE)}
        layout, ladder = Layout(effect), Ladder({LADDER: shape, "wounds_add_up": True})
        return changes_by(layout, "", layout.pack(self), ladder)

    def changes_by(self, effect: bytes, random_bytes: Callable[[], bytes]) -> list[Change]:
        steps, dice = self.working_out(effect), None
        try:
            while True:
                roll = steps.send(dice)
                dice = throw(random_bytes, roll.low, roll.high, roll.count)
        except StopIteration as end:
            return list(end.value)

    def _written(self, kind: str, name: str) -> int:
        value = super().value(name)
        return int(self.own.get(kind, name)["default"] if value is None else value)

    def _totals(self) -> Values:
        """The built-in numbers, with the `adds` of all that it holds."""
        if self._worked_out is None:
            adds, restraints, game = self._burden()
            values = self.condition["values"]
            totals: Values = {"adds": adds, "restraints": restraints}
            for name, default in (("strength", DEFAULT_STRENGTH), ("protection", 0), ("hits", 1)):
                totals[name] = values.get(name, self.sheet.get(name, default)) + adds.get(name, 0)
            state = totals["state"] = max(
                game["lowest"], values["state"]
            )  # it may have been longer
            most = totals["most_hits"] = max(1, totals["hits"]) if game["hits"] else 0
            totals["hits"] = max(1, most - values.get("hurt", 0)) if most and not state else 0
            self._worked_out = totals
        return self._worked_out

    def _burden(self) -> tuple[dict[str, int], int, Values]:
        """Its `adds`, how many helpless conditions it has, and the game's entry.

        Every picture asks, and decoding all that a character holds takes longer than a picture.
        """
        items, conditions = self.sheet.get("items", []), self.sheet.get("conditions", [])
        holding = (self.own.packed, items, conditions, self._changed)
        known, burden = _burden_cache[0]
        if known != holding:
            adds: dict[str, int] = {}
            restraints = 0
            for kind, written in ((ITEM, items), (CONDITION, conditions)):
                for name in set(written) | set(self._changed):
                    if entry := self.count(kind, name) and self.own.get(kind, name):
                        restraints += entry.get("helpless", 0)
                        for target, amount in entry["adds"].items():
                            adds[target] = adds.get(target, 0) + amount
            burden = adds, restraints, self.own.game()
            _burden_cache[0] = holding, burden
        return burden


class OwnDraft(Draft):
    _character: OwnCharacter

    def __init__(self, character: OwnCharacter, clock_synced: bool) -> None:
        super().__init__(character, clock_synced)
        self._own = character.own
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
                    changes = self._view().changes_by(condition["ends"], bytes)  # it has no dice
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

    def _view(self) -> OwnCharacter:
        return self._character.as_of(self.condition, self._character.now)

    def _present(self, kind: str, name: str) -> int:
        if not self._own.get(kind, name):
            raise ValueError("the rules have no %r" % name)
        return self._view().count(kind, name)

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

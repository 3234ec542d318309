"""Takes a character from one phase into the next. It is loaded only when one is near."""

from __future__ import annotations

from touche.rules.phases import PAUSED, PRACTICE, TRUCE, enter_phase, planned_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Change
    from touche.store.character import CharacterStore, Fights
    from touche.store.records import Entry, State

_NIGHTS = (PAUSED, TRUCE)


class Schedule:
    def __init__(self, store: CharacterStore) -> None:
        self._store = store

    def entering(self, phase: str) -> tuple[list[Change], State, Fights]:
        """What that phase would do now: to the character, to the state, and to open fights."""
        store = self._store
        before, was_paused = store.phase(), store.state.get("paused")
        effect, paused = enter_phase(before, was_paused, phase, store.now)
        changes: State = {"phase": phase}
        if (paused, was_paused) != (None, None):
            changes["paused"] = paused
        ids, closed = [record["id"] for record in store.fights.all()], {}
        if before == PRACTICE != phase:
            changes["before_practice"] = None
            closed = {each: None for each in ids if not store.outlasts_practice(each)}
        elif before != PRACTICE == phase:
            changes["before_practice"] = ids
        return effect, changes, closed

    def begin_planned_phase(self) -> None:
        """Raises `OSError`."""
        store, planned = self._store, self._store.state["planned"]
        assert planned
        begins, phase = planned
        draft, (effect, changes, closed) = store.draft(), self.entering(phase)
        draft.correct(effect, store.health)
        changes["condition"], changes["planned"] = draft.condition, self._after(begins, phase)
        entry: Entry = {"event": "phase", "value": phase, "effect": effect}
        entry["at"] = store.character().now
        store.commit_effect(changes, entry, closed)

    def walk_to(self, clock: int, is_noteworthy: bool) -> None:
        """Through each planned phase at its own time, as if the badge had been on.

        Raises `OSError`, with the clock at the phase that could not be stored.
        """
        store = self._store
        while (left := store.next_phase_in()) is not None and store.now + left <= clock:
            if store.phase() == PRACTICE and store.fights.all():
                return  # one may be under way, so housekeeping must choose the moment
            store.leap(left, {"event": "clock", "partial": True} if is_noteworthy else None)
            self.begin_planned_phase()

    def night_within(self, seconds: int) -> int:
        """What is left of a planned pause or truce, if that has begun or begins so soon."""
        store = self._store
        begins, phase, ends = store.now, store.phase(), store.state.get("planned")
        if ends and phase not in _NIGHTS and ends[0] <= begins + seconds:
            begins, phase = ends
            ends = self._after(begins, phase)
        return max(0, ends[0] - begins) if ends and phase in _NIGHTS else 0

    def _after(self, begins: int, phase: str) -> list[Any] | None:
        _, plans = self._store.state.get("schedule", (0, ()))
        return planned_after(plans, begins, phase)

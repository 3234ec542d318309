"""Works a character's condition out again under a ruling, for the badge and the audit alike.

Wounds and healing do not commute, so a ruling on a fight that has had its effect cannot be applied
as a further change. The past is played again from just before that fight. Nothing here does I/O.
"""

from __future__ import annotations

from touche.orders.order import ruling_in
from touche.rules.outcome import share_of
from touche.rules.phases import PRACTICE
from touche.rules.requests import A, B
from touche.rules.rulebook import character_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from touche.orders.order import Ruling
    from touche.rules.character import Change, Character, Condition
    from touche.rules.requests import Values
    from touche.store.records import Entry


class Step:
    """What one effect does to a character."""

    def __init__(
        self, changes: Sequence[Change] = (), cause: str = "master", peer: int = 0
    ) -> None:
        self.changes = changes
        self.cause = cause  # a system, for the medic
        self.peer = peer

    @staticmethod
    def of_outcome(entry: Entry) -> Step:
        about = entry["about"]
        changes = share_of(entry["result"], about["side"])["changes"]
        step = Step(changes, about["system"], about["peer"])
        return step.outlasting() if outlasts_practice(entry) else step

    @staticmethod
    def of_ruling(ruling: Ruling, number: int) -> Step:
        """For the badge with that number."""
        side, peer = (A, ruling["b"]) if ruling["a"] == number else (B, ruling["a"])
        return Step(ruling["changes"][side] if ruling["changes"] else [], ruling["system"], peer)

    def outlasting(self) -> Step:
        """The same, to the condition that a practice has kept as well."""
        return Step(list(self.changes) + [["kept", self.changes]], self.cause, self.peer)

    def applied_to(self, character: Character, health: Values, synced: bool = True) -> Condition:
        """Raises `ValueError`."""
        draft = character.draft(synced)
        draft.correct(self.changes, health, self.cause, self.peer)
        return draft.condition


def unmasking(phase: str) -> Step:
    """A monster's wearer returns to their own character."""
    return Step([["unshelve"], ["keep"]] if phase == PRACTICE else [["unshelve"]])


def fight_settled_by(entry: Entry) -> bytes | None:
    """The fight whose first effect on its badge is this entry."""
    ruling = None if "again" in entry else ruling_in(entry)
    return entry["fight"] if "result" in entry else ruling["fight"] if ruling else None


def outlasts_practice(entry: Entry) -> bool:
    if "result" in entry:
        return "kept" in entry["about"]
    return any(change[0] == "kept" for change in entry.get("effect", ()))


def aged(
    condition: Condition, now: int, health: Values, synced: bool = True, sheet: Values | None = None
) -> Condition:
    """With every timer that had run out by then, each at its own moment.

    Only a game's own rules read the `sheet`.
    """
    while True:
        due = min([now + 1] + [deadline for deadline, _ in condition["timers"].values()])
        if due > now:
            return condition
        draft = character_under(health, sheet or {}, condition, due).draft(synced)
        draft.expire(health)
        condition = draft.condition


class Past:
    """A badge's latest effects, back to before every fight that one of them or `ruling` rules on.

    It keeps only a key for each, such as its offset: the entries would not fit in a badge's memory.
    """

    def __init__(self, number: int, ruling: Ruling, now: int) -> None:
        self._number = number
        self._fight = ruling["fight"]
        self._now = now
        self._rulings = {self._fight: ruling}  # the highest on each fight
        self._sought = {self._fight}
        self._keys: list[int] = []  # the latest first
        self._times = [now]

    def add(self, key: int, entry: Entry) -> None:
        """The effect before those that were added so far."""
        if ruling := ruling_in(entry):
            best = self._rulings.setdefault(ruling["fight"], ruling)
            if ruling["rank"] > best["rank"]:
                self._rulings[ruling["fight"]] = ruling
            self._sought.add(ruling["fight"])
        self._sought.discard(fight_settled_by(entry) or b"")
        # An outcome's clock runs on in a pause, and the character's time does not.
        at = entry["about"]["clock"] if "result" in entry else entry.get("at", self._now)
        self._keys.append(key)
        self._times.append(min(at, self._times[-1]))

    def holds_the_fight(self) -> bool:
        return self._fight not in self._sought

    def is_complete(self) -> bool:
        return not self._sought

    def replayed(
        self,
        condition: Condition,
        entry_of: Callable[[int], Entry],
        sheet: Values,
        health: Values,
        synced: bool = True,
    ) -> Condition:
        """From the `condition` before the earliest. Raises `ValueError`."""
        for index in range(len(self._keys), 0, -1):
            at, step = self._times[index], self._step(entry_of(self._keys[index - 1]))
            character = character_under(
                health, sheet, aged(condition, at, health, synced, sheet), at
            )
            condition = step.applied_to(character, health, synced)
        return aged(condition, self._now, health, synced, sheet)

    def _step(self, entry: Entry) -> Step:
        if ruling := self._rulings.get(fight_settled_by(entry) or b""):
            step = Step.of_ruling(ruling, self._number)
            return step.outlasting() if outlasts_practice(entry) else step
        return Step.of_outcome(entry) if "result" in entry else Step(entry.get("effect", []))

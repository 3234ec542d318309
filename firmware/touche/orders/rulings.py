"""A master's ruling on a fight.

Wounds and healing do not commute, so a ruling on a fight that has had its effect cannot be applied
as a further change. The condition is worked out again, from just before that fight.
"""

from __future__ import annotations

from touche.orders.sealing import ARGUMENT, CONSOLE_NUMBER, KIND, OFFICIAL
from touche.rules.character import Character, Draft
from touche.rules.requests import A, B, other
from touche.store.effect import handed_over
from touche.store.formats import Damaged
from touche.store.reading import entry_at
from touche.store.records import key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Values
    from touche.store.effect import Effect
    from touche.store.life import Life

PAPER = "paper"  # the system of a fight that was fought without badges
_FARTHEST_BACK = 300  # effects; reading more could take the chip longer than its watchdog allows


def rule(effect: Effect, ruling: Values) -> bool:
    """False if the condition cannot be worked out. Raises on a ruling of the wrong shape."""
    life = effect.life
    if life.identity["number"] not in (ruling[A], ruling[B]) or not ruling["rank"] > []:
        raise ValueError("a ruling on other badges' fight")
    head = life.get(key_of(ruling["fight"]))
    effect.state.update(handed_over(life, [head] if head else []))
    past = _Past(life, ruling)
    if not past.holds_it:
        # Only the laptop knows which fights are in the condition that such a spare began with.
        cannot_tell = life.get("partial") and effect.record["order"][OFFICIAL] != CONSOLE_NUMBER
        is_new = past.is_whole and not cannot_tell
        never_settled = is_new or ruling["system"] == PAPER or (head and not head["digest"])
        effect.change(*_share(life, ruling))
        return bool(never_settled)
    try:
        condition = past.replayed()
    except (ValueError, Damaged):
        return False
    if "stuns" in effect.condition["values"]:  # the wearer's own setting
        condition["values"]["stuns"] = effect.condition["values"]["stuns"]
    effect.condition, effect.record["again"] = condition, True
    return True


def ruling_in(record: Values) -> Values | None:
    is_ruling = "order" in record and record["order"][KIND] == "ruling" and "refused" not in record
    return record["order"][ARGUMENT] if is_ruling else None


def _share(life: Life, ruling: Values) -> tuple[Sequence[Any], str, int]:
    """This badge's changes, their cause, and the other badge."""
    side = A if ruling[A] == life.identity["number"] else B
    return (
        ruling["changes"][side] if ruling["changes"] else [],
        ruling["system"],
        ruling[other(side)],
    )


def _fight_settled_by(record: Values) -> bytes | None:
    """The fight whose first effect on this badge is this record."""
    ruling = None if "again" in record else ruling_in(record)
    return record["fight"] if "result" in record else ruling["fight"] if ruling else None


class _Past:
    """The latest effects, back to before every fight that one of them, or `ruling`, rules on."""

    def __init__(self, life: Life, ruling: Values) -> None:
        self._life = life
        self._rulings = {ruling["fight"]: ruling}
        self._steps: list[int] = []  # each effect's place and time, the latest first
        self._sought = {ruling["fight"]}
        self._base = life.get("last_result")  # the effect that the replay starts from
        try:
            self.is_whole = self._look_back()
        except Damaged:  # the journal no longer reaches back this far
            self.is_whole = False
        self.holds_it = ruling["fight"] not in self._sought

    def replayed(self) -> Any:
        life = self._life
        if self._sought or not self._base:
            raise ValueError("it lies too far back")
        condition = entry_at(life.journal.folder, self._base)[1]["condition"]
        while self._steps:
            at, record = self._steps.pop(), entry_at(life.journal.folder, self._steps.pop())[2]
            draft = self._draft_at(at, condition)
            changes, cause, peer = self._changes_in(record)
            draft.correct(changes, life.health, cause, peer)
            condition = draft.condition
        return self._draft_at(life.character().now, condition).condition

    def _look_back(self) -> bool:
        at = self._life.character().now
        for _ in range(_FARTHEST_BACK):
            if not (self._sought and self._base):
                return True
            record = entry_at(self._life.journal.folder, self._base)[2]
            # An outcome's clock runs on in a pause, and the character's time does not.
            at = min(at, record["about"]["clock"] if "result" in record else record.get("at", at))
            if ruling := ruling_in(record):
                best = self._rulings.setdefault(ruling["fight"], ruling)
                if ruling["rank"] > best["rank"]:
                    self._rulings[ruling["fight"]] = ruling
                self._sought.add(ruling["fight"])
            self._sought.discard(_fight_settled_by(record))
            self._steps += [self._base, at]
            self._base = record.get("earlier")
        return False

    def _changes_in(self, record: Values) -> tuple[Sequence[Any], str, int]:
        fight = _fight_settled_by(record)
        if fight in self._rulings:
            return _share(self._life, self._rulings[fight])
        if "result" in record:
            about = record["about"]
            return record["result"][about["side"]]["changes"], about["system"], about["peer"]
        return record.get("effect", []), "master", 0

    def _draft_at(self, now: int, condition: Any) -> Draft:
        """With every timer that had run out by then, each at its own moment."""
        life = self._life
        while True:
            due = min([now + 1] + [timer[0] for timer in condition["timers"].values()])
            draft = Draft(Character(life.identity["sheet"], condition, min(due, now)), life.sure)
            if due > now:
                return draft
            draft.expire(life.health)
            condition = draft.condition

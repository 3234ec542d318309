"""Orders that give back what a badge took from its character through nobody's play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from touche.rules.character import DYING
from touche.rules.phases import PRACTICE
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.meaning import NONSENSE
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.timeline import LEAST_JUMP_S, Skip, Timeline

if TYPE_CHECKING:
    from touche.rules.character import Change

JUMP = "jump"  # the cause of an order that revives
_CATCHING_UP = ("clock", "phase", "timer")  # the events of a clock that jumps
_CHECKPOINT_S = 600  # a badge that is on writes at least this often
_THIS = "number = ? AND volume = ?"


@dataclass(frozen=True)
class Repairs:
    _db: Database
    _setup: Setup
    _entries: Entries
    _journals: Journals
    _orders: Orders
    _broadcasts: Broadcasts

    def give(self) -> list[QueuedOrder]:
        """Each entry is examined once, as soon as all before it have come in."""
        given = []
        unexamined = "whole_to > examined AND ended IS NULL AND number < ?"
        for journal in self._journals.where(unexamined, FIRST_MASTER_BADGE):
            since = self._db.value(f"SELECT examined FROM volumes WHERE {_THIS}", *journal.key)
            query = f"UPDATE volumes SET examined = whole_to WHERE {_THIS}"
            self._db.execute(query, journal.key)
            new = f"{_THIS} AND has_condition AND serial > ? AND serial <= ?"
            for entry in self._entries.where(new, *journal.key, since, journal.whole_to):
                if _has_died(entry) or _was_reset(entry):
                    given += self._repair(journal, entry)
        return given

    def revive_after_skip(self) -> list[QueuedOrder]:
        """Looks again at the deaths that were examined before the skip was known."""
        given = []
        for journal in self._journals.where("ended IS NULL AND number < ?", FIRST_MASTER_BADGE):
            if journal.written and journal.written.condition.values["dead"]:
                for entry in self._entries.where(f"{_THIS} AND kind = 'event'", *journal.key):
                    given += self._repair(journal, entry) if _has_died(entry) else []
        return given

    def _repair(self, journal: Journal, entry: Entry) -> list[QueuedOrder]:
        now = self._journals.current(journal.number)
        if not (now and self._orders.are_taken_by(now)):
            return []
        if now.key != journal.key and now.parent_id != journal.id:
            return []
        entries = [e for e in self._entries.of_journal(*journal.key) if e.kind != "nonsense"]
        at = entries.index(entry)
        try:
            if _has_died(entry):
                changes = self._revival(journal, entries[: at + 1], entries[at + 1 :])
            else:
                changes = _before_practice(entries[:at])
        except NONSENSE:  # a player can write anything into their own journal
            return []
        cause = f"{JUMP if _has_died(entry) else PRACTICE}:{journal.id}:{entry.serial}"
        later = self._orders.where("number = ? AND kind = 'changes'", journal.number)
        # Another laptop may have given the same order.
        is_given = any(e.argument == changes and e.clock >= (entry.clock or 0) for e in later)
        if not changes or is_given or self._orders.was_caused(cause):
            return []
        return [self._orders.queue(now, "changes", changes, self._setup.usual_name, cause)]

    def _revival(self, journal: Journal, until: list[Entry], since: list[Entry]) -> list[Change]:
        """To dying, with the time that was left. Not if a master has decided otherwise since."""
        conditions = [each.changes["condition"] for each in since if "condition" in each.changes]
        if not all(each["values"]["dead"] for each in conditions):
            return []
        ordered = [each.order_kind for each in since]
        ordered += [each.kind for each in self._orders.waiting() if each.number == journal.number]
        if "kill" in ordered or "revive" in ordered:
            return []
        timeline = self._broadcasts.timeline()
        skips = [each for each in timeline.skips if (journal.made_at or 0) < each.until]
        left = max((_time_left(until, skip, timeline) for skip in skips), default=0)
        return [["revive", DYING], ["timer", "dying", left]] if left > 0 else []


def _event(entry: Entry) -> object:
    return entry.record.get("event") if entry.kind == "event" else None


def _has_died(entry: Entry) -> bool:
    """By the end of its countdown."""
    condition = entry.changes.get("condition")
    return bool(_event(entry) == "timer" and condition and condition["values"]["dead"])


def _was_reset(entry: Entry) -> bool:
    """The first release's firmware ends a practice by clearing everything."""
    effect = entry.record.get("effect") if entry.kind in ("order", "event") else None
    return "phase" in entry.changes and isinstance(effect, list) and ["reset"] in effect


def _time_left(entries: Sequence[Entry], skip: Skip, timeline: Timeline) -> int:
    """What the countdown would have shown at the last entry, its end, without that skip."""
    calm = list(entries)
    while _event(calm[-1]) in _CATCHING_UP:
        calm.pop()
    began, ended = calm[-1].clock or 0, entries[-1].clock or 0
    taken = sum(seconds for clock, seconds in _leaps(calm) if clock > skip.since + LEAST_JUMP_S)
    leapt = sum(seconds for _, seconds in _leaps(entries[len(calm) - 1 :]))
    skipped = min(skip.seconds - taken, ended - began, ended - skip.since)
    if not leapt or skipped <= LEAST_JUMP_S:
        return 0
    condition = next(e.changes["condition"] for e in reversed(calm) if "condition" in e.changes)
    deadline: int = condition["timers"]["dying"][0]
    return deadline - timeline.stood_since(began) - timeline.timer_seconds(began, ended - skipped)


def _leaps(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Where the clock landed, and how far it had come. Another badge's clock leaves no record."""
    for before, entry in pairwise(entries):
        elapsed = (entry.clock or 0) - (before.clock or 0)
        if _event(entry) == "clock":
            yield entry.clock or 0, int(entry.record["gap"])
        elif elapsed > _CHECKPOINT_S + LEAST_JUMP_S:
            yield entry.clock or 0, elapsed


def _before_practice(entries: Sequence[Entry]) -> list[Change]:
    """What turns a fresh condition into the one with which the latest practice was entered."""
    entered = None
    for entry in reversed(entries):
        if entry.changes.get("phase", PRACTICE) != PRACTICE:
            break
        if "phase" in entry.changes and "condition" in entry.changes:
            entered = entry
    if entered is None:
        return []
    return _as_changes(entered.changes["condition"], entered.clock or 0)


def _as_changes(condition: Values, now: int) -> list[Change]:
    """They add to whatever has happened since, and the first release's firmware knows them all."""
    values = dict(condition["values"])
    state, is_dead = values.pop("state"), values.pop("dead")
    changes: list[Change] = [["set", name, value] for name, value in values.items()]
    changes += [["use", name, count] for name, count in condition["used"].items()]
    changes += [["wound", -state]] * bool(state)
    changes += [
        ["timer", name, max(0, end - now)] for name, (end, _) in condition["timers"].items()
    ]
    return changes + [["die"]] * bool(is_dead)

"""Orders that give back what a badge took from its character through nobody's play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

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


class _Loss(NamedTuple):
    cause: str
    entry: Entry  # by which it is known, so that it is made good once
    changes: list[Change]  # that make it good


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
                if _has_died(entry) or _ends_practice(entry):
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
        try:
            loss = (self._wrong_death if _has_died(entry) else self._lost_in_practice)(
                journal, entry
            )
        except NONSENSE:  # a player can write anything into their own journal
            return []
        if loss is None or not loss.changes:
            return []
        cause = f"{loss.cause}:{loss.entry.journal_id}:{loss.entry.serial}"
        since = ("number = ? AND kind = 'changes' AND clock >= ?", now.number, loss.entry.clock)
        is_given_elsewhere = any(e.argument == loss.changes for e in self._orders.where(*since))
        if is_given_elsewhere or self._orders.was_caused(cause):
            return []
        return [self._orders.queue(now, "changes", loss.changes, self._setup.usual_name, cause)]

    def _wrong_death(self, journal: Journal, death: Entry) -> _Loss | None:
        """Not if a master has decided otherwise since."""
        since = self._read(journal, "serial > ?", death.serial)
        conditions = [each.changes["condition"] for each in since if "condition" in each.changes]
        ordered = [each.order_kind for each in since]
        ordered += [each.kind for each in self._orders.waiting() if each.number == journal.number]
        if {"kill", "revive"} & set(ordered) or not all(e["values"]["dead"] for e in conditions):
            return None
        timeline, until = (
            self._broadcasts.timeline(),
            self._read(journal, "serial <= ?", death.serial),
        )
        skips = [each for each in timeline.skips if (journal.made_at or 0) < each.until]
        left = max((_time_left(until, skip, timeline) for skip in skips), default=0)
        return _Loss(JUMP, death, [["revive", DYING], ["timer", "dying", left]] * (left > 0))

    def _lost_in_practice(self, journal: Journal, end: Entry) -> _Loss | None:
        """The first release's firmware keeps nothing through one, and so nor does its spare."""
        entries = self._read(journal, "has_condition AND serial < ?", end.serial)
        if not entries or "kept" in entries[-1].changes["condition"]:
            return None
        while journal.origin == "spare" and (old := self._journals.parent_of(journal)):
            entries[:0] = self._read(old, "has_condition AND serial <= ?", journal.parent_serial)
            journal = old
        began_in = self._broadcasts.timeline().phase_at(journal.made_at or 0)
        entered = _entry_into_practice(entries, began_in)
        if entered is None:
            return None
        return _Loss(
            PRACTICE, entered, _as_changes(entered.changes["condition"], entered.clock or 0)
        )

    def _read(self, journal: Journal, condition: str, serial: int | None) -> list[Entry]:
        sound = f"{_THIS} AND kind IS NOT 'nonsense' AND {condition}"
        return self._entries.where(sound, *journal.key, serial)


def _event(entry: Entry) -> object:
    return entry.record.get("event") if entry.kind == "event" else None


def _has_died(entry: Entry) -> bool:
    """By the end of its countdown."""
    condition = entry.changes.get("condition")
    return bool(_event(entry) == "timer" and condition and condition["values"]["dead"])


def _effect(entry: Entry) -> list[object]:
    effect = entry.record.get("effect") if entry.kind in ("order", "event") else None
    return effect if isinstance(effect, list) else []


def _ends_practice(entry: Entry) -> bool:
    return "phase" in entry.changes and (
        ["reset"] in _effect(entry) or ["restore"] in _effect(entry)
    )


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


def _entry_into_practice(entries: Sequence[Entry], phase: str) -> Entry | None:
    """Into the latest; None if the character began in it, or was started afresh in it."""
    entered: Entry | None = None
    phase = str(entries[0].changes.get("phase", phase))
    for entry in entries[1:]:
        before, phase = phase, entry.changes.get("phase", phase)
        if before != PRACTICE == phase:
            entered = entry
        elif phase != PRACTICE or ["reset"] in _effect(entry):
            entered = None
    return entered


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

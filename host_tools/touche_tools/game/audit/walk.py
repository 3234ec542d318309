"""Follows one volume entry by entry. It can be kept, and go on when more has been collected."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any

from touche.orders.history import Step
from touche.orders.order import Order, ruling_in
from touche.rules.rulebook import character_under
from touche.store.formats import HEADER
from touche.store.journal import SPAN
from touche.store.open_fights import key_of
from touche_tools.game.audit import conditions, deeds
from touche_tools.game.audit.absences import Absences
from touche_tools.game.audit.declaring import misdeclared
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.audit.findings import Finding, Kind
from touche_tools.game.audit.orders import Obeyed, obeyed_in
from touche_tools.game.audit.recomputing import overrides, recomputed
from touche_tools.game.audit.steps import Standing
from touche_tools.game.house_rules import Values

if TYPE_CHECKING:
    from touche.rules.character import Character, Condition
else:
    Condition = dict[str, Any]  # for the cache, whose form is built from these fields

_OVERDUE_SECONDS = 120
_LAST_ORDERS = ("retire", "wipe", "character")


@dataclass(frozen=True)
class Setting:
    """What a walk needs, and does not keep."""

    papers: Sequence[Values]  # all that the volume may have begun with
    healths: Sequence[Values]  # the health settings of every rulebook
    effects_up_to: Callable[[int], Sequence[Entry]]  # that serial


@dataclass
class Walk:
    count: int = 0
    serial: int = -1
    end: int = 0
    clock: int = 0
    condition: Condition | None = None  # None while a gap hides it
    changed_at: int = 0
    standing: Standing = field(default_factory=Standing)
    absences: Absences = field(default_factory=Absences)
    findings: list[Finding] = field(default_factory=list)
    gaps: list[Finding] = field(default_factory=list)
    obeyed: list[Obeyed] = field(default_factory=list)
    stakes: dict[str, list[str]] = field(default_factory=dict)  # of its open fights
    is_adrift: bool = False  # between a gap and the next whole state
    is_closed: bool = False  # no fight can follow

    def take(self, entry: Entry, setting: Setting) -> None:
        try:
            self._take(entry, setting)
        except (LookupError, TypeError, ValueError, AttributeError):
            self._find(Kind.UNREADABLE, entry, [], {})
            self.condition, self.is_adrift = None, True
        self.count, self.serial, self.end = self.count + 1, entry.serial, entry.end

    def _take(self, entry: Entry, setting: Setting) -> None:
        record, clock = entry.record, int(entry.changes["clock"])
        if entry.serial > self.serial + 1:
            facts = {
                "first": self.serial + 1,
                "last": entry.serial - 1,
                "closed_up": entry.offset == self.end,
            }
            self.gaps.append(Finding(Kind.GAP, [entry.number], clock, None, facts))
            self.condition, self.is_adrift, self.clock = None, True, clock
            self.standing.hold([*setting.papers, *self.standing.papers], monsters_too=True)
        elif not (self.count or self.clock):
            self.standing.believe(entry.changes)
            self.clock = clock
        if clock < self.clock:
            self._find(Kind.STATE, entry, [], {"differences": {"clock": [clock, self.clock]}})
        self.absences.take(entry, clock - self.clock, self.condition)
        if "order" in record:
            self.obeyed.append(obeyed_in(entry))
            self.is_closed = (
                "refused" not in record and Order(*record["order"]).kind in _LAST_ORDERS
            )
        now = clock if self.standing.paused is None else self.standing.paused
        sheets = self.standing.sheets
        step = self.standing.take(entry)
        if self.condition is not None and not self.is_adrift:
            self._check(entry, step, now, sheets, setting)
        elif entry.offset % SPAN == len(HEADER):  # a segment begins with the whole state
            self.standing.believe(entry.changes)
            self.is_adrift = False
        if entry.changes.get("condition", self.condition) != self.condition:
            self.condition, self.changed_at = entry.changes["condition"], clock
        self.clock = clock
        self._note_stakes(entry)

    def _note_stakes(self, entry: Entry) -> None:
        if entry.offset % SPAN == len(HEADER):
            self.stakes = {}
        for key, head in entry.changes.items():
            if key.startswith(key_of(b"")):
                self.stakes.pop(key, None)
                if head and head["stakes"]:
                    self.stakes[key] = [str(stake) for stake in head["stakes"]]

    def _check(
        self, entry: Entry, step: Step, now: int, sheets: list[Values], setting: Setting
    ) -> None:
        before, record = self.condition, entry.record
        assert before is not None
        stored = entry.changes.get("condition", before)
        if "kept" not in stored:  # the first release's firmware keeps nothing through a practice
            step = Step([e for e in step.changes if e != ["keep"]], step.cause, step.peer)
        if stored != before or step.changes or ruling_in(record):
            leeway = entry.changes["clock"] - self.clock if conditions.is_unsure(before) else 0
            expected = self._expected(entry, step, now, sheets, setting)
            found = (conditions.differences(stored, each, leeway) for each in expected)
            if differences := min(found, key=len, default={}):
                self._find(Kind.STATE, entry, [], {"differences": differences})
        elif self.standing.paused is None and self.clock > self.changed_at + _OVERDUE_SECONDS:
            for name, (deadline, _) in stored["timers"].items():
                if self.clock > deadline + _OVERDUE_SECONDS:
                    overdue = {f"timers.{name}": [deadline, None]}
                    self._find(Kind.STATE, entry, [], {"differences": overdue})
        if "start" in record:
            characters = self._fighters(entry, now, sheets, setting)
            peer, differences = misdeclared(entry, characters)
            if differences:
                self._find(Kind.SHEET, entry, [peer], {"differences": differences})

    def _fighters(
        self, entry: Entry, now: int, sheets: list[Values], setting: Setting
    ) -> Iterator[Character]:
        """The character as it may have entered the fight that this entry begins."""
        assert self.condition is not None
        reserved = [stake for stakes in self.stakes.values() for stake in stakes]
        for health, sheet in product(setting.healths, sheets):
            then = [entry.changes.get("condition", self.condition)]
            if "result" in entry.record:  # settled at once, so it has changed what is stored
                then = [it.condition for it in conditions.aged(sheet, self.condition, now, health)]
            yield from (character_under(health, sheet, each, now, reserved) for each in then)

    def _expected(
        self, entry: Entry, step: Step, now: int, sheets: list[Values], setting: Setting
    ) -> Iterator[Condition]:
        assert self.condition is not None
        effects = setting.effects_up_to(entry.serial - 1) if ruling_in(entry.record) else None
        is_anew = effects is not None and overrides(entry, effects)
        is_deed = entry.record.get("event") in deeds.DEEDS
        for health, sheet in product(setting.healths, sheets):
            try:
                if not is_anew:
                    for aged in conditions.aged(sheet, self.condition, now, health):
                        is_void = is_deed and not deeds.is_allowed(entry.record, aged)
                        yield aged.condition if is_void else step.applied_to(aged, health)
                elif condition := recomputed(entry, effects or (), sheet, health):
                    yield condition
            except ValueError:  # such as a swap of a card that this sheet lacks
                yield self.condition

    def _find(self, kind: Kind, entry: Entry, others: list[int], facts: Values) -> None:
        """The same fault again is only counted."""
        for known in self.findings:
            if known.kind == kind and known.facts.get("differences") == facts.get("differences"):
                known.facts["times"] += 1
                return
        fight: Any = entry.record.get("fight")
        clock = entry.changes.get("clock")
        self.findings.append(
            Finding(
                kind,
                [entry.number, *others],
                clock if type(clock) is int else self.clock,
                fight.hex() if isinstance(fight, bytes) else None,
                facts | {"serial": entry.serial, "times": 1},
            )
        )

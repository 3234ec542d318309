"""The condition that a ruling on a settled fight must leave, worked out from the journal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from touche.orders.rulings import ruling_in
from touche.orders.sealing import ARGUMENT
from touche.rules.character import Character, Draft
from touche_tools.game.audit.conditions import Step, applied
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.audit.steps import outcome_step, ruling_step
from touche_tools.game.house_rules import Values

if TYPE_CHECKING:
    from touche.rules.character import Condition


def overrides(ruled: Entry, effects: Sequence[Entry]) -> bool:
    """Whether this entry's ruling is on a fight that has had its effect."""
    fight = ruled.record["order"][ARGUMENT]["fight"]
    return "again" in ruled.record or any(_settled_by(each.record) == fight for each in effects)


def recomputed(
    ruled: Entry, earlier: Sequence[Entry], sheet: Values, health: Values
) -> Condition | None:
    """`earlier` are the badge's effects, oldest first. None if they do not reach far enough."""
    effects = [*earlier, replace(ruled, record=ruled.record | {"again": True})]
    rulings: dict[bytes, Values] = {}
    sought: set[bytes | None] = set()
    steps: list[tuple[Entry, int]] = []
    at: int = effects[-1].record["at"]
    for base in reversed(effects):
        if steps and not sought:
            break
        record = base.record
        told: int = record["about"]["clock"] if "result" in record else record.get("at", at)
        at = min(at, told)
        if ruling := ruling_in(record):
            best = rulings.setdefault(ruling["fight"], ruling)
            rulings[ruling["fight"]] = max(best, ruling, key=lambda each: each["rank"])
            sought.add(ruling["fight"])
        sought.discard(_settled_by(record))
        steps.append((base, at))
    else:
        return None
    condition: Condition = base.changes["condition"]
    for entry, at in reversed(steps):
        character = Character(sheet, _run_until(condition, at, health), at)
        condition = applied(_step(entry, rulings), character, health)
    return condition


def _settled_by(record: Values) -> bytes | None:
    """The fight whose first effect on this badge is this record."""
    ruling = None if "again" in record else ruling_in(record)
    return record["fight"] if "result" in record else ruling["fight"] if ruling else None


def _step(entry: Entry, rulings: dict[bytes, Values]) -> Step:
    fight = _settled_by(entry.record)
    if fight is not None and fight in rulings:
        return ruling_step(rulings[fight], entry.number)
    if "result" in entry.record:
        return outcome_step(entry.record)
    return Step(entry.record.get("effect", []))


def _run_until(condition: Condition, now: int, health: Values) -> Condition:
    while (due := min([now + 1, *(timer[0] for timer in condition["timers"].values())])) <= now:
        draft = Draft(Character({}, condition, due))
        draft.expire(health)
        condition = draft.condition
    return condition

"""The game's phases, and what passing from one to another does to a character."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.character import Change

PRACTICE, RUNNING, PAUSED, TRUCE, OVER = PHASES = ("practice", "running", "paused", "truce", "over")
TIMERS_STAND = (PAUSED, OVER)
MOST_PLANS = 8  # in a schedule


def planned_after(plans: Sequence[Sequence[Any]], clock: int, phase: str) -> list[Any] | None:
    """The [when, phase] to begin next, for a game that is in `phase` at `clock`.

    A plan is [when, phase, seconds between its repeats or 0]. Nothing repeats once it is over.
    """
    soonest: list[Any] | None = None
    for begins, planned, every in plans:
        if every and begins <= clock:
            begins += ((clock - begins) // every + 1) * every
        is_due = begins > clock and not (every and phase == OVER)
        if is_due and (soonest is None or begins < soonest[0]):
            soonest = [begins, planned]
    return soonest


def enter_phase(
    before: str, paused: int | None, phase: str, now: int
) -> tuple[list[Change], int | None]:
    """The changes to a character, and the game time at which its timers stand from then on.

    `paused` is that time as it was.
    """
    changes: list[Change] = []
    if (before == PRACTICE) != (phase == PRACTICE):
        changes.append(["keep" if phase == PRACTICE else "restore"])
    if phase in TIMERS_STAND:
        return changes, now if paused is None else paused
    if paused is not None:
        changes.append(["shift", now - paused])
    return changes, None

"""The game's phases, and what passing from one to another does to a character."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.character import Change

PRACTICE, RUNNING, PAUSED, TRUCE, OVER = PHASES = ("practice", "running", "paused", "truce", "over")
TIMERS_STAND = (PAUSED, OVER)


def enter_phase(
    before: str, paused: int | None, phase: str, now: int
) -> tuple[list[Change], int | None]:
    """The changes to a character, and the game time at which its timers stand from then on.

    `paused` is that time as it was.
    """
    changes: list[Change] = [["reset"]] if before == PRACTICE != phase else []
    if phase in TIMERS_STAND:
        return changes, now if paused is None else paused
    if paused is not None:
        changes.append(["shift", now - paused])
    return changes, None

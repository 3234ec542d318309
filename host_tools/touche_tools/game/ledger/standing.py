"""How a character stands now, as far as the laptop can tell."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, cast

from touche.rules.character import Character, fresh_condition
from touche.rules.phases import PRACTICE
from touche_tools.game.cast import Role
from touche_tools.game.charging import percent_at
from touche_tools.game.holdings import Holdings
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.timeline import Timeline

if TYPE_CHECKING:
    from touche.rules.character import Condition


@dataclass(frozen=True)
class Standing:
    role: Role
    journal: Journal | None  # the latest, even if it has ended
    state: int
    dead: bool
    strength: int
    timers: dict[str, int]  # seconds left
    uses_left: dict[str, int]
    projected: bool  # a timer has changed the state since the badge was heard
    heard: int | None
    stale: bool  # on a badge, and not heard lately
    pending: int  # orders
    condition: Condition = field(repr=False)
    character: Character = field(repr=False, compare=False)  # with the sheet that is worn
    is_dying: bool = False
    wearing: str | None = None  # the name on its badge, if that is another: a monster's
    marker: str | None = None
    battery_mv: int | None = None
    trouble: bool = False
    off_game: bool = False
    retired: bool = False

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings.of(self.character)

    @property
    def on_badge(self) -> bool:
        return bool(self.journal and not self.journal.ended)

    @property
    def battery_percent(self) -> int | None:
        """An estimate from the voltage."""
        return None if self.battery_mv is None else percent_at(self.battery_mv)


def condition_at(journal: Journal | None, timeline: Timeline, clock: int) -> Condition:
    """The last known condition, with its deadlines as a synced clock would have them at `clock`.

    A timer that has run out is still in it.
    """
    status, written = (journal.status, journal.written) if journal else (None, None)
    if journal and status and (written is None or status.serial >= written.serial):
        known, then = status.condition, status.clock
        lag = max(0, (journal.heard or 0) - status.clock)
        own_time = then if status.paused is None else status.paused
        was_in_practice = status.phase == PRACTICE
    elif written:
        known, then, lag = written.condition, written.clock, 0
        own_time = timeline.stood_since(then)
        was_in_practice = bool(known.kept) or bool(
            status and status.phase == PRACTICE and timeline.is_cleared(then, clock)
        )
    else:
        return fresh_condition()
    if was_in_practice and timeline.phase_at(clock) != PRACTICE and timeline.rank("phase"):
        # As it will be once it hears that the game has begun.
        own_time, kept = known.kept or (own_time, known.model_validate(fresh_condition()))
        known = kept.model_copy(update={"shelved": known.shelved})
        then, lag = max([then] + [each.until for each in timeline.past_practice(clock)]), 0
    condition = cast("Condition", known.model_dump(mode="json"))
    for name, (deadline, is_synced) in known.timers.items():
        # A timer that an unsynced clock started has not run while that clock lagged.
        since = then if is_synced else then + lag
        left = deadline - own_time - timeline.running_seconds(since, clock)
        condition["timers"][name] = [max(0, clock + left), True]
    return condition

"""Orders for everyone, and the game's phases that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from touche.rules.phases import PRACTICE, RUNNING, TIMERS_STAND
from touche_tools.game.house_rules import Values


@dataclass(frozen=True)
class Broadcast:
    kind: str
    rank: int
    name: str  # of the master
    value: Any


class Timeline:
    """All the broadcast orders that were ever made."""

    def __init__(self, made: Sequence[Broadcast] = ()) -> None:
        self.made = sorted(made, key=lambda broadcast: broadcast.rank)
        self.latest = {broadcast.kind: broadcast for broadcast in self.made}
        self.phases = [(0, RUNNING)]  # when each begins
        for broadcast in self.made:
            if broadcast.kind == "phase":
                phase, begins = broadcast.value[:2]
                begun = [each for each in self.phases if each[0] <= broadcast.rank]
                self.phases = [*begun, (begins, phase)]

    def rank(self, kind: str) -> int:
        return self.latest[kind].rank if kind in self.latest else 0

    def phase_at(self, clock: int) -> str:
        return [phase for begins, phase in self.phases if begins <= clock][-1]

    def planned_at(self, clock: int) -> tuple[int, str] | None:
        """A phase that has not yet begun, and when it will."""
        return self.phases[-1] if self.phases[-1][0] > clock else None

    def running_seconds(self, since: int, until: int) -> int:
        """How long timers ran between two clocks."""
        ends = [begins for begins, _ in self.phases[1:]] + [until]
        return sum(
            max(0, min(end, until) - max(begins, since))
            for (begins, phase), end in zip(self.phases, ends, strict=True)
            if phase not in TIMERS_STAND
        )

    def stood_since(self, clock: int) -> int:
        """When timers stopped, if they stand at `clock`; otherwise `clock`."""
        for begins, phase in reversed([each for each in self.phases if each[0] <= clock]):
            if phase not in TIMERS_STAND:
                break
            clock = begins
        return clock

    def end_of_practice(self, clock: int) -> int:
        """Fights before this time have left no wounds."""
        pairs = zip(self.phases, self.phases[1:], strict=False)
        ends = [ended for (_, phase), (ended, _) in pairs if phase == PRACTICE and ended <= clock]
        return max(ends, default=0)

    def as_state(self, clock: int) -> Values:
        """What a badge that is issued now holds of them."""
        state: Values = {}
        if self.latest:
            state["decrees"] = {
                kind: [broadcast.rank, broadcast.name, None if kind == "rules" else broadcast.value]
                for kind, broadcast in self.latest.items()
            }
        if "phase" in self.latest:
            state["phase"] = self.phase_at(clock)
        if self.phase_at(clock) in TIMERS_STAND:
            state["paused"] = clock
        if planned := self.planned_at(clock):
            state["planned"] = list(planned)
        return state

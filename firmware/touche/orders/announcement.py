"""What a `phase` broadcast says: a phase, when it begins, and the schedule from then on.

A master's badge announces a phase and the laptop makes the schedule, neither knowing of the other.
So each has a rank of its own, and a badge keeps the higher of each.
"""

from __future__ import annotations

from touche.codec.cbor import shaped
from touche.rules.phases import MOST_PLANS, PHASES, planned_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from touche.store.records import State

SCHEDULE = "schedule"  # among a status's ranks, unless its firmware knows no schedule
_SHORTEST_PERIOD = 3600


class Announcement:
    def __init__(self, rank: int, name: str, value: list[Any]) -> None:
        """Raises `ValueError`, or almost anything on a value of the wrong shape."""
        self.rank = rank
        self.name = name
        self.phase, self.begins = shaped(value[:2], str, int)
        self.meanwhile: str | None = value[2] if len(value) > 2 else None  # until it begins
        self.schedule_rank, self.plans = shaped(value[3:5] or [0, []], int, list)
        phases = [self.phase, self.meanwhile or self.phase]
        for plan in self.plans:
            _, phase, every = shaped(plan, int, str, int)
            phases.append(phase if not every or every >= _SHORTEST_PERIOD else None)
        if len(self.plans) > MOST_PLANS or any(each not in PHASES for each in phases):
            raise ValueError("no such phase, or no such schedule")

    @staticmethod
    def held_in(state: State) -> Announcement | None:
        """Until it begins, the badge's present phase goes on."""
        if "phase" not in state.get("decrees", {}):
            return None
        rank, name, value = state["decrees"]["phase"]
        return Announcement(rank, name, value[:2] + [state["phase"]] + state.get("schedule", []))

    def as_held(self) -> list[Any]:
        return [self.rank, self.name, [self.phase, self.begins]]

    def value(self) -> list[Any]:
        schedule = [self.schedule_rank, self.plans] if self.schedule_rank else []
        told = [self.phase, self.begins]
        return told + [self.meanwhile] + schedule if self.meanwhile or schedule else told

    def merged_with(self, older: Announcement | None) -> Announcement:
        if older is None:
            return self
        said = self if self.rank > older.rank else older
        planned = self if self.schedule_rank > older.schedule_rank else older
        value = [said.phase, said.begins, said.meanwhile, planned.schedule_rank, planned.plans]
        return Announcement(said.rank, said.name, value)

    def topped_up(self, now: int) -> Announcement:
        """The next phase to begin, or else the last that has, with no schedule.

        Each step along the schedule adds one to the rank, so whoever takes those steps comes to
        the same. Nobody has announced such a phase, so it has no name.
        """
        rank, begins, phase, meanwhile = self.rank, self.begins, self.phase, self.meanwhile
        while begins <= now and (following := planned_after(self.plans, begins, phase)):
            rank, meanwhile = rank + 1, phase
            begins, phase = following
        return Announcement(
            rank, self.name if rank == self.rank else "", [phase, begins, meanwhile]
        )

    def as_of(self, now: int, present: str) -> tuple[str, list[Any] | None]:
        """The phase of a badge that was in `present`, and the [when, phase] to begin next."""
        last = self.topped_up(now)
        if last.begins <= now:
            return last.phase, None
        return last.meanwhile or present, [last.begins, last.phase]

    def news_for(self, ranks: Mapping[str, int], now: int) -> Announcement | None:
        """What to tell a badge that holds those ranks, if anything."""
        told = self if SCHEDULE in ranks else self.topped_up(now)
        is_news = told.rank > ranks.get("phase", 0) or told.schedule_rank > ranks.get(SCHEDULE, 0)
        return told if is_news else None

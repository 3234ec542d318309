"""Orders for everyone, and the game's phases that follow from them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from touche.orders.announcement import Announcement
from touche.rules.phases import PHASES, PRACTICE, RUNNING, TIMERS_STAND, planned_after
from touche_tools.game.house_rules import Values

DAY_S = 86400
FURTHEST_S = 30 * DAY_S  # that a phase can be planned ahead
LEAST_JUMP_S = 300  # clocks that differ by no more than this agree
_TIMERS_RUN = [phase for phase in PHASES if phase not in TIMERS_STAND]


@dataclass(frozen=True)
class Broadcast:
    kind: str
    rank: int
    name: str  # of the master; empty if it only tops a badge up with a planned phase
    value: Any


class Plan(NamedTuple):
    """One line of the schedule."""

    begins: int
    phase: str
    every: int = 0  # seconds; 0 for once


class Skip(NamedTuple):
    """Game time that badges jumped over, and that never passed."""

    until: int
    seconds: int

    @property
    def since(self) -> int:
        return self.until - self.seconds


class Span(NamedTuple):
    since: int
    until: int


class Timeline:
    """All the broadcast orders that were ever made. It looks `FURTHEST_S` beyond `now`."""

    def __init__(
        self, made: Sequence[Broadcast] = (), skips: Sequence[Skip] = (), now: int = 0
    ) -> None:
        self.made = sorted((each for each in made if each.name), key=lambda each: each.rank)
        self.latest = {broadcast.kind: broadcast for broadcast in self.made}
        self.skips = skips
        self.phases = [(0, RUNNING)]  # when each begins
        self.announcement: Announcement | None = None  # the latest, with the latest schedule
        self._announced: list[Announcement] = []
        for broadcast in self.made:
            if broadcast.kind == "phase":
                heard = Announcement(broadcast.rank, broadcast.name, broadcast.value)
                self.announcement = heard.merged_with(self.announcement)
                self._announced.append(self.announcement)
        ends = [_made_at(each) for each in self._announced[1:]] + [now + FURTHEST_S]
        for announcement, end in zip(self._announced, ends, strict=False):
            self.phases = [each for each in self.phases if each[0] <= _made_at(announcement)]
            self.phases += _changes(announcement, end)

    def rank(self, kind: str) -> int:
        return self.latest[kind].rank if kind in self.latest else 0

    def phase_at(self, clock: int) -> str:
        return next(phase for begins, phase in reversed(self.phases) if begins <= clock)

    def planned_at(self, clock: int) -> tuple[int, str] | None:
        """The next phase to begin, and when it will."""
        return next((each for each in self.phases if each[0] > clock), None)

    def schedule_at(self, clock: int) -> list[Plan]:
        """What is still to come, each at its next time, the soonest first."""
        latest = self.announcement
        return _still_to_come(latest, clock, self.phase_at(clock)) if latest else []

    def was_planned(self, begins: int, phase: str) -> bool:
        """In any schedule, even one that was changed before that time."""
        return any(
            planned_after(each.plans, begins - 1, RUNNING) == [begins, phase]
            for each in self._announced
        )

    def without(self, skip: Skip, clock: int) -> tuple[str, list[Plan]]:
        """The phase and the schedule at `clock`, had what was planned waited that much longer."""
        announced = {(each.begins, each.phase) for each in self._announced if _is_at_once(each)}
        changes, early, before = [], [], None
        for begins, phase in self.phases:
            if skip.since < begins <= clock and (begins, phase) not in announced:
                early.append(Plan(begins + skip.seconds, phase))
            elif begins <= clock and phase != before:  # changing the schedule repeats the phase
                changes.append(Plan(begins, phase))
            before = phase
        present = [each for each in sorted(changes + early, key=_time) if each.begins <= clock][-1]
        plans = [
            each._replace(begins=each.begins + skip.seconds) for each in self.schedule_at(clock)
        ]
        for each in reversed([each for each in early if each.begins > clock]):
            if (daily := Plan(each.begins + DAY_S, each.phase, DAY_S)) in plans:
                plans.remove(daily)
                each = each._replace(every=DAY_S)
            plans.append(each)
        return present.phase, sorted(plans)

    def spans_of(self, phases: Collection[str], since: int, until: int) -> Iterator[Span]:
        ends = [begins for begins, _ in self.phases[1:]] + [until]
        for (begins, phase), end in zip(self.phases, ends, strict=True):
            if begins > until:
                return
            if phase in phases and max(begins, since) < min(end, until):
                yield Span(max(begins, since), min(end, until))

    def seconds_in(self, phases: Collection[str], since: int, until: int) -> int:
        return sum(span.until - span.since for span in self.spans_of(phases, since, until))

    def timer_seconds(self, since: int, until: int) -> int:
        """How long timers ran between two readings of a clock that did not jump."""
        return self.seconds_in(_TIMERS_RUN, since, until)

    def running_seconds(self, since: int, until: int) -> int:
        """The same for game time, in which a skip does not count."""
        skipped = sum(
            self.timer_seconds(max(since, skip.since), min(until, skip.until))
            for skip in self.skips
        )
        return max(0, self.timer_seconds(since, until) - skipped)

    def stood_since(self, clock: int) -> int:
        """When timers stopped, if they stand at `clock`; otherwise `clock`."""
        for begins, phase in reversed([each for each in self.phases if each[0] <= clock]):
            if phase not in TIMERS_STAND:
                break
            clock = begins
        return clock

    def past_practice(self, clock: int) -> list[Span]:
        """Fights at these times have left no wounds."""
        spans = list(self.spans_of([PRACTICE], 0, clock))
        while spans and self.phase_at(clock) == PRACTICE and spans[-1].until == clock:
            clock = spans.pop().since
        return spans

    def is_cleared(self, then: int, clock: int) -> bool:
        """Whether `then` was in a practice that has ended by `clock`."""
        return any(span.since <= then < span.until for span in self.past_practice(clock))

    def as_state(self, clock: int) -> Values:
        """What a badge that is issued now holds of them."""
        state: Values = {}
        if self.latest:
            state["decrees"] = {
                kind: [broadcast.rank, broadcast.name, None if kind == "rules" else broadcast.value]
                for kind, broadcast in self.latest.items()
            }
        if latest := self.announcement:
            state["decrees"]["phase"] = latest.as_held()
            state["phase"] = self.phase_at(clock)
            if latest.schedule_rank:
                state["schedule"] = [latest.schedule_rank, latest.plans]
        if self.phase_at(clock) in TIMERS_STAND:
            state["paused"] = clock
        if planned := self.planned_at(clock):
            state["planned"] = list(planned)
        return state


def _time(plan: Plan) -> int:
    return plan.begins


def _is_at_once(announcement: Announcement) -> bool:
    """The first release announced a planned phase ahead of its time, and had no schedule."""
    return bool(announcement.begins <= announcement.rank)


def _made_at(announcement: Announcement) -> int:
    return min(announcement.rank, announcement.begins)


def _changes(announcement: Announcement, until: int) -> Iterator[tuple[int, str]]:
    begins, phase = announcement.begins, announcement.phase
    yield begins, phase
    while (following := planned_after(announcement.plans, begins, phase)) and following[0] <= until:
        begins, phase = following
        yield begins, phase


def _still_to_come(announcement: Announcement, clock: int, phase: str) -> list[Plan]:
    plans = [Plan(*each) for each in announcement.plans]
    if not _is_at_once(announcement):
        plans.append(Plan(announcement.begins, announcement.phase))
    upcoming = [(planned_after([plan], clock, phase), plan) for plan in plans]
    return sorted(plan._replace(begins=following[0]) for following, plan in upcoming if following)

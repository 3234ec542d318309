"""The orders that are for everyone: the phase and its schedule, a new day, and new rules."""

from collections import Counter
from dataclasses import dataclass

from touche.codec.cbor import decode_at, encode
from touche.orders.announcement import Announcement
from touche.orders.order import BROADCASTS
from touche.rules.phases import MOST_PLANS, OVER, PHASES
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.officials import checked_name
from touche_tools.game.timeline import (
    DAY_S,
    FURTHEST_S,
    LEAST_JUMP_S,
    Broadcast,
    Plan,
    Skip,
    Timeline,
)
from touche_tools.language import _

_MINUTE_S = 60


@dataclass(frozen=True)
class Reach:
    broadcast: Broadcast
    holding: int  # badges that had it when last heard
    of: int


class Unplannable(UserError):
    """`reason` is a word, for a face that has its own sentences."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Broadcasts:
    _db: Database
    _journals: Journals

    def timeline(self) -> Timeline:
        """Those made at this laptop, and on masters' badges whose journals have come in."""
        return Timeline(self._stored("TRUE"), self.skips(), self._db.clock())

    def skips(self) -> list[Skip]:
        query = "SELECT at AS until, abs(seconds) AS seconds FROM jumps WHERE answer = 'repair'"
        return [Skip(**row) for row in self._db.execute(f"{query} ORDER BY at")]

    def phase(self) -> str:
        return self.timeline().phase_at(self._db.clock())

    def schedule(self) -> list[Plan]:
        return self.timeline().schedule_at(self._db.clock())

    def day(self) -> int:
        return max(1, self.timeline().rank("day"))

    def outside_practice(self, column: str) -> str:
        """An SQL condition: the time in that column was in no practice that has ended."""
        spans = self.timeline().past_practice(self._db.clock())
        within = [f"{column} >= {each.since:d} AND {column} < {each.until:d}" for each in spans]
        return f"NOT ({' OR '.join(within) or 'FALSE'})"

    def set_phase(self, phase: str, by: str, at: int | None = None) -> Broadcast:
        """From now, or from the clock `at`. Either way the schedule's other lines stay."""
        clock = self._db.clock()
        if at is not None and not clock <= at <= clock + FURTHEST_S:
            raise UserError(_("A phase can be planned for a time from now to 30 days ahead."))
        return self.plan(phase, by, clock if at is None else at)

    def plan(self, phase: str, by: str, at: int, daily: bool = False) -> Broadcast:
        """If `at` has come, the phase begins now, and its next time is a day after `at`."""
        if phase not in PHASES:
            raise UserError(
                _("There is no phase {phase!r}; there are {phases}.").format(
                    phase=phase, phases=", ".join(PHASES)
                )
            )
        with self._db.transaction():
            is_later, plans = at > self._db.clock(), self.schedule()
            present = self.phase() if is_later else phase
            if daily and OVER in (present, phase):
                raise Unplannable("over", _("Nothing repeats once the game is over."))
            if is_later or daily:
                plans = _with(Plan(at if is_later else at + DAY_S, phase, DAY_S * daily), plans)
            return self._announce(present, plans, by)

    def cancel(self, begins: int, phase: str, by: str) -> Plan:
        """The line of the schedule that is next due then."""
        with self._db.transaction():
            plans = self.schedule()
            plan = next((each for each in plans if each[:2] == (begins, phase)), None)
            if plan is None:
                raise Unplannable("gone", _("That phase has begun, or is cancelled already."))
            self._announce(self.phase(), [each for each in plans if each != plan], by)
            return plan

    def postpone(self, skip: Skip, by: str) -> None:
        """What was planned waits for as long as was skipped, even if it has begun meanwhile."""
        timeline = self.timeline()
        if timeline.announcement:
            phase, plans = timeline.without(skip, self._db.clock())
            self._announce(phase, plans[:MOST_PLANS], by)

    def redate(self, seconds: int) -> None:
        """Game time has gone back by that much, past announcements that no badge has heard."""
        ahead = ("kind = 'phase' AND rank > ?", self._db.clock() + LEAST_JUMP_S)
        early = self._stored(*ahead)
        self._db.execute(f"DELETE FROM decrees WHERE {ahead[0]}", ahead[1:])
        for each in early:
            said = Announcement(each.rank, each.name, each.value)
            plans = [Plan(*plan) for plan in said.plans] if said.schedule_rank else self.schedule()
            if each.name:
                self._announce(said.phase, plans, each.name)

    def new_day(self, by: str) -> Broadcast:
        with self._db.transaction():
            return self.record(Broadcast("day", self.day() + 1, checked_name(by), None))

    def record(self, broadcast: Broadcast) -> Broadcast:
        columns = vars(broadcast) | {"value": encode(broadcast.value)}
        self._db.insert("decrees", "OR IGNORE", **columns)
        return broadcast

    def reach(self) -> list[Reach]:
        """How far the latest of each kind has spread."""
        latest = self.timeline().latest
        in_play = [each for each in self._journals.all_latest().values() if not each.ended]
        holding = Counter(
            kind
            for each in in_play
            for kind, rank in (each.status.ranks if each.status else {}).items()
            if kind in latest and rank >= latest[kind].rank
        )
        return [
            Reach(latest[kind], holding[kind], len(in_play))
            for kind in BROADCASTS
            if kind in latest
        ]

    def _announce(self, phase: str, plans: list[Plan], by: str) -> Broadcast:
        clock, latest = self._db.clock(), self.timeline().announcement
        rank = max(clock, latest.topped_up(clock).rank + 1 if latest else 1)
        value: list[object] = [phase, clock]
        if plans != (self.schedule() if latest and latest.begins <= clock else []):
            value += [phase, rank, [list(each) for each in plans]]
        return self.record(Broadcast("phase", rank, checked_name(by), value))

    def _stored(self, condition: str, *values: object) -> list[Broadcast]:
        query = f"SELECT * FROM decrees WHERE {condition} ORDER BY rank, name, value"
        rows = self._db.execute(query, values)
        return [Broadcast(**dict(row, value=decode_at(row["value"], 0)[0])) for row in rows]


def _with(plan: Plan, plans: list[Plan]) -> list[Plan]:
    if any(_fall_together(plan, each) for each in plans):
        raise Unplannable("taken", _("A phase is planned for that time already. Cancel it first."))
    if len(plans) >= MOST_PLANS:
        raise Unplannable(
            "full", _("The schedule holds {most} phases. Cancel one first.").format(most=MOST_PLANS)
        )
    return sorted([*plans, plan])


def _fall_together(one: Plan, another: Plan) -> bool:
    first, second = sorted((one, another))
    apart = second.begins - first.begins
    if first.every:
        apart = min(apart % first.every, -apart % first.every)
    return apart < _MINUTE_S // 2

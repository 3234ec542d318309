"""Keeps game time steady when the laptop's clock is not.

A badge's clock never goes back, so a wrong time must not reach one. A jump of the laptop's clock is
a *doubt* until a master answers it, and meanwhile no badge is given the time. Where it is safe, the
jump is also *held*: left out of game time, so that what masters do meanwhile is dated rightly.
"""

import os
import platform
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

import psutil
from pydantic import BaseModel

from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import Entries
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.ledger.orders import QueuedOrder
from touche_tools.game.ledger.repairs import Repairs
from touche_tools.game.ledger.shapes import Status
from touche_tools.game.officials import checked_name
from touche_tools.game.timeline import LEAST_JUMP_S, Skip
from touche_tools.language import _

# A master's answers.
KEEP = "keep"  # game time goes on as it was
ACCEPT = "accept"  # the laptop is right, and badges may take its time
REPAIR = "repair"  # badges have taken a time that was ahead; what that did is undone
_UNDONE = "undone"  # no answer was needed: the laptop's clock was set back to where it had been

_SLACK_S = 5  # between two synced clocks
_NOTED_EVERY_S = 10
_SAME_GAP_S = 30


@dataclass(frozen=True)
class Jump:
    id: int
    at: int  # game time just after it
    seconds: int  # by which the laptop went ahead of the game; negative, if behind
    held: bool
    answer: str | None

    @property
    def answers(self) -> tuple[str, ...]:
        """Those that make sense. One ahead is held unless some badge may have taken it."""
        if self.seconds > 0:
            return (KEEP, ACCEPT) if self.held else (REPAIR, ACCEPT)
        return (KEEP, REPAIR) if self.held else (KEEP, REPAIR, ACCEPT)

    @property
    def lag(self) -> int:
        """By how much a badge that has heard nothing since differs from game time."""
        if self.answer == ACCEPT:
            return self.seconds
        return abs(self.seconds) if self.answer == REPAIR or not self.held else 0


class _Boot(BaseModel):
    """When the laptop started, by its own clock. Setting the clock moves this; sleep does not."""

    host: str
    terminal: int  # the parent process, which does not outlive a restart
    time: int

    @staticmethod
    def now() -> "_Boot":
        return _Boot(host=platform.node(), terminal=os.getppid(), time=int(psutil.boot_time()))


@dataclass(frozen=True)
class Timekeeper:
    _db: Database
    _entries: Entries
    _journals: Journals
    _broadcasts: Broadcasts
    _repairs: Repairs

    def doubt(self) -> Jump | None:
        return next(iter(self._jumps("answer IS NULL")), None)

    def kept_behind(self) -> Jump | None:
        """The last jump, if it was back and was kept. It may yet be repaired."""
        last = next(iter(self._jumps("TRUE")), None)
        return last if last and last.answer == KEEP and last.seconds < 0 else None

    def moment(self, clock: int) -> datetime:
        """What the laptop's clock, as it is set now, shows at that game time."""
        later = sum(each.seconds for each in self._broadcasts.skips() if clock < each.until)
        return datetime.fromtimestamp(self._db.epoch() + clock + later)

    def for_badge(self, status: Status | None = None) -> int | None:
        """The time to give a badge, which has just reported `status`. None while in doubt."""
        self.watch()
        if status:
            self._compare(status)
        if self.doubt():
            return None
        clock, given = self._db.clock(), self._given()
        if clock - given >= _NOTED_EVERY_S or self._last_boot() is None:
            with self._db.transaction():
                if clock - given > LEAST_JUMP_S:
                    self._db.insert("silences", since=given, until=clock)
                self._db.execute("UPDATE game SET given = max(given, ?)", (clock,))
                self._note_boot()
        return clock

    def for_new_badge(self) -> int:
        """It cannot do without a time, so a doubt is an error."""
        clock = self.for_badge()
        if clock is None:
            raise UserError(
                _(
                    "This laptop's clock has jumped, so no badge is given the time."
                    " Settle that first: `touche clock`, or the console's Game page."
                )
            )
        return clock

    def watch(self) -> None:
        """Looks for a jump by the laptop's own evidence. It writes only if it finds one."""
        if not self._own_jump():
            return
        with self._db.transaction():
            while seconds := self._own_jump():  # another program may have been first
                self._db.execute("DELETE FROM jumps WHERE answer IS NULL AND NOT held")
                self._hold(seconds)
                self._note_boot()

    def answer(self, answer: str, by: str) -> list[QueuedOrder]:
        """Returns the orders that revive those whom a jump is known to have killed."""
        with self._db.transaction():
            jump = self.doubt() or (self.kept_behind() if answer == REPAIR else None)
            if jump is None:
                hint = " " + _("If it is ahead, set it right first.") if answer == REPAIR else ""
                raise UserError(
                    _("This laptop's clock has not been seen to jump.{hint}").format(hint=hint)
                )
            if answer not in jump.answers:
                fitting = f" {_('or')} ".join(f"`{each}`" for each in jump.answers)
                raise UserError(
                    _("`{answer}` does not fit this jump. The answer is {fitting}.").format(
                        answer=answer, fitting=fitting
                    )
                )
            if answer == ACCEPT and jump.held:
                self._shift(-jump.seconds)
            elif answer != ACCEPT and jump.seconds < 0 and not (jump.held or jump.answer):
                self._shift(jump.seconds)
            at = self._landing(abs(jump.seconds)) if answer == REPAIR else self._db.clock()
            if answer == REPAIR:
                self._broadcasts.postpone(Skip(at, abs(jump.seconds)), by)
            query = "UPDATE jumps SET at = ?, answer = ?, name = ? WHERE id = ?"
            self._db.execute(query, (at, answer, checked_name(by), jump.id))
            return self._repairs.revive_after_skip() if answer == REPAIR else []

    # Evidence

    def _own_jump(self) -> int:
        """A restart between two readings, as after a night, is evidence of nothing."""
        before, given = self._last_boot(), self._given()
        if before and not self._db.stand_in_clock and before.host == (now := _Boot.now()).host:
            is_one_run = before.terminal == now.terminal or now.time < self._db.epoch() + given
            if is_one_run and abs(now.time - before.time) > LEAST_JUMP_S:
                return now.time - before.time
        behind = given - (self._db.clock() or self._db.elapsed())
        return -behind if behind > LEAST_JUMP_S else 0

    def _compare(self, status: Status) -> None:
        """A synced clock has the true time, and no clock is ever ahead of it."""
        seconds = self._db.clock() - status.clock
        if seconds > 0 and not status.clock_synced:
            return
        with self._db.transaction():
            doubt = self.doubt()
            # A jump that is in doubt may be known only roughly, and any badge can narrow it down.
            if abs(seconds) <= (_SLACK_S if doubt else LEAST_JUMP_S):
                return
            if (doubt and not doubt.held) or self._is_explained(seconds, status):
                return
            # A player can set their own badge ahead, so that alone must not move game time.
            is_safe = self._given() <= status.clock + LEAST_JUMP_S and (seconds > 0 or doubt)
            if is_safe:
                self._hold(seconds)
            elif not doubt:
                self._db.insert("jumps", at=self._db.clock(), seconds=seconds, held=False)

    def _is_explained(self, seconds: int, status: Status) -> bool:
        """By the jumps that were answered since this badge was last seen to keep time."""
        if seconds < 0:
            return bool(self._jumps("answer = ? AND seconds <= ?", ACCEPT, seconds + LEAST_JUMP_S))
        journal = self._journals.find(status.number, status.journal_id)
        heard, last = (journal.heard or 0, journal.status) if journal else (0, None)
        since = heard if last and abs(last.clock - heard) <= LEAST_JUMP_S else -1
        answered = self._jumps("answer IS NOT NULL AND at > ?", since)
        lags = [each.lag for each in answered if each.lag]
        return any(abs(seconds - lag) <= LEAST_JUMP_S for lag in (*lags, *accumulate(lags)))

    def _landing(self, seconds: int) -> int:
        """The game time that the first badge jumped to, by the best evidence that there is."""
        for jump in self._jumps("answer = ?", ACCEPT):
            if abs(jump.seconds - seconds) <= LEAST_JUMP_S:
                return jump.at
        after = max((each.until for each in self._broadcasts.skips()), default=0)
        exact = [  # a badge that was keeping time jumped by just that much
            entry.clock or 0
            for entry in self._entries.where("kind = 'event' AND clock > ?", after + seconds)
            if isinstance(gap := entry.record.get("gap"), int) and abs(gap - seconds) <= _SAME_GAP_S
        ]
        query = "SELECT max(until) FROM silences WHERE until - since >= ?"
        silence: int | None = self._db.value(query, seconds - LEAST_JUMP_S)
        return min(exact, default=silence or min(self._db.clock(), self._given() + seconds))

    # What is stored

    def _hold(self, seconds: int) -> None:
        self._shift(seconds)
        if doubt := self.doubt():
            seconds += doubt.seconds
            self._db.execute("DELETE FROM jumps WHERE id = ?", (doubt.id,))
        if abs(seconds) <= LEAST_JUMP_S:
            return
        last = next(iter(self._jumps("TRUE")), None)
        was_wrong = last and (last.answer == KEEP or (last.answer == REPAIR and last.seconds > 0))
        is_undone = last and was_wrong and abs(last.seconds + seconds) <= LEAST_JUMP_S
        answer = _UNDONE if is_undone else None
        self._db.insert("jumps", at=self._db.clock(), seconds=seconds, held=True, answer=answer)

    def _shift(self, seconds: int) -> None:
        """Puts game time back by that much."""
        self._db.execute("UPDATE game SET shift = shift + ?", (seconds,))
        if seconds > 0:
            self._broadcasts.redate(seconds)

    def _jumps(self, condition: str, *values: object) -> list[Jump]:
        """The latest first."""
        query = f"SELECT id, at, seconds, held, answer FROM jumps WHERE {condition} ORDER BY -id"
        return [Jump(**row) for row in self._db.execute(query, values)]

    def _given(self) -> int:
        given: int = self._db.value("SELECT given FROM game")
        return given

    def _last_boot(self) -> _Boot | None:
        stored = self._db.value("SELECT boot FROM game")
        return _Boot.model_validate_json(stored) if stored else None

    def _note_boot(self) -> None:
        self._db.execute("UPDATE game SET boot = ?", (_Boot.now().model_dump_json(),))

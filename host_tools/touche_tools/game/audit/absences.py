"""Follows a badge's clock, which stands while the badge is off and jumps when it catches up."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from touche_tools.game.audit.evidence import Entry

if TYPE_CHECKING:
    from touche.rules.character import Condition

CHECKPOINT_SECONDS = 600  # a badge that is on writes at least this often


class Jump(NamedTuple):
    serial: int
    seconds: int  # at the least


@dataclass
class Absence:
    """The time that a clock has lost, at one of the starts since it last met a master."""

    starts: list[int] = field(default_factory=list)  # its clock at each
    seconds: int = 0
    is_excused: bool = False  # one of those starts had an innocent cause
    takes_starts: bool = True


@dataclass
class Absences:
    """Of one journal."""

    jumps: list[Jump] = field(default_factory=list)
    past: list[Absence] = field(default_factory=list)
    present: Absence | None = None  # while the clock may be behind
    in_play: bool = False  # since its first fight, or since it last ran flat or left the game
    starts_synced: bool = False  # as it does once, when the laptop has just written it
    collected: int | None = None
    next_serial: int | None = None

    def take(self, entry: Entry, elapsed: int, condition: Condition | None) -> None:
        record, event, clock = entry.record, entry.record.get("event"), entry.changes["clock"]
        if entry.serial != self.next_serial:  # there is no telling what came before
            self._begin(Absence([clock], is_excused=True, takes_starts=False))
        seconds = int(record["gap"]) if event == "clock" else elapsed - CHECKPOINT_SECONDS
        if seconds > 0:
            self._jump(entry, seconds)
        collected = entry.changes.get("collected", self.collected)
        if self.present and ("order" in record or collected != self.collected):
            self.present.takes_starts = False  # it has met a master

        is_synced = event == "clock" and "partial" not in record
        if is_synced or (event == "start" and self.starts_synced):
            self._begin(None)
        elif event == "start":
            self._start(clock, bool(condition and condition["values"]["dead"]))
        elif event in ("flat", "off_game"):
            self.in_play = False
        elif event == "back_in_game" or "fight" in record:
            self.in_play = True
        self.starts_synced, self.next_serial = bool(entry.changes.get("sure")), entry.serial + 1
        self.collected = collected if isinstance(collected, int) else None

    def unexcused(self) -> list[Absence]:
        every = [*self.past, self.present] if self.present else self.past
        return [each for each in every if each.seconds and not each.is_excused]

    def _jump(self, entry: Entry, seconds: int) -> None:
        self.jumps.append(Jump(entry.serial, seconds))
        if self.present:
            self.present.seconds += seconds
            self.present.takes_starts = False
        elif entry.record.get("event") != "clock":  # only a master may move a synced clock
            self.past.append(Absence([entry.changes["clock"] - seconds], seconds, not self.in_play))

    def _start(self, clock: int, is_dead: bool) -> None:
        absence = self.present
        if absence is None or not absence.takes_starts:
            self._begin(absence := Absence())
        absence.starts.append(clock)
        absence.is_excused |= is_dead or not self.in_play

    def _begin(self, absence: Absence | None) -> None:
        if self.present and self.present.seconds:
            self.past.append(self.present)
        self.present = absence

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

    def take(self, entry: Entry, elapsed: int, condition: Condition | None) -> None:
        record, event = entry.record, entry.record.get("event")
        seconds = int(record["gap"]) if event == "clock" else elapsed - CHECKPOINT_SECONDS
        collected = entry.changes.get("collected", self.collected)
        has_met_a_master = "order" in record or collected != self.collected
        if seconds > 0:
            self.jumps.append(Jump(entry.serial, seconds))
        if self.present and (seconds > 0 or has_met_a_master):
            self.present.seconds += max(0, seconds)
            self.present.takes_starts = False
        if event == "clock":
            self._close()
        elif event == "start" and not self.starts_synced:
            self._start(entry.changes["clock"], bool(condition and condition["values"]["dead"]))
        elif event in ("flat", "off_game"):
            self.in_play = False
        elif event == "back_in_game" or "fight" in record:
            self.in_play = True
        self.starts_synced = bool(entry.changes.get("sure"))
        self.collected = collected if isinstance(collected, int) else None

    def unexcused(self) -> list[Absence]:
        every = [*self.past, self.present] if self.present else self.past
        return [each for each in every if each.seconds and not each.is_excused]

    def _start(self, clock: int, is_dead: bool) -> None:
        if self.present is None or not self.present.takes_starts:
            self._close()
            self.present = Absence()
        self.present.starts.append(clock)
        self.present.is_excused |= is_dead or not self.in_play

    def _close(self) -> None:
        if self.present and self.present.seconds:
            self.past.append(self.present)
        self.present = None

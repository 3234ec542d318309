"""Follows a badge's clock, which stands while the badge is off and jumps when it catches up."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from touche_tools.game.audit.evidence import Entry

if TYPE_CHECKING:
    from touche.rules.character import Condition

CHECKPOINT_SECONDS = 600  # a badge that is on writes at least this often


@dataclass
class Absences:
    jumps: list[tuple[int, int, int, bool]] = field(default_factory=list)  # see `take`
    excused: bool = True  # whatever the clock lags by has an innocent cause
    in_play: bool = False  # since its first fight, or since it last ran flat or left the game

    def take(self, entry: Entry, elapsed: int, condition: Condition | None) -> None:
        """Notes each jump's serial, clock, seconds at the least, and whether it is excused."""
        record, event = entry.record, entry.record.get("event")
        seconds = int(record["gap"]) if event == "clock" else elapsed - CHECKPOINT_SECONDS
        if seconds > 0:
            self.jumps.append((entry.serial, entry.changes["clock"], seconds, self.excused))
        if event == "start":
            dead = bool(condition and condition["values"]["dead"])
            self.excused = dead or not self.in_play
        elif event in ("flat", "off_game"):
            self.in_play = False
        elif event == "back_in_game" or "fight" in record:
            self.in_play = True

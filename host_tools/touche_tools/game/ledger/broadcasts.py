"""The orders that are for everyone: the phase, a new day, and new rules."""

from collections import Counter
from dataclasses import dataclass

from touche.codec.cbor import decode_at, encode
from touche.orders.order import BROADCASTS
from touche.rules.phases import PHASES
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.officials import checked_name
from touche_tools.game.timeline import Broadcast, Timeline

_FURTHEST_S = 30 * 86400


@dataclass(frozen=True)
class Reach:
    broadcast: Broadcast
    holding: int  # badges that had it when last heard
    of: int


@dataclass(frozen=True)
class Broadcasts:
    _db: Database
    _journals: Journals

    def timeline(self) -> Timeline:
        """Those made at this laptop, and on masters' badges whose journals have come in."""
        rows = self._db.execute("SELECT * FROM decrees ORDER BY rank, name, value")
        return Timeline(
            [Broadcast(**dict(row, value=decode_at(row["value"], 0)[0])) for row in rows]
        )

    def phase(self) -> str:
        return self.timeline().phase_at(self._db.clock())

    def day(self) -> int:
        return max(1, self.timeline().rank("day"))

    def end_of_practice(self) -> int:
        return self.timeline().end_of_practice(self._db.clock())

    def set_phase(self, phase: str, by: str, at: int | None = None) -> Broadcast:
        """From now, or from the clock `at`. It replaces a phase that has not yet begun."""
        if phase not in PHASES:
            raise UserError(f"There is no phase {phase!r}; there are {', '.join(PHASES)}.")
        with self._db.transaction():
            clock, earlier = self._db.clock(), self.timeline()
            if at is not None and not clock <= at <= clock + _FURTHEST_S:
                raise UserError("A phase can be planned for a time from now to 30 days ahead.")
            rank = max(clock, earlier.rank("phase") + 1)
            value = [phase, clock] if at is None else [phase, at, earlier.phase_at(clock)]
            return self.record(Broadcast("phase", rank, checked_name(by), value))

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

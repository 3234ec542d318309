"""How the table's time follows the clock on the wall: when a pause begins, and the real speed."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from touche_tools.sim.page.seat import Seat

_QUIET_MS = 220  # just over the time for which a new screen ignores presses
_RESTS = 3  # a busy badge also rests for a moment between two jobs
_PATIENCE_MS = 3000  # in a crowd, some countdown is always about to tick
_LAST_DRAWING_MS = 1000
_MEASURED_MS = 2000
_CLOSE_ENOUGH = 0.85


class Settling:
    """A pause begins only once the badges have finished what they were doing.

    Otherwise a screen would stay half drawn, or ignore the next press as coming too soon.
    """

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        self._overtime_ms = 0.0  # that has passed in the pause, since the person last acted
        self._quiet_ms = 0.0  # since any screen last changed
        self._rests: Counter[Seat] = Counter()  # seen once it had been quiet for long enough

    def disturb(self) -> None:
        """Something was done to the badges, and they are yet to react."""
        self._overtime_ms = self._quiet_ms = 0
        self._rests.clear()

    def watch(self, passed_ms: float, is_paused: bool) -> None:
        self._overtime_ms = self._overtime_ms + passed_ms if is_paused else 0
        changes = [seat.watch() for seat in self._seats]
        self._quiet_ms = 0 if any(changes) else self._quiet_ms + passed_ms
        if self._quiet_ms < _QUIET_MS:
            self._rests.clear()
        else:
            self._rests.update(seat for seat in self._seats if seat.badge.resting)

    def is_over(self) -> bool:
        if self._overtime_ms < _PATIENCE_MS:
            return all(self._rests[seat] >= _RESTS for seat in self._seats)
        is_drawing = any(seat.is_drawing for seat in self._seats)
        return not is_drawing or self._overtime_ms >= _PATIENCE_MS + _LAST_DRAWING_MS


class _Lap(NamedTuple):
    real_ms: float
    virtual_ms: float


class Speedometer:
    """Over the last two seconds."""

    def __init__(self) -> None:
        self._laps: deque[_Lap] = deque()
        self._asked = 0

    def note(self, asked: int, real_ms: float, virtual_ms: float) -> None:
        if asked != self._asked:
            self._laps.clear()
        self._asked = asked
        self._laps.append(_Lap(real_ms, virtual_ms))
        while self._real_ms() - self._laps[0].real_ms >= _MEASURED_MS:
            self._laps.popleft()

    def short_of(self, asked: int) -> float | None:
        """The real speed, if it is clearly below the one that was asked for."""
        if asked != self._asked or self._real_ms() < _MEASURED_MS:
            return None
        speed = sum(lap.virtual_ms for lap in self._laps) / self._real_ms()
        return speed if speed < asked * _CLOSE_ENOUGH else None

    def _real_ms(self) -> float:
        return sum(lap.real_ms for lap in self._laps)

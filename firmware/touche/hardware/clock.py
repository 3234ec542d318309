"""Time for the main loop, safe across the wrap of the tick counter, and its watchdog."""

from __future__ import annotations

import time

from machine import WDT, freq

from touche.hardware.pace import BUSY_REST_MS, IDLE_HZ

_WATCHDOG_MS = 20_000  # replaying a long duel may take several seconds
_MAINTENANCE_MS = 4 * 3_600_000


class Clock:
    def __init__(self) -> None:
        self._watchdog = WDT(timeout=_WATCHDOG_MS)
        self._busy_hz = freq()  # the fastest, which `early` has set
        self._last = time.ticks_ms()

    def lap_ms(self) -> int:
        """The time since the previous call."""
        now, before = time.ticks_ms(), self._last
        self._last = now
        return time.ticks_diff(now, before)

    def rest(self, milliseconds: int) -> None:
        """A long rest shows that the badge is idle, and any other that someone waits for it."""
        self._watchdog.feed()
        _run_at(self._busy_hz if milliseconds <= BUSY_REST_MS else IDLE_HZ)
        time.sleep_ms(milliseconds)

    def hurry(self) -> None:
        """Until the next long rest."""
        _run_at(self._busy_hz)

    def feed(self) -> None:
        self._watchdog.feed()

    def stand_down(self) -> None:
        """A watchdog cannot be stopped, even at the REPL: it can only be given longer."""
        WDT(timeout=_MAINTENANCE_MS)


def _run_at(hertz: int) -> None:
    if freq() != hertz:
        freq(hertz)

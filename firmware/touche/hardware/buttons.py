"""Polled, debounced buttons. Interrupts would chatter on GPIO 36 and 39."""

from __future__ import annotations

import time

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import ButtonWiring

NEXT, OK, BACK = "next", "ok", "back"
_SETTLE_MS = 30  # after an edge, the contact's bouncing is ignored for this long
_MOST_EDGES = 6


class Buttons:
    def __init__(self, wiring: ButtonWiring) -> None:
        self.down: list[str] = []
        # The classic ESP32 ignores the pull-up on pins 34-39; boards that use them have their own.
        numbers = ((NEXT, wiring["next"]), (OK, wiring["ok"]), (BACK, wiring.get("back")))
        self._pins = [(name, Pin(n, Pin.IN, Pin.PULL_UP)) for name, n in numbers if n is not None]
        self.names = [name for name, _ in self._pins]
        self._edges = [self.down]  # what was down after each, from the one that `down` shows
        self._edge_at = time.ticks_ms()

    def latch(self) -> bool:
        """Notes an edge for `poll`, as a drawing outlasts a press. True if a press is waiting."""
        down, edges = [], self._edges
        for name, pin in self._pins:
            if not pin.value():
                down.append(name)
        if down != edges[-1] and len(edges) <= _MOST_EDGES:
            now = time.ticks_ms()
            if not 0 <= time.ticks_diff(now, self._edge_at) < _SETTLE_MS:
                self._edge_at = now
                edges.append(down)
        return len(edges) > 2 or len(edges[-1]) > len(edges[0])

    def poll(self) -> None:
        """Moves `down` on by one edge at most."""
        self.latch()
        if len(self._edges) > 1:
            del self._edges[0]
            self.down = self._edges[0]

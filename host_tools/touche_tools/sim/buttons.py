"""Buttons that join a pin to ground, and bounce as they close and open."""

from collections import deque
from random import Random

_BOUNCES = (1, 3)
_EDGE_GAP_US = (100, 800)  # so a contact settles within 5 ms
_MOST_FALLS = 64


class Buttons:
    def __init__(self, pins: dict[str, int], random: Random) -> None:
        self._pins = pins
        self._random = random
        self._held: set[str] = set()
        self._grounded = 0
        self._edges: deque[tuple[int, int]] = deque()  # when, and the bit that flips
        self._pulsed = self._pulse_end_us = 0
        self.falls: deque[int] = deque(maxlen=_MOST_FALLS)  # pins, until the guest takes them

    def move(self, button: str, down: bool, now_us: int) -> None:
        if button not in self._pins:
            raise ValueError(f"no button {button!r}; this board has {', '.join(self._pins)}")
        if down == (button in self._held):
            return
        self._held ^= {button}
        edges = list(self._edges)
        for _ in range(2 * self._random.randint(*_BOUNCES) + 1):
            edges.append((now_us, 1 << self._pins[button]))
            now_us += self._random.randint(*_EDGE_GAP_US)
        self._edges = deque(sorted(edges))

    def pulse(self, pin: int, duration_us: int, now_us: int) -> None:
        """Something else than a finger grounds the pin."""
        if not self.grounded(now_us) >> pin & 1:
            self.falls.append(pin)
        self._pulsed, self._pulse_end_us = 1 << pin, now_us + duration_us

    def end_pulse(self) -> None:
        self._pulsed = 0

    def grounded(self, now_us: int) -> int:
        """The mask of pins that are at ground now."""
        while self._edges and self._edges[0][0] <= now_us:
            bit = self._edges.popleft()[1]
            self._grounded ^= bit
            if self._grounded & bit:
                self.falls.append(bit.bit_length() - 1)
        if now_us >= self._pulse_end_us:
            self.end_pulse()
        return self._grounded | self._pulsed

    def steady_until(self, limit_us: int) -> int:
        if self._pulsed:
            limit_us = min(limit_us, self._pulse_end_us - 1)
        return min(limit_us, self._edges[0][0] - 1) if self._edges else limit_us

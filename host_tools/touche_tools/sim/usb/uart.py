"""The serial line at 115,200 baud, and the chip's small buffer at the end of it."""

from collections import deque
from collections.abc import Callable
from functools import partial

from touche_tools.sim.clock import Clock, Event
from touche_tools.sim.guest.wire import BYTE_US

_RING_BYTES = 259  # of its 260 places, one always stays empty
_CTRL_C = 3


class Uart:
    def __init__(self, clock: Clock, wake_guest: Callable[[], None]) -> None:
        self.ring: deque[int] = deque()
        self.listening = False  # only while MicroPython runs
        self.deaf_until_us = 0  # in light sleep
        self.interrupting = False  # until the guest has taken its KeyboardInterrupt
        self.reader: Callable[[], None] | None = None  # the REPL, while no program runs
        self.listener: Callable[[bytes], None] | None = None  # the far end
        self.used = False
        self._clock = clock
        self._wake_guest = wake_guest
        self._incoming: deque[int] = deque()
        self._arrival: Event | None = None
        self._arrival_us = self._sent_us = 0
        self._cut: Callable[[], None] | None = None
        self._bytes_until_cut = 0

    @property
    def carrying(self) -> bool:
        return bool(self._incoming) or self._sent_us > self._clock.now_us

    @property
    def silent_us(self) -> int:
        """How long ago the last byte came in."""
        return self._clock.now_us - self._arrival_us

    def quiet_until(self, limit_us: int) -> int:
        if self.interrupting:
            return self._clock.now_us - 1
        return min(limit_us, self._arrival_us - 1) if self._incoming else limit_us

    def send(self, data: bytes) -> None:
        """To the chip."""
        self.used = True
        self._incoming.extend(data)
        self._expect_next()

    def transmit(self, data: bytes, time_us: int) -> None:
        """From the chip."""
        if self.listener:
            self._sent_us = max(self._sent_us, time_us) + len(data) * BYTE_US
            self._clock.at(self._sent_us, partial(self._deliver, self.listener, data))

    def interrupt(self) -> None:
        self.interrupting = True
        self._wake_guest()

    def cut_after(self, count: int, cut: Callable[[], None]) -> None:
        self._bytes_until_cut, self._cut = count, cut

    def disconnect(self) -> None:
        self.listener = self._cut = None
        self._incoming.clear()
        if self._arrival:
            self._arrival.cancel()
        self._arrival = None

    def _expect_next(self) -> None:
        if self._incoming and not self._arrival:
            self._arrival_us = self._clock.now_us + BYTE_US
            self._arrival = self._clock.at(self._arrival_us, self._arrive)

    def _arrive(self) -> None:
        byte = self._incoming.popleft()
        self._arrival = None
        self._expect_next()
        if self.listening and self._clock.now_us >= self.deaf_until_us:
            if byte == _CTRL_C and not self.reader:
                self.interrupt()
            elif len(self.ring) < _RING_BYTES:
                self.ring.append(byte)
            if self.reader:
                self.reader()
        self._count(1)

    def _deliver(self, listener: Callable[[bytes], None], data: bytes) -> None:
        if listener == self.listener:  # or else that cable has been pulled meanwhile
            listener(data[: self._bytes_until_cut] if self._cut else data)
            self._count(len(data))

    def _count(self, passed: int) -> None:
        if self._cut:
            self._bytes_until_cut -= passed
            if self._bytes_until_cut <= 0:
                self._cut()

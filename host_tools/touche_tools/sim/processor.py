"""One boot of a badge's chip: keeps the guest's own clock in step with the world's."""

import struct
from collections import deque
from collections.abc import Callable

from touche_tools.sim.ble.radio import Irq, Radio
from touche_tools.sim.buttons import Buttons
from touche_tools.sim.clock import Clock, Event
from touche_tools.sim.guest import wire
from touche_tools.sim.runtimes.base import Message, Runtime, SimulationError, Spinning
from touche_tools.sim.usb.uart import Uart

_REPLY = struct.Struct(wire.REPLY)
_MAX_RUN_AHEAD_US = 2_000_000  # so that a guest that is silent for long is surely spinning
_MAX_CALLS_AT_ONE_INSTANT = 10_000
_SLEEPS_SPIN_US = 10_000  # only `time.sleep_ms` ends in so long a spin


class Processor:
    """The guest runs ahead of the world as far as its horizon, and stops at its next call.

    That call is served when the world's clock has caught up. What it posted on the way concerns
    only its own board, and is applied at once unless it falls after the present run's end.
    """

    def __init__(
        self,
        clock: Clock,
        runtime: Runtime,
        radio: Radio,
        buttons: Buttons,
        uart: Uart,
        serve: Callable[[Message], int | bytes],
        on_failure: Callable[[SimulationError], None],
    ) -> None:
        self._clock = clock
        self._runtime = runtime
        self._radio = radio
        self._buttons = buttons
        self._uart = uart
        self._serve = serve
        self._on_failure = on_failure
        self._unread: deque[Message] = deque()
        self._stopped = False
        self._instant_us = self._calls_at_instant = 0
        self._sleeps_from_us: int | None = None  # while its last word is a wait open to IRQs
        self._next: Event
        self._continue_at(clock.now_us)

    def stop(self) -> None:
        self._stopped = True
        self._next.cancel()
        self._runtime.stop()

    def is_resting(self) -> bool:
        """Whether the guest is now in `time.sleep_ms`, and not at work."""
        if not self._unread:
            return False
        kind, time_us, _, _, spin_us, _ = self._unread[0]
        return kind == wire.WAIT and spin_us == _SLEEPS_SPIN_US and time_us <= self._clock.now_us

    def wake_for_irq(self) -> None:
        if self._sleeps_from_us is not None:
            self._next.cancel()
            self._continue_at(self._sleeps_from_us)
            self._sleeps_from_us = None

    def _continue_at(self, time_us: int) -> None:
        self._next = self._clock.at(time_us, self._advance, rank=1 + self._radio.number)

    def _advance(self) -> None:
        self._sleeps_from_us = None
        try:
            if not self._unread:
                self._unread = self._runtime.resume(b"")
            while not self._stopped and self._handle(self._unread[0]):
                pass
        except SimulationError as error:
            self._on_failure(error)

    def _handle(self, message: Message) -> bool:
        """Deal with the guest's oldest message, or return False if its time has not come."""
        kind, time_us, duration_us, open_to_irqs, spin_us, _ = message
        clock = self._clock
        if kind == wire.WAIT:
            interrupted = open_to_irqs and (self._radio.irqs or self._uart.interrupting)
            is_spinning = clock.now_us > time_us + max(duration_us - spin_us, 0)
            due_us = time_us if interrupted and not is_spinning else time_us + duration_us
            if due_us <= clock.now_us:
                self._reply(0, self._take_irq() if interrupted else None)
                return True
            if open_to_irqs:
                self._sleeps_from_us = time_us
            self._continue_at(due_us)
            return False
        if time_us > (clock.now_us if kind >= wire.FIRST_CALL else clock.stop_us):
            self._continue_at(time_us)
            return False
        result = self._serve(message)
        if kind < wire.FIRST_CALL:
            self._unread.popleft()
        elif not self._stopped:
            self._reply(result, None)
        return True

    def _take_irq(self) -> Irq:
        if self._radio.irqs:
            return self._radio.irqs.popleft()
        self._uart.interrupting = False
        return Irq(wire.CTRL_C, 0, 0, 0, b"")

    def _reply(self, result: int | bytes, irq: Irq | None) -> None:
        now_us = self._clock.now_us
        self._calls_at_instant = self._calls_at_instant + 1 if now_us == self._instant_us else 0
        self._instant_us = now_us
        if self._calls_at_instant > _MAX_CALLS_AT_ONE_INSTANT:
            raise Spinning
        grounded = self._buttons.grounded(now_us) | bool(self._uart.ring) << wire.INPUT_WAITING
        grounded |= bool(self._buttons.falls) << wire.PIN_FELL
        limit_us = self._uart.quiet_until(min(self._clock.stop_us, now_us + _MAX_RUN_AHEAD_US))
        horizon_us = self._radio.quiet_until(self._buttons.steady_until(limit_us))
        a, data = (len(result), result) if isinstance(result, bytes) else (result, b"")
        number, a, b, c, data = irq or (0, a, 0, 0, data)
        header = _REPLY.pack(number, now_us, horizon_us, grounded, a, b, c, len(data))
        self._unread = self._runtime.resume(header + data)

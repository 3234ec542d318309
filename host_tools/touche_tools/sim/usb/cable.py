"""A USB cable whose computer end is a pseudo-terminal."""

import os
import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from touche_tools.errors import UserError
from touche_tools.language import _
from touche_tools.sim.usb.uart import Uart

_CHUNK_BYTES = 4096


class Cable:
    def __init__(
        self, uart: Uart, on_open: Callable[[], None], on_close: Callable[[], None]
    ) -> None:
        if sys.platform != "linux":
            raise UserError(_("A simulated badge has a serial port only on Linux."))
        import tty

        self._near, far = os.openpty()
        tty.setraw(far)
        self.path = os.ttyname(far)
        os.close(far)  # so that a hang-up tells when no program has the port open
        os.set_blocking(self._near, False)
        self._poll = select.poll()
        self._poll.register(self._near, select.POLLIN)
        self._uart = uart
        self._on_open = on_open
        self._on_close = on_close
        self._unsent = bytearray()
        self.is_open = False
        self.last_used_s = 0.0  # by the real clock
        uart.listener = self._unsent.extend

    def pump(self) -> None:
        """Moves what is waiting at either end. What nobody listens to is lost."""
        events = sum(event for _unused, event in self._poll.poll(0))
        was_open, self.is_open = self.is_open, not events & select.POLLHUP
        if self.is_open and not was_open:
            self.last_used_s = time.monotonic()
            self._unsent.clear()
            self._on_open()
        elif was_open and not self.is_open:
            self._on_close()
        if events & select.POLLIN:
            self.last_used_s = time.monotonic()
            with suppress(OSError):  # the far end has just flushed or closed
                self._uart.send(os.read(self._near, _CHUNK_BYTES))
        if not self.is_open:
            self._unsent.clear()
        elif self._unsent:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._near, self._unsent)]

    def close(self) -> None:
        self._uart.disconnect()
        os.close(self._near)

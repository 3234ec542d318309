"""A guest in a thread of this process. It and the host take turns, and never run together."""

import ctypes
import mmap
import threading
import traceback
from collections import deque

from touche_tools.errors import UserError
from touche_tools.language import _
from touche_tools.sim.runtimes.base import Boot, Message, SimulationError, Spinning, take_messages
from touche_tools.sim.standins.filesystem import Filesystem
from touche_tools.sim.standins.modules import Modules

_MAX_UNREAD_BYTES = 1 << 23
_UNWIND_S = 0.2
_UNWIND_ATTEMPTS = 25


class _PowerLost(BaseException):
    """Unwinds the guest's thread. Its `finally` blocks run, but can no longer reach anything."""


class _ImageReader:
    def __init__(self, image: mmap.mmap) -> None:
        self._image = image
        self._position = 0

    def seek(self, position: int) -> None:
        self._position = position

    def readinto(self, into: bytearray) -> None:
        into[:] = self._image[self._position : self._position + len(into)]


class CPythonRuntime:
    def __init__(self, boot: Boot) -> None:
        if boot.setup["measure_heap"]:
            raise UserError(_("The heap can be measured only on MicroPython."))
        self._boot = boot
        self._said = bytearray()
        self._reply = b""
        self._stopped = self._ended = False
        self._guests_turn, self._hosts_turn = threading.Lock(), threading.Lock()
        self._guests_turn.acquire()
        self._hosts_turn.acquire()
        self._thread = threading.Thread(target=self._run, name="badge", daemon=True)
        self._thread.start()

    def resume(self, reply: bytes) -> deque[Message]:
        self._reply = reply
        self._guests_turn.release()
        if not self._hosts_turn.acquire(timeout=self._boot.patience_s):
            raise Spinning
        if self._ended:
            raise SimulationError("the guest's thread ended")
        messages: deque[Message] = deque()
        if not take_messages(self._said, messages):
            raise Spinning
        return messages

    def stop(self) -> None:
        self._stopped = True
        if self._guests_turn.locked():
            self._guests_turn.release()
        for _each in range(_UNWIND_ATTEMPTS):
            self._thread.join(_UNWIND_S)
            if not self._thread.is_alive():
                return
            # A thread that spins can be reached only from within the interpreter.
            thread_id = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(_PowerLost))

    # The rest runs in the guest's thread; `write` and `readinto` make this object its line.

    def write(self, data: bytes, count: int | None = None) -> None:
        if self._stopped:
            raise _PowerLost
        self._said += data[:count]
        if len(self._said) > _MAX_UNREAD_BYTES:
            self._hand_over()

    def readinto(self, into: bytearray | memoryview, count: int = 0) -> int:
        if not self._reply:
            self._hand_over()
        into = memoryview(into).cast("B")
        count = count or len(into)
        into[:count], self._reply = self._reply[:count], self._reply[count:]
        return count

    def _hand_over(self) -> None:
        self._hosts_turn.release()
        self._await_turn()

    def _await_turn(self) -> None:
        self._guests_turn.acquire()
        if self._stopped:
            raise _PowerLost

    def _print(self, text: str | bytes) -> None:
        if not self._stopped:
            self._boot.console(text.encode() if isinstance(text, str) else bytes(text))

    def _run(self) -> None:
        try:
            self._await_turn()
            self._run_guest()
        except _PowerLost:
            pass
        except BaseException:
            self._print(traceback.format_exc())
            self._ended = True
            self._hosts_turn.release()

    def _run_guest(self) -> None:
        setup = self._boot.setup
        filesystem = Filesystem()
        modules = Modules(filesystem, setup["heap_bytes"], self._print)
        host = modules.load("guest.host")
        host.setup, host.now_us, host.line = setup, setup["boot_us"], self
        startup = modules.load("guest.startup")
        startup.replace_modules()
        device = modules.load("guest.flash").BlockDevice(_ImageReader(self._boot.flash.image))
        startup.run(lambda: filesystem.mount(device))

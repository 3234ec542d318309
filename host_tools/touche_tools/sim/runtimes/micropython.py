"""A guest in a process of the real MicroPython interpreter."""

import json
import os
import select
import socket
import subprocess
import time
from collections import deque
from pathlib import Path

from touche_tools.sim.runtimes.base import Boot, Message, SimulationError, Spinning, take_messages
from touche_tools.sim.runtimes.compiled_guest import compiled_guest

# The guest and the gaps between its objects. It fills those with ballast, which slows collections.
_GUEST_HEAP_BYTES = 78 * 1024
_CPU_METER_BYTES = 30 * 1024
_COLLECTORS_SHARE = 64  # its tables take less than one part in so many
_CHUNK_BYTES = 1 << 16


class MicroPythonRuntime:
    def __init__(self, program: Path, boot: Boot) -> None:
        self._boot = boot
        self._received = bytearray()
        self._line, far_end = socket.socketpair()
        descriptors = (far_end.fileno(), boot.flash.file.fileno())
        start = f"from guest.unix import main; main({json.dumps(boot.setup)!r}, *{descriptors})"
        size = boot.setup["heap_bytes"] + _GUEST_HEAP_BYTES
        size += _CPU_METER_BYTES if boot.setup["cpu"] else 0
        heap = f"heapsize={size + size // _COLLECTORS_SHARE}"
        with far_end:
            self._process = subprocess.Popen(
                [program, "-X", heap, "-c", start],
                cwd=compiled_guest(),
                env={"MICROPYPATH": ":"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=descriptors,
                start_new_session=True,  # Ctrl-C is for the host, which then stops its guests
            )
        assert self._process.stdout
        self._console_fd = self._process.stdout.fileno()
        self._poll = select.poll()
        self._poll.register(self._console_fd, select.POLLIN)
        self._poll.register(self._line, select.POLLIN)

    def resume(self, reply: bytes) -> deque[Message]:
        messages: deque[Message] = deque()
        deadline = time.monotonic() + self._boot.patience_s
        try:
            if reply:
                self._line.sendall(reply)
            while (left_s := deadline - time.monotonic()) > 0:
                # What was printed before a call is in the pipe by then, so one pass takes both.
                awaits_reply = False
                for descriptor, _ in self._poll.poll(left_s * 1000):
                    chunk = os.read(descriptor, _CHUNK_BYTES)
                    if not chunk:
                        raise ConnectionError
                    if descriptor == self._console_fd:
                        self._boot.console(chunk)
                    else:
                        self._received += chunk
                        awaits_reply = take_messages(self._received, messages)
                if awaits_reply:
                    return messages
        except ConnectionError:
            self._boot.console(os.read(self._console_fd, _CHUNK_BYTES))
            raise SimulationError(f"MicroPython ended with status {self._process.wait()}") from None
        raise Spinning

    def stop(self) -> None:
        with self._process:  # closes its pipes and reaps it
            self._process.kill()
        self._line.close()

"""A board's MicroPython prompt, through mpremote. Going there stops the game."""

import ast
import base64
import re
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.resources import files

from mpremote.transport import TransportError  # type: ignore[import-untyped]

from touche_tools.device.ports import Port, Unplugged
from touche_tools.errors import UserError
from touche_tools.language import _

KNOCK_S = 6.0
_KNOCK_EVERY_S = 0.5
_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_INTERRUPT_S, _LEAVING_S = 0.05, 2.0
_RESET = b"import machine, time\ntime.sleep_ms(100)\nmachine.reset()"
_CHUNK_BYTES = 3072
# If the cable is pulled, a badge with a battery would sit at the prompt; this restarts it.
_WATCHDOG_S = 60

_FACTS = """\
import binascii, machine, os, sys
try:
    import bluetooth
except ImportError:
    bluetooth = None
print((binascii.hexlify(machine.unique_id()).decode(), os.uname().machine,
    tuple(sys.implementation.version[:3]), getattr(sys.implementation, "_mpy", 0) & 255,
    bool(bluetooth), os.statvfs("/")[2] > 0))
"""


class FlashFull(UserError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The board's flash is too full for the update; firmware and data are as "
                "they were. `touche flash --erase` backs it up and clears it."
            )
        )


@dataclass(frozen=True)
class Facts:
    id: str
    machine: str  # such as "ESP32C3 module with ESP32-C3"
    version: tuple[int, int, int]
    bytecode: int
    has_bluetooth: bool
    has_filesystem: bool

    @property
    def chip(self) -> str:
        """As board files spell it."""
        name = self.machine.rpartition(" with ")[2].lower().replace("-", "")
        family = re.match(r"esp32([cshp]\d+)?", name)
        return family[0] if family else name


def script(name: str) -> str:
    """The source of a file in `on_board`, whose scripts share one namespace there."""
    source = (files("touche_tools.device.on_board") / f"{name}.py").read_text("utf-8")
    return re.sub(r"(?m)^from touche_tools.*\n", "", source)


class Repl:
    def __init__(self, port: Port) -> None:
        self._port = port
        self._feed = ""
        # No soft reset yet: with an unreadable filesystem, a start never reaches the prompt.
        with self._talking():
            port.transport.enter_raw_repl(soft_reset=False)
        self.facts = Facts(*ast.literal_eval(self.run(_FACTS)))

    def prepare(self) -> None:
        """Frees the firmware's memory, and loads what the methods below need."""
        with self._talking():
            self._port.transport.enter_raw_repl(soft_reset=True)
        self.run(f"import machine\ndog = machine.WDT(timeout={_WATCHDOG_S * 1000})")
        self._feed = "dog.feed()\n"
        self.run(script("files"))

    def run(self, code: str) -> str:
        with self._talking():
            output, error = self._port.transport.exec_raw(self._feed + code, timeout=_WATCHDOG_S)
        if error:
            cause = error.decode(errors="replace").strip().rpartition("\n")[2]
            if re.search(r"OSError: (28\b|.*ENOSPC)", cause):
                raise FlashFull
            raise UserError(
                _("The board reported `{words}`. Restart it, and try again.").format(words=cause)
            )
        return str(output.decode(errors="replace"))

    def survey(self, *paths: str) -> dict[str, str | None]:
        """The SHA-256 of each file at or under these paths, and None for each folder."""
        listing = self.run("\n".join(f"survey({path!r})" for path in paths))
        rows = (line.partition(" ") for line in listing.splitlines())
        return {path: None if digest == "-" else digest for digest, _space, path in rows}

    def free_bytes(self) -> int:
        return int(self.run("print(os.statvfs('/')[0] * os.statvfs('/')[3])"))

    def read(self, path: str) -> bytes:
        return base64.b64decode(self.run(f"dump({path!r})"))

    def write(
        self, path: str, data: bytes, sent: Callable[[int], None] = lambda _count: None
    ) -> None:
        """In base64: `mpremote cp` spells bytecode with escapes, which takes twice as long."""
        for offset in range(0, len(data) or 1, _CHUNK_BYTES):
            chunk = data[offset : offset + _CHUNK_BYTES]
            lines = [f"file = open({path!r}, 'wb')"] if offset == 0 else []
            lines.append(f"file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            if offset + _CHUNK_BYTES >= len(data):
                lines.append("file.close()")
            self.run("\n".join(lines))
            sent(len(chunk))

    @contextmanager
    def _talking(self) -> Iterator[None]:
        with self._port.watched():
            try:
                yield
            except (TransportError, struct.error):
                raise Unplugged(
                    _(
                        "The board on {port} stopped answering. Check the cable, and run "
                        "the command again."
                    ).format(port=self._port.name)
                ) from None


@contextmanager
def prompt(port: Port, patience_s: float | None = None) -> Iterator[Repl | None]:
    """None if no MicroPython answers. However the visit ends, the board is restarted."""
    try:
        yield Repl(port) if _knock(port, patience_s or KNOCK_S) else None
    finally:
        with suppress(Unplugged):
            _restart(port)


def _restart(port: Port) -> None:
    """Asks nothing of the prompt, which may be in mid-command, out of step or out of memory."""
    port.write(b"\r\x03")
    time.sleep(_INTERRUPT_S)
    # If the reset cannot run, Ctrl-B and Ctrl-D start main.py, which takes no memory to ask for.
    port.write(b"\r\x01" + _RESET + b"\x04\x02\x04")
    _hears(port, _PROMPT + b"OK", _LEAVING_S)  # closing the port may drop what is not yet sent


def _knock(port: Port, patience_s: float) -> bool:
    """mpremote knocks only once, which a board that is still starting does not hear."""
    deadline = time.monotonic() + patience_s
    while time.monotonic() < deadline:
        port.write(b"\r\x03\r\x01")
        if _hears(port, _PROMPT, _KNOCK_EVERY_S):
            # Answers to other knocks may be on their way, and mpremote would misread them.
            port.write(b"print('in', 'step')\x04")
            if _hears(port, b"in step\r\n\x04\x04>", patience_s):
                return True
    return False


def _hears(port: Port, words: bytes, patience_s: float) -> bool:
    deadline, heard = time.monotonic() + patience_s, b""
    while words not in heard and time.monotonic() < deadline:
        heard = heard[-len(words) :] + port.read()
    return words in heard

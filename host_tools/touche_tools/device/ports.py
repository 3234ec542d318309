"""Finds boards' serial ports, and opens one without restarting its board."""

import errno
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import serial  # type: ignore[import-untyped]
from mpremote.transport import TransportError  # type: ignore[import-untyped]
from mpremote.transport_serial import SerialTransport  # type: ignore[import-untyped]
from serial.tools import list_ports  # type: ignore[import-untyped]

from touche_tools.errors import UserError
from touche_tools.language import N_, _

# USB vendor and product ids of what joins an ESP32 to the cable.
BRIDGES = {
    (0x10C4, 0xEA60): "CP210x",
    (0x1A86, 0x7523): "CH340",
    (0x1A86, 0x55D3): "CH343",
    (0x1A86, 0x55D4): "CH9102",
    (0x0403, 0x6001): "FT232",
    (0x303A, 0x1001): N_("the chip's own USB"),
    (0x303A, 0x4001): N_("MicroPython's USB"),
}
NO_PORT = N_(
    "No board is plugged in. Use a cable that carries data, install the board's USB driver"
    " (CP210x or CH9102) if no port appears, or name the port with --port."
)
_STALL_S = 10
RETURN_S = 10


class Unplugged(UserError):
    """The port is not there, or went away."""


class Busy(UserError):
    """Another program has the port."""


class Forbidden(UserError):
    """The system does not let this user open the port."""


def find_ports() -> dict[str, str]:
    """Each likely port, and its USB bridge."""
    found, sockets = {}, set()
    for port in sorted(list_ports.comports(), key=lambda port: str(port.device)):
        # With two drivers, macOS lists one board twice. On Windows, boards on different USB
        # controllers may share a location.
        socket = port.location if sys.platform == "darwin" and port.location else port.device
        if (port.vid, port.pid) in BRIDGES and socket not in sockets:
            sockets.add(socket)
            found[port.device] = BRIDGES[port.vid, port.pid]
    return found


def is_present(name: str) -> bool:
    listed = (port.device.casefold() for port in list_ports.comports())
    return name.casefold() in listed or (sys.platform != "win32" and Path(name).exists())


def the_port(name: str | None) -> str:
    """The named port, or the only one there is."""
    found = [name] if name else list(find_ports())
    if not found:
        raise UserError(_(NO_PORT))
    if len(found) > 1:
        raise UserError(
            _("Several boards are plugged in: {ports}. Pick with --port.").format(
                ports=", ".join(found)
            )
        )
    return found[0]


class _Transport(SerialTransport):  # type: ignore[misc]
    def read_until(self, least: int, ending: bytes, *args: Any, **options: Any) -> bytes:
        """Raises on silence, before mpremote can print what it got over our progress bars."""
        data: bytes = super().read_until(least, ending, *args, **options)
        if not data.endswith(ending):
            raise TransportError("no answer")
        return data


class Port:
    """mpremote opens and closes it: it knows the order of DTR and RTS that avoids a reset."""

    def __init__(self, name: str, patience_s: float = 0) -> None:
        self.name = name
        self.transport = self._open_within(patience_s)

    def __enter__(self) -> "Port":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(OSError):
            self.transport.close()
        with suppress(OSError):
            self.transport.serial.close()

    def reopen(self) -> None:
        """A chip with its own USB drops off the bus for a moment when it restarts."""
        self.close()
        self.transport = self._open_within(RETURN_S)

    def write(self, data: bytes) -> None:
        with self.watched():
            self.transport.serial.write(data)

    def read(self) -> bytes:
        """What has arrived, after a short pause if nothing has."""
        with self.watched():
            if waiting := self.transport.serial.in_waiting:
                return bytes(self.transport.serial.read(waiting))
        time.sleep(0.002)
        return b""

    @contextmanager
    def watched(self) -> Iterator[None]:
        try:
            yield
        except OSError:  # pyserial's errors are among these
            raise Unplugged(
                _(
                    "The connection to {port} broke. Check the cable, and run the command again."
                ).format(port=self.name)
            ) from None

    def _open_within(self, patience_s: float) -> Any:
        deadline = time.monotonic() + patience_s
        while time.monotonic() < deadline:
            with suppress(UserError):
                return self._open()
            time.sleep(0.2)
        return self._open()

    def _open(self) -> Any:
        try:
            transport = _Transport(self.name, timeout=_STALL_S)
            transport.serial.write_timeout = _STALL_S
        except (TransportError, OSError, ValueError):
            raise _why_not(self.name) from None
        return transport


def _why_not(name: str) -> UserError:
    """mpremote drops the cause, so ask pyserial again."""
    try:
        serial.serial_for_url(name, exclusive=True).close()
    except (OSError, ValueError) as error:
        return explain_refusal(name, error)
    return Busy(_("{port} was busy for a moment. Run the command again.").format(port=name))


def explain_refusal(name: str, error: Exception) -> UserError:
    # On Windows pyserial gives no number, only the inner error's name; there, denied means busy.
    number, text = getattr(error, "errno", None), str(error)
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return Unplugged(
            _("There is no port {port}. Plug the board in; `touche ports` lists them.").format(
                port=name
            )
        )
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return Busy(
            _(
                "{port} is busy. Close the program that has it open, such as Thonny, "
                "mpremote or another touche."
            ).format(port=name)
        )
    if number in (errno.EACCES, errno.EPERM):
        return Forbidden(
            _(
                "No permission to open {port}. Join its group (`sudo usermod -aG dialout "
                "$USER`; uucp on Arch), then log in again."
            ).format(port=name)
        )
    return UserError(
        _("{port} does not open as a serial port ({text}). `touche ports` lists them.").format(
            port=name, text=text
        )
    )

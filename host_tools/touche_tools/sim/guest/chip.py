"""The part of `machine` that needs no pin: the clock, resets, the watchdog and the RTC."""

from __future__ import annotations

from . import host, time, wire
from .wire import DEEPSLEEP_RESET, HARD_RESET, PWRON_RESET, SOFT_RESET, WDT_RESET  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .host import Data

_WAKING_US = 1000


def freq(hz: int | None = None) -> Any:
    if hz is None:
        return host.setup["frequency_hz"]
    if hz not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, host.setup["top_hz"]):
        raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
    host.note_running(0, 1)  # what it ran at the old frequency
    host.setup["frequency_hz"] = hz
    host.post(wire.SET_FREQUENCY, hz)
    while hz < 80_000_000:  # accepted, and the board hangs
        host.work(1_000_000)
    return None


def unique_id() -> bytes:
    return bytes(host.setup["mac"])


def reset() -> None:
    host.call(wire.RESET, HARD_RESET)


def soft_reset() -> None:
    raise SystemExit


def lightsleep(duration: int) -> None:
    """The pins' falls and the serial port go unnoticed, and a poorer oscillator keeps the time."""
    if host.radio_on:
        raise NotImplementedError("light sleep breaks a running radio")
    duration_us = duration * 1000
    host.post(wire.NAP, duration_us)
    host.work(duration_us + _WAKING_US)
    host.note_running(_WAKING_US)
    time._origin_us -= duration * host.setup["sleep_drift_ppm"] // 1000
    on_falls, host.on_falls = host.on_falls, None
    host.wait(0)
    host.take_falls()
    host.on_falls = on_falls


def deepsleep(duration: int = -1) -> None:
    host.call(wire.RESET, DEEPSLEEP_RESET, duration)


def reset_cause() -> int:
    return int(host.setup["reset_cause"])


class WDT:
    """There is one watchdog, however many of these are made."""

    timeout = 0

    def __init__(self, id: int = 0, timeout: int = 5000) -> None:
        if id or timeout <= 0:
            raise ValueError("WDT timeout too short")
        WDT.timeout = timeout
        self.feed()

    def feed(self) -> None:
        host.watchdog_us = host.now_us + WDT.timeout * 1000


class RTC:
    def memory(self, data: Data | str | None = None) -> bytes | None:
        if data is None:
            return bytes(host.setup["kept_in_rtc"])
        data = bytes(host.as_bytes(data))
        if len(data) > 2048:
            raise ValueError("buffer too long")
        host.setup["kept_in_rtc"] = data
        host.post(wire.REMEMBER, data=data)
        return None

"""`time`, on the virtual clock. Ticks wrap at 2**30, as on the ESP32."""

from __future__ import annotations

from . import host

_MASK = (1 << 30) - 1
_HALF = 1 << 29
_SPIN_US = 10_000  # a sleep's last tick of the RTOS is a busy wait, with the interpreter locked
_origin_us: int = host.setup["ticks_origin_us"]


def ticks_ms() -> int:
    return (host.now_us - _origin_us) // 1000 & _MASK


def ticks_us() -> int:
    return (host.now_us - _origin_us) & _MASK


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + _HALF) & _MASK) - _HALF


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF < delta < _HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) & _MASK


def time() -> int:
    """Seconds since power-on: nothing sets a badge's clock."""
    return (host.now_us - int(host.setup["power_on_us"])) // 1_000_000


def sleep_us(duration: int) -> None:
    duration = max(duration, 0) | 0  # `|` refuses a float, as the chip does
    host.wait(duration, duration)
    host.note_running(duration)


def sleep_ms(duration: int) -> None:
    duration = max(duration | 0, 0) * 1000
    host.wait(duration, _SPIN_US)
    host.note_running(min(duration, _SPIN_US))


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))

"""The guest's clock, and its line to the host.

With every reply the host gives a *horizon*: up to that time no IRQ arrives and no pin changes.
Waits that end within it only move the local clock, which is what makes the simulator fast.
"""

from __future__ import annotations

import gc
import struct
from array import array

from . import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Data = bytes | bytearray | memoryview

_MAX_OVERRUN_US = 100_000
_MAX_WAIT_US = 1_000_000_000
_RUNNING_BATCH_US = 100_000
_HEADER_BYTES = struct.calcsize(wire.MESSAGE)
_OUTBOX_BYTES = 8192

# Set before the firmware starts.
setup: dict[str, Any] = {}  # see `sim.boot_setup`
line: Any = None  # a stream to the host
heap_baseline = 0  # stays 0 unless the heap is measured
droppable: Any = None  # a function that says how much of the live heap is not to count

now_us = 0
on_irq: Callable[[int, int, int, int, memoryview], None] | None = None
on_falls: Callable[[bytes], None] | None = None  # once the firmware watches a pin's edges
in_irq = False
radio_on = False
watchdog_us = 0  # when it resets the chip; 0 until it is started

_horizon_us = -1
_grounded = 0
_heap_peak = _running_us = 0
_outbox = memoryview(bytearray(_OUTBOX_BYTES))  # posts gather here, to spare system calls
_outbox_used = 0
# MicroPython allocates to read a "q", and on Windows an "l" is too short.
_reply = array("l" if struct.calcsize("l") == 8 else "q", bytes(struct.calcsize(wire.REPLY)))
_irq_data = memoryview(bytearray(wire.MAX_MTU))


def as_bytes(buffer: Any) -> Data:
    """Any buffer in a form whose `len` counts bytes, copied only if it must be."""
    if isinstance(buffer, str):
        return buffer.encode()
    view = memoryview(buffer)
    return view if view.itemsize == 1 else bytes(view)


def post(kind: int, a: int = 0, b: int = 0, c: int = 0, data: Data = b"") -> None:
    global _outbox_used
    length = len(data)
    if _outbox_used + _HEADER_BYTES + length > _OUTBOX_BYTES:
        _flush()
    struct.pack_into(wire.MESSAGE, _outbox, _outbox_used, kind, now_us, a, b, c, length)
    start = _outbox_used + _HEADER_BYTES
    if start + length > _OUTBOX_BYTES:
        _outbox_used = start
        _flush(data)
        return
    if length:
        _outbox[start : start + length] = data
    _outbox_used = start + length


def _flush(more: Data = b"") -> None:
    global _outbox_used
    try:
        line.write(_outbox, _outbox_used)
        _outbox_used = 0
        if more:
            line.write(more)
    except OSError:
        raise SystemExit  # the host is gone


def call(kind: int, a: int = 0, b: int = 0, c: int = 0, data: Data = b"") -> int:
    """Ask the host and return its result; an IRQ that comes instead is served."""
    global now_us, _horizon_us, _grounded
    post(kind, a, b, c, data)
    _flush()
    if not line.readinto(_reply):
        raise SystemExit
    # Nothing is allocated here: the heap may be full, or locked while a finaliser closes a file.
    length = _reply[7]
    if length:
        line.readinto(_irq_data, length)
    irq, now_us, _horizon_us = _reply[0], _reply[1], _reply[2]
    _grounded, a = _reply[3], _reply[4]
    if irq == wire.CTRL_C:
        raise KeyboardInterrupt
    if irq and on_irq:
        on_irq(irq, a, _reply[5], _reply[6], _irq_data[:length])
    return a


def fetch() -> bytes:
    """The program that the REPL was given."""
    data = b""
    while length := call(wire.FETCH):
        data += bytes(_irq_data[:length])
    return data


def wait(duration_us: int, spin_us: int = 0) -> None:
    """Let time pass with IRQs served. Those that come in the last `spin_us` wait for the end."""
    global now_us
    if heap_baseline:
        sample_heap()
    until_us = now_us + duration_us
    while until_us > _horizon_us or 0 < watchdog_us <= until_us:
        duration_us = min(until_us, watchdog_us or until_us) - now_us
        call(wire.WAIT, min(max(duration_us, 0), _MAX_WAIT_US), not in_irq, spin_us)
        work(0)
        if now_us >= until_us and (in_irq or now_us <= _horizon_us):
            break
        until_us = max(until_us, now_us)
    else:
        now_us = until_us
    if on_falls and not in_irq:
        on_falls(take_falls())


def take_falls() -> bytes:
    if not _grounded >> wire.PIN_FELL & 1:
        return b""
    return bytes(_irq_data[: call(wire.TAKE_FALLS)])


def work(duration_us: int) -> None:
    """Let time pass with IRQs held back, as in a C call that keeps the interpreter's lock."""
    global now_us
    now_us += duration_us
    if 0 < watchdog_us <= now_us:
        now_us = watchdog_us
        call(wire.RESET, wire.WDT_RESET)
    if now_us > _horizon_us + _MAX_OVERRUN_US:
        call(wire.WAIT)


def note_running(duration_us: int, least_us: int = _RUNNING_BATCH_US) -> None:
    """The processor draws more while it runs. That is told in batches, to spare messages."""
    global _running_us
    _running_us += duration_us
    if _running_us >= least_us:
        post(wire.RUNNING, _running_us)
        _running_us = 0


def is_grounded(pin: int) -> bool:
    if now_us > _horizon_us:
        wait(0)
    return bool(_grounded >> pin & 1)


def sample_heap() -> None:
    global _heap_peak
    # Collecting is slow, and cannot find more alive than is allocated.
    if heap_baseline and gc.mem_alloc() - heap_baseline > _heap_peak:  # type: ignore[attr-defined]
        gc.collect()
        live = gc.mem_alloc() - heap_baseline  # type: ignore[attr-defined]
        if live > _heap_peak and droppable:
            live -= droppable()
        if live > _heap_peak:
            _heap_peak = live
            post(wire.HEAP_PEAK, live)

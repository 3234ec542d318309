"""Counts the firmware's work from below it, and lets the time for that work pass.

The interpreter runs one scheduled callback at each jump in the bytecode, so a callback that
schedules itself counts the jumps. `natives` counts the work that is done in C. The simulator's own
jumps and allocations are kept apart, and are free. `sim.cpu` has the prices.
"""

from __future__ import annotations

import os as native_os
import sys as native_sys

from micropython import mem_current, mem_total, schedule  # type: ignore[import-not-found]

from . import bluetooth, flash, host, machine, natives, time, wire
from .natives import ALLOCATED_BYTE, JUMP, KEPT_BYTE, OWN_JUMP, counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_WORD_BYTES = 8
_LEAST_CHARGE_US = 100  # less is carried over, which spares messages to the host

_prices: list[int] = host.setup["cpu"]["cycles"]
_jumps = _booked_jumps = _booked_total = _booked_current = 0
_toll = (0, 0, 0)  # the jumps, bytes and kept bytes that a crossing itself leaves on the far side
_in_simulator = False
_paid_cycles = _interrupted_us = 0


def _count_jump(_: object) -> None:
    global _jumps
    _jumps += 1
    schedule(_count_jump, 0)


def _cross(into_simulator: bool, packed_bytes: int = 0) -> None:
    """Books what was done since the last crossing to the side that did it."""
    global _booked_jumps, _booked_total, _booked_current, _in_simulator
    if _in_simulator:
        counts[OWN_JUMP] += _jumps - _booked_jumps
    else:
        counts[JUMP] += _jumps - _booked_jumps - _toll[0]
        counts[ALLOCATED_BYTE] += mem_total() - _booked_total - _toll[1] - packed_bytes
        counts[KEPT_BYTE] += mem_current() - _booked_current - _toll[2] - packed_bytes
    _booked_jumps, _booked_total, _booked_current = _jumps, mem_total(), mem_current()
    _in_simulator = into_simulator


def _pay(open_to_irqs: bool) -> None:
    """The handler interleaves with the main code, and delays it by what it takes itself."""
    global _paid_cycles, _interrupted_us
    natives.collect_when_due()
    cycles = 0
    for kind in range(len(_prices)):
        cycles += _prices[kind] * counts[kind]
    mhz = host.setup["cpu"]["mhz"] or host.setup["frequency_hz"] // 1_000_000
    mhz = min(mhz, host.setup["cpu"]["top_mhz"])
    owed_us = (cycles - _paid_cycles) // mhz
    if owed_us < _LEAST_CHARGE_US:
        return
    _paid_cycles += owed_us * mhz
    host.note_running(owed_us)
    if not open_to_irqs:
        _interrupted_us += owed_us
        host.work(owed_us)
    while open_to_irqs and owed_us:
        _interrupted_us = 0
        host.wait(owed_us)
        owed_us = _interrupted_us


def _metered(function: Callable[..., Any], pays: bool, open_to_irqs: bool) -> Callable[..., Any]:
    """A way into the simulator. The firmware's work so far is paid for first, if it `pays`."""

    def entry(*arguments: Any) -> Any:
        if _in_simulator:
            return function(*arguments)
        _cross(True, _WORD_BYTES * len(arguments))
        try:
            if pays:
                _pay(open_to_irqs and not host.in_irq)
            return function(*arguments)
        finally:
            _cross(False)

    return entry


def _as_firmware(handler: Callable[[int, Any], object]) -> Callable[[int, Any], None]:
    def entry(event: int, data: Any) -> None:
        was_in_simulator = _in_simulator
        _cross(False)
        try:
            handler(event, data)
        finally:
            _cross(True)
            _pay(False)
            _cross(was_in_simulator)

    return entry


def _meter() -> None:
    natives.replace(lambda function: _metered(function, False, False))
    stack, device = bluetooth._Stack, flash.BlockDevice
    set_handler, read, write = stack.irq, device.readblocks, flash._WrittenFile.write

    def counted_read(*arguments: Any) -> None:
        natives.note_flash_read(len(arguments[2]))
        read(*arguments)

    def counted_write(file: Any, data: Any) -> Any:
        counts[natives.STORED_BYTE] += len(data)
        return write(file, data)

    flash._WrittenFile.write = counted_write  # type: ignore[method-assign,assignment]
    stack.irq = lambda self, handler: set_handler(self, handler and _as_firmware(handler))  # type: ignore[method-assign]
    machine._run_handler = _as_firmware(machine._run_handler)  # type: ignore[assignment]
    device.readblocks = _metered(counted_read, False, False)  # type: ignore[method-assign]
    for owner, names, pays, open_to_irqs in (
        (device, ("writeblocks", "ioctl"), True, False),
        (machine.Pin, ("value",), True, True),
        (machine.SPI, ("write",), True, True),
        (machine.I2C, ("writevto",), True, True),
        (machine.PWM, ("duty_u16", "freq"), True, True),
        (machine.WDT, ("feed",), True, True),
        (time, ("ticks_ms", "ticks_us"), True, True),
        (host, ("wait", "call", "is_grounded"), True, True),
    ):
        for name in names:
            setattr(owner, name, _metered(getattr(owner, name), pays, open_to_irqs))
    schedule(_count_jump, 0)
    _weigh_the_toll()


def _weigh_the_toll() -> None:
    global _toll
    nothing = _metered(lambda *_: None, False, False)
    nothing(0, 0)
    counts[JUMP] = counts[ALLOCATED_BYTE] = counts[KEPT_BYTE] = 0
    nothing(0, 0)
    _toll = (counts[JUMP], counts[ALLOCATED_BYTE], counts[KEPT_BYTE])


def _at_each_turn(note: Callable[[], object]) -> None:
    feed = machine.WDT.feed

    def noted_feed(watchdog: machine.WDT) -> None:
        feed(watchdog)
        note()

    machine.WDT.feed = noted_feed  # type: ignore[method-assign,assignment]


def _report() -> None:
    native_sys.stdout.write("%d %s\n" % (host.now_us, counts))


def start() -> None:
    task = host.setup["cpu"]["task"]
    if task == wire.MARK_TURNS:  # callgrind is told to note its count at this call
        _at_each_turn(lambda: native_os.unsetenv("-"))
        return
    _meter()
    if task == wire.REPORT_TURNS:
        _at_each_turn(_metered(_report, False, False))

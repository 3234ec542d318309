"""The chip's identity, and what it remembers of its last restart."""

from __future__ import annotations

import os
import time
from binascii import hexlify

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def chip_id() -> str:
    return hexlify(machine.unique_id()).decode()


def free_flash_bytes() -> int:
    block_bytes, _, _, free_blocks = os.statvfs("/")[:4]
    return int(block_bytes * free_blocks)


def duration_ms(work: Callable[[], object]) -> int:
    started = time.ticks_ms()
    work()
    return time.ticks_diff(time.ticks_ms(), started)


def bitten_by_watchdog() -> bool:
    return machine.reset_cause() == machine.WDT_RESET


def has_slept() -> bool:
    return machine.reset_cause() == machine.DEEPSLEEP_RESET


def crashes_in_a_row() -> int:
    """Kept where a restart leaves it and switching off clears it."""
    return len(machine.RTC().memory())


def set_crashes_in_a_row(count: int) -> None:
    machine.RTC().memory(b"!" * min(count, 9))

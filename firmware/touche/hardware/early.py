"""What must happen before the rest of the firmware is loaded."""

from __future__ import annotations

import gc

import bluetooth
import machine

from touche.hardware.pace import FASTEST_C3_HZ, FASTEST_HZ

_COLLECT_EVERY_BYTES = 49152


def prepare() -> None:
    try:
        machine.freq(FASTEST_HZ)
    except ValueError:
        machine.freq(FASTEST_C3_HZ)
    # The radio needs large blocks of memory, and the random generator needs the radio.
    bluetooth.BLE().active(True)
    # While the badge starts, lasting objects must not be strewn among garbage over the whole heap.
    gc.threshold(_COLLECT_EVERY_BYTES)

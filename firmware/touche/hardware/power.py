"""The cell, and the board's ways to restart and to stop."""

from __future__ import annotations

import time

import bluetooth
import machine
from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import Board

_LAST_WORDS_MS = 60  # for the serial port to finish
_SAMPLES = 7
_LOW_MV = 3550  # about a tenth is left
_CHARGED_AGAIN_MV = 3750
_NO_CELL_MV = 2500  # a running chip cannot have less, so nothing is wired to the pin


class Power:
    def __init__(self, board: Board) -> None:
        self.battery_mv: int | None = None  # as last measured
        self.is_low = False
        self._battery = board.get("battery")
        self._hold = board["power"]["hold"] if "power" in board else None

    def measure_battery(self) -> int | None:
        """The median ignores the radio's bursts."""
        wiring = self._battery
        if not wiring:
            return None
        gate = Pin(wiring["enable"], Pin.OUT, value=1) if "enable" in wiring else None
        adc = ADC(Pin(wiring["pin"]), atten=ADC.ATTN_11DB)
        time.sleep_ms(2)
        microvolts = sorted(adc.read_uv() for _ in range(_SAMPLES))[_SAMPLES // 2]
        if gate:
            gate.value(0)  # the divider drains the cell while it is on
        millivolts = int(microvolts // 1000 * wiring["divider"])
        self.battery_mv = millivolts if millivolts >= _NO_CELL_MV else None
        self.is_low = _NO_CELL_MV <= millivolts <= (_CHARGED_AGAIN_MV if self.is_low else _LOW_MV)
        return self.battery_mv

    def restart(self) -> None:
        time.sleep_ms(_LAST_WORDS_MS)
        if self._hold is not None:  # a hard reset would drop that pin
            machine.soft_reset()
        machine.reset()

    def switch_off(self) -> None:
        bluetooth.BLE().active(False)
        if self._hold is not None:
            Pin(self._hold, Pin.OUT, value=0)
        machine.deepsleep()

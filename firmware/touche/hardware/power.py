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
_FLAT_MV = 3350  # below this the regulator soon lets the chip brown out
_UNWIRED_MV = 2500  # less comes from a pin with nothing on it
_NO_CELL_MV = 2900  # the chip would not run on less, so the power comes from USB

# With no cell, the pin shows the charger's idle output, which wanders. A cell falls by one step in
# ten minutes or more, and stands still over a few seconds.
_STEP_MV, _STILL_MV = 150, 50
_DOUBT_PER_STEP = 20  # and one less with each reading that makes no step
_TRUSTED_DOUBT, _MOST_DOUBT = 60, 120
_FLAT_READINGS = 7


class Power:
    def __init__(self, board: Board) -> None:
        self.battery_mv: int | None = None  # as last measured
        self.is_low = False
        self.flat_readings = 0  # in a row, and all alike
        self._first_flat_mv = self._step_mv = self._doubt = 0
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
        self.battery_mv = millivolts if millivolts >= _UNWIRED_MV else None
        self._judge(millivolts)
        return self.battery_mv

    def is_flat(self) -> bool:
        return self.flat_readings >= _FLAT_READINGS

    def restart(self) -> None:
        time.sleep_ms(_LAST_WORDS_MS)
        if self._hold is not None:  # a hard reset would drop that pin
            machine.soft_reset()
        machine.reset()

    def stop_radio(self) -> None:
        """Until a restart: a heap that has grown leaves it no room to start again."""
        bluetooth.BLE().active(False)

    def nap(self, milliseconds: int) -> None:
        """Light sleep, once the radio is stopped. Memory and outputs stay; USB is not heard."""
        machine.lightsleep(milliseconds)

    def switch_off(self, milliseconds: int) -> None:
        """It starts afresh after that time, or on a board with a latch, when USB feeds it."""
        self.stop_radio()
        if self._hold is not None:
            Pin(self._hold, Pin.OUT, value=0)
        machine.deepsleep(milliseconds)

    def _judge(self, millivolts: int) -> None:
        if abs(millivolts - self._step_mv) >= _STEP_MV:
            self._doubt = min(self._doubt + _DOUBT_PER_STEP * bool(self._step_mv), _MOST_DOUBT)
            self._step_mv = millivolts
        elif self._doubt:
            self._doubt -= 1
        is_cell = millivolts >= _NO_CELL_MV and self._doubt <= _TRUSTED_DOUBT
        self.is_low = is_cell and millivolts <= (_CHARGED_AGAIN_MV if self.is_low else _LOW_MV)
        if abs(millivolts - self._first_flat_mv) > _STILL_MV:
            self._first_flat_mv, self.flat_readings = millivolts, 0
        self.flat_readings = self.flat_readings + 1 if is_cell and millivolts <= _FLAT_MV else 0

"""Where a board's power comes from: USB or its cell, perhaps through a latch."""

import math
from random import Random

from touche_tools.device.boards import Board
from touche_tools.sim.circuit import Circuit

BROWN_OUT_MV = 3000
POWER_BUTTON_US = 1_000_000  # how long a finger keeps on a board that has a latch
_NOISE_MV = 12
_CHARGING_MV = 3700  # a charger's current lifts a flat cell's terminals this far; assumed
_NO_CELL_MV = (2600, 4300)  # between these an idle charger's output wanders; assumed
_ADC_RANGE_MV = (150, 2450)  # it reads the nearer end for anything outside


class Supply:
    def __init__(self, board: Board, random: Random) -> None:
        self._board = board
        self._random = random
        self.battery_mv = 4000
        self.has_cell = True
        self.usb = False
        self.latched = False
        self.wander_s = 300.0  # the period of that wandering

    def can_feed(self, on_for_us: int) -> bool:
        connected = not self._board.power or self.latched or on_for_us < POWER_BUTTON_US
        return self.usb or (connected and self.has_cell and self.battery_mv >= BROWN_OUT_MV)

    def measure_uv(self, pin: int, circuit: Circuit, now_us: int) -> int:
        battery, millivolts = self._board.battery, 0.0
        if battery and pin == battery.pin:
            connected = battery.enable is None or circuit.is_high(battery.enable)
            millivolts = self._terminals_mv(now_us) / battery.divider if connected else 0
        least, most = _ADC_RANGE_MV
        return round(min(max(self._random.gauss(millivolts, _NOISE_MV), least), most)) * 1000

    def _terminals_mv(self, now_us: int) -> float:
        if not self.has_cell:
            least, most = _NO_CELL_MV
            return (
                least + (most - least) * (1 + math.cos(math.tau * now_us / 1e6 / self.wander_s)) / 2
            )
        return max(self.battery_mv, _CHARGING_MV) if self.usb else self.battery_mv

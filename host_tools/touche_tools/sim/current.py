"""The current that a badge draws from its cell. docs/boards.md gives each figure's source."""

from collections.abc import Mapping
from dataclasses import dataclass

from touche_tools.sim.ble.radio import Radio

BOARD_MA = 0.3  # regulator and charger; all that is left in deep sleep
LIGHT_SLEEP_MA = 0.8
LCD_AWAKE_MA, BACKLIGHT_MA = 7.0, 13.0
OLED_AWAKE_MA, OLED_ALL_LIT_MA = 0.5, 30.0
BUZZER_MA, MOTOR_MA, FLASH_WRITE_MA = 20.0, 80.0, 20.0

_RADIO_EVENT_MA, _RADIO_EVENT_US = 99.0, 3000  # for an advert or a link's event, waking included
_RUNNING_MA = {80: 5.5, 160: 8.5, 240: 19.0}  # more than asleep, by MHz
_US_PER_HOUR = 3_600_000_000


@dataclass(frozen=True)
class _Draw:
    processor_ma: Mapping[int, float]  # by MHz, with the radio off
    radio_on_ma: float  # more, for as long as BLE is active
    listening_ma: float  # more again, within a scan's window


_CHIPS = {
    "esp32": _Draw({80: 25.5, 160: 35.5, 240: 49.0}, radio_on_ma=5.5, listening_ma=69.0),
    # The stock images for these two leave the radio no sleep between its events.
    "esp32c3": _Draw({80: 25.0, 160: 30.0}, radio_on_ma=52.0, listening_ma=10.0),
    "esp32s3": _Draw({80: 35.0, 160: 45.0, 240: 60.0}, radio_on_ma=52.0, listening_ma=10.0),
}


def processor_ma(chip: str, hz: int) -> float:
    return _CHIPS[chip].processor_ma[max(hz // 1_000_000, 80)]


def running_ma(hz: int) -> float:
    return _RUNNING_MA[max(hz // 1_000_000, 80)]


def radio_ma(chip: str, radio: Radio) -> float:
    if not radio.active:
        return 0.0
    intervals_us = [end.link.interval_us for end in radio.ends.values()]
    if radio.advertising:
        intervals_us.append(radio.advertising.interval_us)
    busy = min(sum(_RADIO_EVENT_US / interval_us for interval_us in intervals_us), 1)
    draw = _CHIPS[chip]
    return draw.radio_on_ma + busy * _RADIO_EVENT_MA + radio.listening_share * draw.listening_ma


class Meter:
    """Each load is summed by its own time, as the guest's pins run ahead of the radio."""

    def __init__(self) -> None:
        self._loads: dict[str, tuple[float, int]] = {}  # milliamperes, and since when
        self._spent = 0.0  # mA·µs

    def draw(self, load: str, milliamperes: float, now_us: int) -> None:
        before, since_us = self._loads.get(load, (0.0, now_us))
        if milliamperes != before:
            self._spent += before * (now_us - since_us)
            self._loads[load] = (milliamperes, now_us)

    def pulse(self, milliamperes: float, duration_us: int) -> None:
        self._spent += milliamperes * duration_us

    def switch_off(self, now_us: int) -> None:
        for load in self._loads:
            self.draw(load, 0.0, now_us)

    def charge_mah(self, now_us: int) -> float:
        running = sum(drawn * (now_us - since_us) for drawn, since_us in self._loads.values())
        return (self._spent + running) / _US_PER_HOUR

"""What each chip's pins can do, after ESP-IDF's GPIO tables and MicroPython's stock images."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from touche_tools.language import N_


@dataclass(frozen=True)
class Pins:
    existing: frozenset[int]
    input_only: frozenset[int]  # these have no pull-up of their own either
    adc1: tuple[int, ...]
    adc2: tuple[int, ...]  # shared with the radio
    taken: Mapping[int, str]  # and by what
    psram: frozenset[int]  # taken on some modules only
    boot: int  # held low at power-on, it starts the bootloader
    # The strapping pins: what happens if one is at the wrong level during a reset.
    must_be_high: Mapping[int, str]
    must_be_low: Mapping[int, str]
    spi_buses: tuple[int, ...]
    i2c_buses: tuple[int, ...]


def _taken(flash: Iterable[int], uart: Iterable[int], usb: Iterable[int] = ()) -> dict[int, str]:
    users = {N_("the flash"): flash, N_("the serial console"): uart, "USB": usb}
    return {pin: user for user, pins in users.items() for pin in pins}


_BOOTLOADER = N_("the chip would start its bootloader")
_NO_FLASHING = N_("the chip could not be flashed")
_FLASH_VOLTAGE = N_("the flash would get 1.8 V")

PINS = {
    "esp32": Pins(
        existing=frozenset([*range(24), 25, 26, 27, *range(32, 40)]),
        input_only=frozenset(range(34, 40)),
        adc1=tuple(range(32, 40)),
        adc2=(0, 2, 4, 12, 13, 14, 15, 25, 26, 27),
        taken=_taken(flash=range(6, 12), uart=(1, 3)),
        psram=frozenset((16, 17)),
        boot=0,
        must_be_high={0: _BOOTLOADER},
        must_be_low={2: _NO_FLASHING, 12: _FLASH_VOLTAGE},
        spi_buses=(1, 2),
        i2c_buses=(0, 1),
    ),
    "esp32c3": Pins(
        existing=frozenset(range(22)),
        input_only=frozenset(),
        adc1=tuple(range(5)),
        adc2=(5,),
        taken=_taken(flash=range(11, 18), uart=(20, 21), usb=(18, 19)),
        psram=frozenset(),
        boot=9,
        must_be_high={8: _NO_FLASHING, 9: _BOOTLOADER},
        must_be_low={},
        spi_buses=(1,),
        i2c_buses=(0,),
    ),
    "esp32s3": Pins(
        existing=frozenset([*range(22), *range(26, 49)]),
        input_only=frozenset(),
        adc1=tuple(range(1, 11)),
        adc2=tuple(range(11, 21)),
        taken=_taken(flash=range(26, 33), uart=(43, 44), usb=(19, 20)),
        psram=frozenset(range(33, 38)),
        boot=0,
        must_be_high={0: _BOOTLOADER},
        must_be_low={45: _FLASH_VOLTAGE, 46: _NO_FLASHING},
        spi_buses=(1, 2),
        i2c_buses=(0, 1),
    ),
}

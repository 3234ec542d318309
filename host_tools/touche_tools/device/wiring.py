"""Whether a board file's wiring can work on its chip.

It reads the file as written, so that a missing key elsewhere hides none of these faults.
"""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any

from touche_tools.device.pins import PINS, Pins
from touche_tools.language import _

Document = Mapping[str, Any]

_PANEL_SIZES = {"st7789": (240, 135), "ssd1306": (128, 64)}
_ST7789_MEMORY = (320, 240)
_MADCTL_LANDSCAPE = 0x20
_FULL_CELL_MV, _ADC_TOP_MV = 4200, 2450


class _Job(Enum):
    SIGNAL = auto()  # an output to another chip's input, which pulls it neither way
    LOAD = auto()  # an output to a transistor or a piezo, which pulls it down
    I2C = auto()  # has a pull-up resistor
    BUTTON = auto()
    ANALOGUE = auto()  # sits at half the cell's voltage, which may count as either level


_JOBS = {
    **{f"panel.{key}": _Job.SIGNAL for key in ("sck", "mosi", "cs", "dc", "reset")},
    **dict.fromkeys(("panel.sda", "panel.scl"), _Job.I2C),
    "panel.backlight": _Job.LOAD,
    **dict.fromkeys(("buttons.next", "buttons.ok", "buttons.back"), _Job.BUTTON),
    **dict.fromkeys(("buzzer.pin", "motor.pin", "battery.enable", "power.hold"), _Job.LOAD),
    "battery.pin": _Job.ANALOGUE,
}


def wiring_faults(document: Document) -> Iterator[str]:
    yield from _panel_faults(document)
    divider = _value(document, "battery.divider")
    if isinstance(divider, int | float) and divider * _ADC_TOP_MV < _FULL_CELL_MV:
        yield (
            _(
                "battery.divider: {divider} leaves a full cell above the {top} mV that "
                "the ADC can read; use 2"
            ).format(divider=divider, top=_ADC_TOP_MV)
        )
    name = str(document.get("chip"))
    if name not in PINS:
        return
    chip = PINS[name]
    for key, buses in (("panel.spi", chip.spi_buses), ("panel.i2c", chip.i2c_buses)):
        if (bus := _number(document, key)) is not None and bus not in buses:
            others = f" {_('or')} ".join(map(str, buses))
            yield _("{key}: the {chip} has no bus {bus}; use {others}").format(
                key=key, chip=name, bus=bus, others=others
            )
    users: dict[int, str] = {}
    for key, pin in _pins(document):
        if cause := _unfit(pin, _JOBS[key], chip, name):
            yield f"{key}: GPIO {pin} {cause}"
        if users.setdefault(pin, key) != key:
            yield _("{key}: GPIO {pin} is already {user}").format(key=key, pin=pin, user=users[pin])


def wiring_cautions(document: Document) -> Iterator[str]:
    """What works or not by something that a sound file does not tell."""
    chip = PINS[document["chip"]]
    for key, pin in _pins(document):
        if _JOBS[key] is _Job.BUTTON and pin in chip.input_only:
            yield _(
                "{key}: GPIO {pin} has no pull-up of its own; the board must have a resistor"
            ).format(key=key, pin=pin)
        if _JOBS[key] is _Job.BUTTON and pin == chip.boot:
            yield _("{key}: held while switching on, this button starts the bootloader").format(
                key=key
            )
        if pin in chip.psram:
            yield _("{key}: GPIO {pin} is not free on modules whose PSRAM uses it").format(
                key=key, pin=pin
            )


def _unfit(pin: int, job: _Job, chip: Pins, name: str) -> str | None:
    if pin not in chip.existing:
        return _("does not exist on the {chip}").format(chip=name)
    if pin in chip.taken:
        return _("is taken by {user}").format(user=_(chip.taken[pin]))
    if job is _Job.ANALOGUE and pin not in chip.adc1:
        cause = _("is on ADC2, which the radio shares") if pin in chip.adc2 else _("has no ADC")
        return _("{cause}; use one of {first} to {last}").format(
            cause=cause, first=chip.adc1[0], last=chip.adc1[-1]
        )
    if pin in chip.input_only and job not in (_Job.BUTTON, _Job.ANALOGUE):
        return _("can only be an input")
    if pin in chip.must_be_high and job in (_Job.LOAD, _Job.ANALOGUE):
        return _("is a strapping pin, and this pulls it low: {cause}").format(
            cause=_(chip.must_be_high[pin])
        )
    if pin in chip.must_be_low and job in (_Job.I2C, _Job.ANALOGUE):
        return _("is a strapping pin, and this pulls it high: {cause}").format(
            cause=_(chip.must_be_low[pin])
        )
    return None


def _panel_faults(document: Document) -> Iterator[str]:
    driver = str(_value(document, "panel.driver"))
    if driver not in _PANEL_SIZES:
        return
    size = _PANEL_SIZES[driver]
    for key, wanted in zip(("panel.width", "panel.height"), size, strict=True):
        if _number(document, key) not in (None, wanted):
            yield _("{key}: on the {driver} the firmware draws only {width}x{height}").format(
                key=key, driver=driver, width=size[0], height=size[1]
            )
    if driver != "st7789":
        return
    madctl = _number(document, "panel.madctl")
    if madctl is not None and not madctl & _MADCTL_LANDSCAPE:
        yield _("panel.madctl: {madctl} is upright; the screens need 0x60 or 0xA0").format(
            madctl=f"{madctl:#04x}"
        )
    offsets = ("panel.x_offset", "panel.y_offset")
    for key, length, room in zip(offsets, size, _ST7789_MEMORY, strict=True):
        if (_number(document, key) or 0) + length > room:
            yield _("{key}: above {most}, the picture leaves the controller's memory").format(
                key=key, most=room - length
            )


def _pins(document: Document) -> list[tuple[str, int]]:
    return [(key, pin) for key in _JOBS if (pin := _number(document, key)) is not None]


def _number(document: Document, key: str) -> int | None:
    value = _value(document, key)
    return value if type(value) is int else None


def _value(document: Document, key: str) -> object:
    table, leaf = key.split(".")
    return document[table].get(leaf) if isinstance(document.get(table), dict) else None

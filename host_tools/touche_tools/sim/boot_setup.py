"""What a guest is told as it starts: of its chip, its board, and what has outlived the reset."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from touche_tools.device.boards import Board, Ssd1306Panel
from touche_tools.device.pins import PINS
from touche_tools.sim.chips import CHIPS
from touche_tools.sim.cpu import Cpu
from touche_tools.sim.guest.wire import HEAP_AREA_BYTES

DEFAULT_HZ = 160_000_000
_BUILT_ON = "2026-08-24"
# Each .mpy format, with its sub-version in the second byte, and the release that brought it.
_MPY_FORMATS = (((1, 23), 0x306), ((1, 22), 0x206), ((1, 20), 0x106), ((1, 19), 6), ((0,), 5))


@dataclass(frozen=True)
class Options:
    heap_bytes: int
    measure_heap: bool
    ticks_start_ms: int
    patience_s: float
    cpu: Cpu | None
    small_area_bytes: int = HEAP_AREA_BYTES


@dataclass
class Retained:
    """The first two last until the power goes, the others until any reset but a soft one."""

    power_on_us: int = 0
    kept_in_rtc: list[int] = field(default_factory=list)
    ticks_origin_us: int = 0
    frequency_hz: int = DEFAULT_HZ
    watchdog_us: int = 0


def _mask(pins: Iterable[int]) -> int:
    return sum(1 << pin for pin in set(pins))


def _board(board: Board) -> dict[str, Any]:
    pins, panel = PINS[board.chip], board.panel
    # A button on a pin with no pull-up of its own works only if the board gives it one.
    resistors = [pins.boot, *pins.input_only.intersection(board.buttons.pins.values())]
    i2c = [panel.scl, panel.sda, panel.address] if isinstance(panel, Ssd1306Panel) else []
    return asdict(CHIPS[board.chip]) | {
        "pins": _mask(pins.existing),
        "input_only": _mask(pins.input_only),
        "analogue_pins": pins.adc1 + pins.adc2,
        "resistors": _mask(resistors),
        "i2c_buses": len(pins.i2c_buses),
        "i2c_device": i2c,
    }


def describe(board: Board, release: str, options: Options, retained: Retained) -> dict[str, Any]:
    return _board(board) | _micropython(board, release) | asdict(options) | asdict(retained)


def _micropython(board: Board, release: str) -> dict[str, Any]:
    chip = CHIPS[board.chip]
    version = tuple(map(int, release.split(".")))
    mpy_format = next(number for since, number in _MPY_FORMATS if version >= since)
    build = f"v{release} on {_BUILT_ON}"
    return {
        "uname": ["esp32", "esp32", release, build, chip.machine],
        "sys_version": f"3.4.0; MicroPython {build}",
        "version": [*version, ""],
        "_mpy": mpy_format | chip.native_code << 10,
        "_build": chip.build,
    }


def repl_banner(board: Board, release: str) -> str:
    return f"MicroPython v{release} on {_BUILT_ON}; {CHIPS[board.chip].machine}"

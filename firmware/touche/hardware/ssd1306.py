"""The SSD1306 monochrome OLED, over I2C."""

from __future__ import annotations

from machine import I2C, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import PanelWiring

_ADDRESSING = const(0x20)
_COLUMNS = const(0x21)
_PAGES = const(0x22)
_START_LINE = const(0x40)
_CONTRAST = const(0x81)
_CHARGE_PUMP = const(0x8D)
_MIRROR_COLUMNS = const(0xA1)
_FOLLOW_RAM = const(0xA4)
_NOT_INVERTED = const(0xA6)
_MULTIPLEX = const(0xA8)
_OFF = const(0xAE)
_ON = const(0xAF)
_MIRROR_ROWS = const(0xC8)
_OFFSET = const(0xD3)
_CLOCK = const(0xD5)
_PRECHARGE = const(0xD9)
_COM_PINS = const(0xDA)
_VCOM_LEVEL = const(0xDB)

_CONTRASTS = (0, 8, 96, 255)


class Ssd1306:
    has_colour = False

    def __init__(self, config: PanelWiring) -> None:
        self.width: int = config["width"]
        self.height: int = config["height"]
        self._address: int = config["address"]
        self._i2c = I2C(config["i2c"], sda=Pin(config["sda"]), scl=Pin(config["scl"]), freq=400_000)
        # These modules have no reset pin, so nothing is left at its default.
        self._command(_OFF, _CLOCK, 0x80, _MULTIPLEX, self.height - 1, _OFFSET, 0, _START_LINE)
        self._command(_MIRROR_COLUMNS, _MIRROR_ROWS, _COM_PINS, 0x12)
        self._command(_PRECHARGE, 0xF1, _VCOM_LEVEL, 0x30, _FOLLOW_RAM, _NOT_INVERTED)
        self._command(_ADDRESSING, 0)  # horizontal

    def write_rows(self, y: int, pixels: bytearray | memoryview) -> None:
        """Whole pages of 8 rows from `y` down: a byte is a column, its lowest bit on top."""
        page = y // 8
        last_page = page + len(pixels) // self.width - 1
        self._command(_COLUMNS, 0, self.width - 1, _PAGES, page, last_page)
        self._i2c.writeto(self._address, b"\x40" + bytes(pixels))

    def set_brightness(self, level: int) -> None:
        """0 is dark and asleep; 1 to 3 run from dim to full."""
        if level:
            self._command(_CONTRAST, _CONTRASTS[level], _CHARGE_PUMP, 0x14, _ON)
        else:
            self._command(_OFF, _CHARGE_PUMP, 0x10)

    def _command(self, *codes: int) -> None:
        self._i2c.writeto(self._address, b"\x00" + bytes(codes))

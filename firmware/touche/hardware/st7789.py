"""The ST7789 colour panel, over SPI, with a dimmable backlight."""

from __future__ import annotations

import struct
import time

from machine import PWM, SPI, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import PanelWiring

_SLPIN = const(0x10)
_SLPOUT = const(0x11)
_NORON = const(0x13)
_INVON = const(0x21)
_DISPON = const(0x29)
_CASET = const(0x2A)
_RASET = const(0x2B)
_RAMWR = const(0x2C)
_MADCTL = const(0x36)
_COLMOD = const(0x3A)

_BAUDRATE = const(26_666_667)  # 80 MHz / 3, which is safe on pins routed through the GPIO matrix
_SETTLE_MS = const(120)  # the least time between a reset, falling asleep and waking
_COMMAND_MS = const(5)  # after any of those, the controller takes no command for this long
_BACKLIGHT_DUTY = (0, 4_000, 20_000, 65_535)


class St7789:
    _row: int  # where further pixels would go
    has_colour = True

    def __init__(self, config: PanelWiring) -> None:
        self.width: int = config["width"]
        self.height: int = config["height"]
        self._top: int = config["y_offset"]
        # Too fast to flicker, and slow enough for boards that switch the light with a slow chip.
        self._backlight = PWM(Pin(config["backlight"]), freq=500, duty_u16=0)
        self._cs = Pin(config["cs"], Pin.OUT, value=1)
        self._dc = Pin(config["dc"], Pin.OUT, value=0)
        # The bus's default MISO pin has another job on these boards.
        self._spi = SPI(
            config["spi"],
            baudrate=_BAUDRATE,
            sck=Pin(config["sck"]),
            mosi=Pin(config["mosi"]),
            miso=None,
        )
        reset = Pin(config["reset"], Pin.OUT, value=0)
        time.sleep_ms(1)
        reset.value(1)
        time.sleep_ms(_SETTLE_MS)
        self._switch(True)
        self._command(_COLMOD, b"\x55")  # 16 bits a pixel
        self._command(_MADCTL, bytes((config["madctl"],)))
        left = config["x_offset"]
        self._command(_CASET, struct.pack(">HH", left, left + self.width - 1))
        self._command(_INVON)  # this glass shows a negative otherwise
        self._command(_NORON)
        self._command(_DISPON)

    def write_rows(self, y: int, pixels: bytearray | memoryview) -> None:
        """Whole rows from `y` down, in big-endian RGB565. A sleeping panel keeps them too."""
        if y != self._row:
            top = self._top
            self._command(_RASET, struct.pack(">HH", top + y, top + self.height - 1))
            self._command(_RAMWR)
        self._write(1, pixels)
        self._row = y + len(pixels) // (2 * self.width)

    def set_brightness(self, level: int) -> None:
        """0 is dark and asleep; 1 to 3 run from dim to full."""
        self._backlight.duty_u16(_BACKLIGHT_DUTY[level])
        if self._awake != (level > 0):
            since = time.ticks_diff(time.ticks_ms(), self._switched_at)
            if 0 <= since < _SETTLE_MS:
                time.sleep_ms(_SETTLE_MS - since)
            self._switch(level > 0)

    def _switch(self, awake: bool) -> None:
        self._command(_SLPOUT if awake else _SLPIN)
        time.sleep_ms(_COMMAND_MS)
        self._awake = awake
        self._switched_at = time.ticks_ms()

    def _command(self, command: int, data: bytes = b"") -> None:
        self._row = -1  # any command ends a write
        self._write(0, bytes((command,)))
        if data:
            self._write(1, data)

    def _write(self, is_data: int, data: bytes | bytearray | memoryview) -> None:
        self._dc.value(is_data)
        self._cs.value(0)
        self._spi.write(data)
        self._cs.value(1)

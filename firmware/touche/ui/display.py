"""Shows one screen at a time, paints only the strips that changed, and sends only rows that did."""

from __future__ import annotations

from array import array
from binascii import crc32

import framebuf

from touche import overlays
from touche.ui import colours
from touche.ui.canvas import Canvas
from touche.ui.strip import Strip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol, TypeAlias

    from touche.hardware.board import ButtonWiring

    Buttons: TypeAlias = tuple[str | None, str | None, bool]  # next, ok, whether back works
    Picture: TypeAlias = tuple[str, Buttons, dict[str, Any]]  # a screen's name, and its data

    class Panel(Protocol):
        width: int
        height: int
        has_colour: bool

        def write_rows(self, y: int, pixels: bytearray | memoryview) -> None: ...


_UNKNOWN = 1
_WIDENING = 4  # from a strip's four bits a pixel to a colour panel's sixteen


class Display:
    def __init__(self, panel: Panel, buttons: ButtonWiring) -> None:
        # A mono panel has no room for a label at the top, wherever its buttons are.
        place = buttons["place"] if panel.has_colour else "below"
        self._labels = overlays.load("touche.ui.labels_" + place)
        self._has_back_button = "back" in buttons
        self._panel = panel
        self._strip = strip = Strip(panel.width, panel.height, panel.has_colour)
        self._band_rows = rows = 4 if panel.has_colour else 8
        self._bands_in_strip = -(-strip.rows // rows)
        tops = range(0, panel.height, strip.rows)
        # Checksums of what the panel shows: each strip's strokes, and each band's pixels.
        self._painted = array("I", [0] * len(tops))
        self._sent = array("I", [0] * (len(tops) * self._bands_in_strip))
        if panel.has_colour:
            palette = bytearray(colours.RGB565)
            self._palette = framebuf.FrameBuffer(palette, len(palette) // 2, 1, framebuf.RGB565)
            self._wide = memoryview(bytearray(2 * panel.width * rows))  # a band, in those colours
            self._widened = framebuf.FrameBuffer(self._wide, panel.width, rows, framebuf.RGB565)
        for index in range(len(tops)):
            self._send_changes(index)  # blank: a panel's memory holds noise at power-up

    def show(
        self, screen: str, buttons: Buttons, data: dict[str, Any], stop: Callable[[], Any] = int
    ) -> bool:
        """Draws `screens/<screen>.py` with `data`, and labels the buttons.

        That is slow, so it asks now and then whether to `stop`. False if it did.
        """
        draw, strip = overlays.load("touche.ui.screens." + screen).draw, self._strip
        if stop():
            return False
        canvas = Canvas(strip, self._panel.height)
        canvas.header_width, canvas.footer_width = self._labels.room_left(canvas, buttons)
        draw(canvas, **data)
        self._labels.draw(canvas, buttons, self._has_back_button)
        for index, strokes in enumerate(canvas.strokes):
            checksum = crc32(strokes)
            if checksum != self._painted[index]:
                if stop():
                    return False
                self._painted[index] = _UNKNOWN  # memory may run out halfway
                strip.paint(strokes, index * strip.rows)
                self._send_changes(index)
                self._painted[index] = checksum
        return True

    def _send_changes(self, index: int) -> None:
        """Of that strip. Its last band may be short, and so may the last strip."""
        strip, rows, panel = self._strip, self._band_rows, self._panel
        top, slot, held = index * strip.rows, index * self._bands_in_strip, None
        row_bytes = len(strip.pixels) // strip.rows
        pixels = memoryview(strip.pixels)[: (panel.height - top) * row_bytes]
        for y in range(0, len(pixels) // row_bytes, rows):
            band = pixels[y * row_bytes : (y + rows) * row_bytes]
            checksum = crc32(band)
            if checksum != self._sent[slot]:
                if strip.has_colour:
                    if checksum != held:
                        self._widened.blit(strip.frame, 0, -y, -1, self._palette)
                    band = self._wide[: _WIDENING * len(band)]
                panel.write_rows(top + y, band)
                self._sent[slot] = held = checksum
            slot += 1

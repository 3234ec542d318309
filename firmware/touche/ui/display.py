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


class Display:
    def __init__(self, panel: Panel, buttons: ButtonWiring) -> None:
        # A mono panel has no room for a label at the top, wherever its buttons are.
        place = buttons["place"] if panel.has_colour else "below"
        self._labels = overlays.load("touche.ui.labels_" + place)
        self._has_back_button = "back" in buttons
        self._panel = panel
        self._strip = strip = Strip(panel.width, panel.height, panel.has_colour)
        self._band_rows = rows = 3 if panel.has_colour else 8
        # Checksums of what the panel shows: each strip's strokes, and each band's pixels.
        self._painted = array("I", [0] * (panel.height // strip.rows))
        self._sent = array("I", [0] * (panel.height // rows))
        if panel.has_colour:
            palette = bytearray(colours.RGB565)
            self._palette = framebuf.FrameBuffer(palette, len(palette) // 2, 1, framebuf.RGB565)
            self._wide = bytearray(2 * panel.width * rows)  # a band in the panel's own colours
            self._widened = framebuf.FrameBuffer(self._wide, panel.width, rows, framebuf.RGB565)
        for top in range(0, panel.height, strip.rows):
            self._send_changes(top)  # blank: a panel's memory holds noise at power-up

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
                self._send_changes(index * strip.rows)
                self._painted[index] = checksum
        return True

    def _send_changes(self, top: int) -> None:
        strip, rows = self._strip, self._band_rows
        pixels, held = memoryview(strip.pixels), None
        row_bytes = len(pixels) // strip.rows
        for y in range(0, strip.rows, rows):
            band = pixels[y * row_bytes : (y + rows) * row_bytes]
            index, checksum = (top + y) // rows, crc32(band)
            if checksum != self._sent[index]:
                if strip.has_colour and checksum != held:
                    self._widened.blit(strip.frame, 0, -y, -1, self._palette)
                self._panel.write_rows(top + y, self._wide if strip.has_colour else band)
                self._sent[index] = held = checksum

"""Shows one screen at a time, and sends the panel only the bands of rows that changed."""

from __future__ import annotations

from array import array
from binascii import crc32

import framebuf

from touche import overlays
from touche.ui import colours
from touche.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol, TypeAlias

    from touche.hardware.board import ButtonWiring

    Buttons: TypeAlias = tuple[str | None, str | None, bool]  # next, ok, whether back works
    Picture: TypeAlias = tuple[str, Buttons, dict[str, Any]]  # a screen's name, and its data

    class Panel(Protocol):
        width: int
        height: int
        has_colour: bool

        def write_rows(self, y: int, pixels: bytearray | memoryview) -> None: ...


_ART = __file__[: __file__.rfind("display.")] + "art/"


class Display:
    def __init__(self, panel: Panel, buttons: ButtonWiring) -> None:
        # A mono panel has no room for a label at the top, wherever its buttons are.
        place = buttons["place"] if panel.has_colour else "below"
        self._labels = overlays.load("touche.ui.labels_" + place)
        self._has_back_button = "back" in buttons
        self._panel = panel
        self._canvas = canvas = Canvas(panel.width, panel.height, panel.has_colour)
        # Kept open: finding a file takes longer than drawing from it.
        canvas.glyphs, canvas.icons = open(_ART + "fonts.bin", "rb"), open(_ART + "icons.bin", "rb")
        self._band_rows = rows = 3 if panel.has_colour else 8
        self._checksums = array("I", [0] * (panel.height // rows))
        if panel.has_colour:
            palette = bytearray(colours.RGB565)
            self._palette = framebuf.FrameBuffer(palette, len(palette) // 2, 1, framebuf.RGB565)
        self._take_frame()  # now, while the heap has large gaps
        for top in range(0, panel.height, canvas.strip_rows):
            self._send_changes(top)  # blank: a panel's memory holds noise at power-up

    def show(
        self, screen: str, buttons: Buttons, data: dict[str, Any], stop: Callable[[], Any] = int
    ) -> bool:
        """Draws `screens/<screen>.py` with `data`, and labels the buttons.

        That is slow, so it asks now and then whether to `stop`. False if it did.
        """
        draw, canvas = overlays.load("touche.ui.screens." + screen).draw, self._canvas
        canvas.header_width, canvas.footer_width = self._labels.room_left(canvas, buttons)
        for top in range(0, canvas.height, canvas.strip_rows):
            if stop():
                return False
            canvas.strip_top = top
            canvas.frame.fill(colours.BLACK)
            draw(canvas, **data)
            if top in (0, canvas.height - canvas.strip_rows):
                self._labels.draw(canvas, buttons, self._has_back_button)
            if stop():
                return False
            self._send_changes(top)
        return True

    def prepare(self, screens: Sequence[str]) -> None:
        """Loads these screens, and draws whole frames from now on, as far as memory allows."""
        for screen in screens:
            overlays.load("touche.ui.screens." + screen)
        self._take_frame()

    def _take_frame(self) -> None:
        canvas = self._canvas
        if canvas.strip_rows < canvas.height and overlays.has_room(canvas.frame_bytes):
            try:
                canvas.hold(canvas.height)
            except MemoryError:  # no gap is large enough
                canvas.hold_a_strip()

    def drop_caches(self) -> None:
        if self._canvas.has_colour and self._canvas.strip_rows == self._canvas.height:
            self._canvas.hold_a_strip()

    def _send_changes(self, top: int) -> None:
        canvas, rows = self._canvas, self._band_rows
        pixels = memoryview(canvas.pixels)
        row_bytes = len(pixels) // canvas.strip_rows
        if canvas.has_colour:  # a band in the panel's own colours, which is not kept
            wide, held = bytearray(2 * canvas.width * rows), None
            frame = framebuf.FrameBuffer(wide, canvas.width, rows, framebuf.RGB565)
        for y in range(0, canvas.strip_rows, rows):
            band = pixels[y * row_bytes : (y + rows) * row_bytes]
            index, checksum = (top + y) // rows, crc32(band)
            if checksum != self._checksums[index]:
                if canvas.has_colour and checksum != held:
                    frame.blit(canvas.frame, 0, -y, -1, self._palette)
                self._panel.write_rows(top + y, wide if canvas.has_colour else band)
                self._checksums[index] = held = checksum

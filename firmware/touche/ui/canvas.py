"""The strokes that screens are made of: boxes, text and icons.

A whole colour frame takes 16 KB even at four bits a pixel. Where memory is short, the framebuffer
holds a fifth of it: a screen is then drawn once for each strip, and strokes that miss cost little.
"""

from __future__ import annotations

import framebuf
from micropython import const

from touche.codec.alphabet import to_codes
from touche.ui import colours, fonts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias, TypeVar

    Box: TypeAlias = tuple[int, int, int, int]  # x, y, width, height
    T = TypeVar("T")

LEFT, CENTRE, RIGHT = range(3)

# `art/icons.bin` is a count, the names (each between spaces, in `_ICON_NAME` bytes), and then
# each icon in these sizes, stored like a glyph.
_ICON_NAME = const(16)
_ICON_SIZES = (9, 16, 32)
_ICON_OFFSETS = (0, 18, 50, 178)

_CLEAR = const(255)
_SPACE = const(32)
_NEAR_BYTES = const(384)


class Canvas:
    # Open files, from `Display`.
    glyphs: Any
    icons: Any
    # What the button labels leave free in the top and bottom strips, from the left edge.
    header_width = 0
    footer_width = 0
    strip_top = 0

    def __init__(self, width: int, height: int, has_colour: bool) -> None:
        self.width = width
        self.height = height
        self.has_colour = has_colour
        self.frame_bytes = width * height // (2 if has_colour else 8)
        self.hold_a_strip()
        self._skipped = memoryview(bytearray(_NEAR_BYTES))
        self._icon_names = b""
        self._inks = bytearray((_CLEAR, 0))
        self._palette = framebuf.FrameBuffer(self._inks, 2, 1, framebuf.GS8)

    def hold_a_strip(self) -> None:
        self.hold(self.height // 5 if self.has_colour else self.height)

    def hold(self, rows: int) -> None:
        """Makes the framebuffer so many rows high."""
        self.frame: Any = None  # so that the old buffer's memory can serve the new
        self.pixels = bytearray()
        self.pixels = bytearray(self.frame_bytes * rows // self.height)
        layout = framebuf.GS4_HMSB if self.has_colour else framebuf.MONO_VLSB
        self.frame = framebuf.FrameBuffer(self.pixels, self.width, rows, layout)
        self.strip_rows = rows

    def pick(self, on_colour: T, on_mono: T) -> T:
        """Screens are laid out twice: for 240x135 in colour, and for 128x64 in mono."""
        return on_colour if self.has_colour else on_mono

    def shade(self, colour: int) -> int:
        return colour if self.has_colour else int(colour >= colours.LINE)

    def fill(self, box: Box, colour: int) -> None:
        x, y, width, height = box
        self.frame.rect(x, y - self.strip_top, width, height, self.shade(colour), True)

    def outline(self, box: Box, colour: int) -> None:
        x, y, width, height = box
        self.frame.rect(x, y - self.strip_top, width, height, self.shade(colour))

    def card(self, box: Box, colour: int) -> None:
        """A filled box with rounded corners."""
        x, y, width, height = box
        if self._misses(y, height):
            return
        radius = self.pick(2, 1)
        for inset in range(radius + 1):
            rise = radius - inset
            self.fill((x + inset, y + rise, width - 2 * inset, height - 2 * rise), colour)

    def text(
        self, text: str, box: Box, font: int, colour: int = colours.WHITE, align: int = LEFT
    ) -> None:
        """Writes in `font`, or in the largest smaller one that fits, halfway down the box."""
        x, y, width, height = box
        if self._misses(y, height):
            return
        codes = to_codes(text)
        if b"\0" in codes:
            print("ui: no glyph in", text)
        smallest = min(font, self.pick(fonts.SMALL, fonts.TINY))
        fitted = fonts.fit(codes, width, height, font, smallest)
        if not fitted:
            print("ui: clipped", text)
            rows = max(1, height // fonts.HEIGHTS[smallest])
            fitted = smallest, fonts.wrap(codes, width // fonts.WIDTHS[smallest], rows, True)[:-1]
        font, lines = fitted
        step, leading = fonts.WIDTHS[font], fonts.HEIGHTS[font]
        self._inks[1] = self.shade(colour)
        y += (height - leading * len(lines)) // 2 - self.strip_top
        for line in lines:
            if -leading < y < self.strip_rows:
                self._write(line, font, x + (width - step * len(line)) * align // 2, y)
            y += leading

    def _write(self, line: bytes, font: int, x: int, y: int) -> None:
        """In the order of the alphabet: a seek in flash costs more than reading on a little."""
        step, size = fonts.WIDTHS[font], fonts.glyph_size(font)
        bits, held = bytearray(size), -_NEAR_BYTES
        glyph = framebuf.FrameBuffer(bits, step, fonts.HEIGHTS[font], framebuf.MONO_HLSB)
        for code, left in sorted(zip(line, range(x, self.width, step))):
            if code == _SPACE:
                continue
            if code != held:
                gap = size * (code - held - 1)
                if gap > _NEAR_BYTES:
                    self.glyphs.seek(fonts.font_offset(font) + size * code)
                elif gap:
                    self.glyphs.readinto(self._skipped[:gap])
                self.glyphs.readinto(bits)
                held = code
            self.frame.blit(glyph, left, y, _CLEAR, self._palette)

    def icon(self, name: str, x: int, y: int, colour: int, large: bool = False) -> None:
        """16 pixels square in colour and 9 in mono; a large one is 32 and 16."""
        grade = int(self.has_colour) + int(large)
        side = _ICON_SIZES[grade]
        if self._misses(y, side):
            return
        if not self._icon_names:
            self._icon_names = self.icons.read(self.icons.read(1)[0] * _ICON_NAME)
        names = self._icon_names
        place = names.find(b" " + name.encode() + b" ")
        if place < 0:
            print("ui: no glyph for the icon", name)
            return
        start, end = _ICON_OFFSETS[grade : grade + 2]
        self.icons.seek(1 + len(names) + place // _ICON_NAME * _ICON_OFFSETS[-1] + start)
        bits = bytearray(self.icons.read(end - start))
        self._inks[1] = self.shade(colour)
        picture = framebuf.FrameBuffer(bits, side, side, framebuf.MONO_HLSB)
        self.frame.blit(picture, x, y - self.strip_top, _CLEAR, self._palette)

    def _misses(self, y: int, height: int) -> bool:
        return not -height < y - self.strip_top < self.strip_rows

"""The only pixels that a badge holds: one strip of its panel, painted from a canvas's strokes."""

from __future__ import annotations

import struct

import framebuf

from touche.ui import colours, fonts

# A stroke is its kind, its colour, x, y, and two numbers: a box's width and height, a line's
# other end, a disc's radii, an icon's grade and number, or a font and how many letters follow.
STROKE = "<BBhhhh"
TEXT, FILL, CARD, ICON, OUTLINE, LINE, DISC = range(7)
ICON_SIDES = (9, 16, 32)  # by grade
# A text that straddles two strips is painted twice, so a header and a list's rows are this high.
COLOUR_ROWS = 23

_STROKE_BYTES = 10
_ART = __file__[: __file__.rfind("strip.")] + "art/"
# `art/icons.bin` is a count, the names (each between spaces, in `_ICON_NAME` bytes), and then
# each icon in every grade, stored like a glyph.
_ICON_NAME = 16
_ICON_OFFSETS = (0, 18, 50, 178)

_CLEAR = 255
_SPACE = 32
_NEAR_BYTES = 384


class Strip:
    def __init__(self, width: int, height: int, has_colour: bool) -> None:
        self.width = width
        self.rows = rows = COLOUR_ROWS if has_colour else height
        self.has_colour = has_colour
        self.pixels = bytearray(width * rows // (2 if has_colour else 8))
        layout = framebuf.GS4_HMSB if has_colour else framebuf.MONO_VLSB
        self.frame = framebuf.FrameBuffer(self.pixels, width, rows, layout)
        # Kept open: finding a file takes longer than drawing from it.
        self._glyphs, self._icons = open(_ART + "fonts.bin", "rb"), open(_ART + "icons.bin", "rb")
        self._icon_names = self._icons.read(self._icons.read(1)[0] * _ICON_NAME)
        self._skipped = memoryview(bytearray(_NEAR_BYTES))
        self._inks = bytearray((_CLEAR, 0))
        self._palette = framebuf.FrameBuffer(self._inks, 2, 1, framebuf.GS8)

    def find_icon(self, name: str) -> int:
        """Its number, or -1."""
        return self._icon_names.find(b" " + name.encode() + b" ") // _ICON_NAME

    def paint(self, strokes: bytearray, top: int) -> None:
        frame, at = self.frame, 0
        frame.fill(colours.BLACK)
        while at < len(strokes):
            kind, ink, x, y, a, b = struct.unpack_from(STROKE, strokes, at)
            ink = ink if self.has_colour else int(ink >= colours.LINE)
            at, y, self._inks[1] = at + _STROKE_BYTES, y - top, ink
            if kind == TEXT:
                self._write(strokes[at : at + b], a, x, y)
                at += b
            elif kind in (FILL, OUTLINE):
                frame.rect(x, y, a, b, ink, kind == FILL)
            elif kind == CARD:
                radius = 2 if self.has_colour else 1
                for inset in range(radius + 1):
                    rise = radius - inset
                    frame.rect(x + inset, y + rise, a - 2 * inset, b - 2 * rise, ink, True)
            elif kind == ICON:
                self._stamp(a, b, x, y)
            elif kind == LINE:
                frame.line(x, y, a, b - top, ink)
            else:
                frame.ellipse(x, y, a, b, ink, True)

    def _write(self, line: bytearray, font: int, x: int, y: int) -> None:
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
                    self._glyphs.seek(fonts.glyph_offset(font, code))
                elif gap:
                    self._glyphs.readinto(self._skipped[:gap])
                self._glyphs.readinto(bits)
                held = code
            self.frame.blit(glyph, left, y, _CLEAR, self._palette)

    def _stamp(self, grade: int, number: int, x: int, y: int) -> None:
        side, (start, end) = ICON_SIDES[grade], _ICON_OFFSETS[grade : grade + 2]
        self._icons.seek(1 + len(self._icon_names) + number * _ICON_OFFSETS[-1] + start)
        bits = bytearray(self._icons.read(end - start))
        picture = framebuf.FrameBuffer(bits, side, side, framebuf.MONO_HLSB)
        self.frame.blit(picture, x, y, _CLEAR, self._palette)

"""The strokes that screens are made of: boxes, text and icons.

A whole colour frame would take 16 KB even at four bits a pixel. So the canvas holds no pixels: it
lays each stroke out once, and notes it for the strips of the panel that it touches.
"""

from __future__ import annotations

from struct import pack

from touche.codec.alphabet import to_codes
from touche.ui import colours, fonts
from touche.ui.strip import CARD, DISC, FILL, ICON, ICON_SIDES, LINE, OUTLINE, STROKE, TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias, TypeVar

    from touche.ui.strip import Strip

    Box: TypeAlias = tuple[int, int, int, int]  # x, y, width, height
    T = TypeVar("T")

LEFT, CENTRE, RIGHT = range(3)


class Canvas:
    # What the button labels leave free at the top and the bottom, from the left edge.
    header_width = 0
    footer_width = 0

    def __init__(self, strip: Strip, height: int) -> None:
        self.width = strip.width
        self.height = height
        self.has_colour = strip.has_colour
        self.strokes = [bytearray() for _ in range(0, height, strip.rows)]  # for each strip
        self._strip = strip

    def pick(self, on_colour: T, on_mono: T) -> T:
        """Screens are laid out twice: for 240x135 in colour, and for 128x64 in mono."""
        return on_colour if self.has_colour else on_mono

    def fill(self, box: Box, colour: int) -> None:
        self._box(FILL, box, colour)

    def outline(self, box: Box, colour: int) -> None:
        self._box(OUTLINE, box, colour)

    def card(self, box: Box, colour: int) -> None:
        """A filled box with rounded corners."""
        self._box(CARD, box, colour)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int) -> None:
        self._note(pack(STROKE, LINE, colour, x1, y1, x2, y2), min(y1, y2), abs(y2 - y1) + 1)

    def disc(self, x: int, y: int, radius: int, colour: int) -> None:
        self._note(pack(STROKE, DISC, colour, x, y, radius, radius), y - radius, 2 * radius + 1)

    def text(
        self, text: str, box: Box, font: int, colour: int = colours.WHITE, align: int = LEFT
    ) -> None:
        """Writes in `font`, or in the largest smaller one that fits, halfway down the box."""
        x, y, width, height = box
        codes = to_codes(text)
        if b"\0" in codes:
            print("ui: no glyph in", text)
            codes = codes.replace(b"\0", bytes((fonts.NO_LETTER,)))
        smallest = min(font, self.pick(fonts.SMALL, fonts.TINY))
        fitted = fonts.fit(codes, width, height, font, smallest)
        if not fitted:
            print("ui: clipped", text)
            rows = max(1, height // fonts.HEIGHTS[smallest])
            fitted = smallest, fonts.wrap(codes, width // fonts.WIDTHS[smallest], rows, True)[:-1]
        font, lines = fitted
        step, leading = fonts.WIDTHS[font], fonts.HEIGHTS[font]
        y += (height - leading * len(lines)) // 2
        for line in lines:
            left = x + (width - step * len(line)) * align // 2
            self._note(pack(STROKE, TEXT, colour, left, y, font, len(line)) + line, y, leading)
            y += leading

    def icon(self, name: str, x: int, y: int, colour: int, large: bool = False) -> None:
        """16 pixels square in colour and 9 in mono; a large one is 32 and 16."""
        grade, number = int(self.has_colour) + int(large), self._strip.find_icon(name)
        if number < 0:
            print("ui: no glyph for the icon", name)
        else:
            self._note(pack(STROKE, ICON, colour, x, y, grade, number), y, ICON_SIDES[grade])

    def _box(self, kind: int, box: Box, colour: int) -> None:
        x, y, width, height = box
        self._note(pack(STROKE, kind, colour, x, y, width, height), y, height)

    def _note(self, stroke: bytes, top: int, height: int) -> None:
        strip = max(0, top) // self._strip.rows
        while strip * self._strip.rows < min(top + height, self.height):
            self.strokes[strip].extend(stroke)
            strip += 1

"""One-bit pictures, as the badge's fonts and icons store them."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from touche.ui import fonts

ART = Path(fonts.__file__).parent / "art"

Bitmap = NDArray[np.bool_]


def drawn(rows: list[str]) -> Bitmap:
    """From text art, where `#` is ink."""
    return np.array([[dot == "#" for dot in row] for row in rows])


def packed(bitmap: Bitmap) -> bytes:
    return np.packbits(bitmap, axis=1).tobytes()


def read_font(font: int) -> Bitmap:
    """The font's 256 glyphs, by letter code."""
    first, end = fonts.glyph_offset(font, fonts.NO_LETTER), fonts.glyph_offset(font, 256)
    rows = np.fromfile(ART / "fonts.bin", np.uint8, end - first, offset=first)
    dots = np.unpackbits(rows.reshape(256 - fonts.NO_LETTER, fonts.HEIGHTS[font], -1), axis=2)
    stored = dots[:, :, : fonts.WIDTHS[font]].astype(bool)
    return stored[np.maximum(np.arange(256) - fonts.NO_LETTER, 0)]


def doubled(bitmap: Bitmap) -> Bitmap:
    """Twice the size, with diagonals smoothed instead of stepped (the Scale2x rule)."""
    padded = np.pad(bitmap, 1)
    above_below = padded[:-2, 1:-1], padded[2:, 1:-1]
    left_right = padded[1:-1, :-2], padded[1:-1, 2:]
    on_edge = (above_below[0] != above_below[1]) & (left_right[0] != left_right[1])
    large = np.zeros((2 * bitmap.shape[0], 2 * bitmap.shape[1]), dtype=bool)
    for row, vertical in enumerate(above_below):
        for column, horizontal in enumerate(left_right):
            in_corner = on_edge & (vertical == horizontal)
            large[row::2, column::2] = np.where(in_corner, vertical, bitmap)
    return large

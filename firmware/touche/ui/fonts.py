"""The fonts' sizes, and how a text is fitted into a box. All fonts are monospaced.

`art/fonts.bin` holds the glyphs of each by letter code, from `NO_LETTER` on. A glyph is its rows,
each padded to whole bytes, with the leftmost pixel in the highest bit. The largest font comes
first, because littlefs finds a file's blocks from its end, and the small fonts are used most.
"""

from __future__ import annotations

TINY, SMALL, NARROW, BOLD, MEDIUM, LARGE, HEADLINE, HUGE = range(8)
WIDTHS = b"\x05\x06\x07\x08\x0a\x0c\x10\x18"
HEIGHTS = b"\x08\x0a\x0d\x0e\x14\x18\x20\x30"
NO_LETTER = 31  # a hollow box
_SIZES_BEFORE = (333, 323, 310, 296, 256, 208, 144, 0)  # of one glyph of each larger font


def glyph_size(font: int) -> int:
    return (WIDTHS[font] + 7) // 8 * HEIGHTS[font]


def glyph_offset(font: int, code: int) -> int:
    return (256 - NO_LETTER) * _SIZES_BEFORE[font] + (code - NO_LETTER) * glyph_size(font)


def fit(
    codes: bytes, width: int, height: int, largest: int, smallest: int
) -> tuple[int, list[bytes]] | None:
    """The largest font that fits, and the lines. Words are split only if no font keeps them."""
    if len(codes) * WIDTHS[largest] <= width and HEIGHTS[largest] <= height:
        return largest, [codes.rstrip(b" ")]
    for split_words in (False, True):
        for font in range(largest, smallest - 1, -1):
            lines = wrap(codes, width // WIDTHS[font], height // HEIGHTS[font], split_words)
            if lines[-1] == b"":
                return font, lines[:-1]
    return None


def wrap(codes: bytes, columns: int, rows: int, split_words: bool) -> list[bytes]:
    """At most `rows` lines, and then whatever found no room."""
    lines: list[bytes] = []
    while codes and columns > 0 and len(lines) < rows:
        end = columns
        if len(codes) > columns:
            gap = max(codes.rfind(b" ", 0, columns + 1), codes.rfind(b"-", 1, columns) + 1)
            stop = codes.rfind(b". ", 0, columns + 1) + 1
            if stop and len(codes) - stop - 1 <= columns:
                gap = stop  # the last sentence gets a line of its own
            # Even when words may be split, a break between them is better if the rest still fits.
            rest_fits = len(codes) - gap <= columns * (rows - len(lines) - 1)
            if gap > 0 and (rest_fits or not split_words):
                end = gap
            elif not split_words:
                break
        lines.append(codes[:end].rstrip(b" "))
        codes = codes[end:].lstrip(b" ")
    return lines + [codes]

"""Generates `ui/art/fonts.bin`: `python -m touche_tools.device.fonts PATH...`.

Each PATH is a font file, or a folder of them. On Debian, the packages xfonts-base and
xfonts-terminus put all of `SOURCES` in /usr/share/fonts/X11/misc.
"""

import sys
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np

from touche.codec.alphabet import code_of, letter_of
from touche.ui import fonts
from touche_tools.device.bitmaps import ART, Bitmap, doubled, drawn, packed
from touche_tools.errors import UserError

# File names without their endings, PCF or BDF, in the order of `touche.ui.fonts`.
# The last font, `HUGE`, is `LARGE` doubled.
SOURCES = ("5x8", "6x10", "7x13B", "ter-u14b", "ter-u20b", "ter-u24b", "ter-u32b")
_GRAVE = "\u0300"

# Glyphs that the small fonts leave blank, or draw like another one (б as 6) or as a blot.
_REDRAWN = {
    fonts.TINY: {
        "б": "...#. .##.. #.... ###.. #..#. #..#. .##.. .....",
        "ф": "..... ..#.. ..#.. .###. #.#.# #.#.# .###. ..#..",
        "Ё": "#..#. ..... ####. #.... ###.. #.... ####. .....",
        "Ї": ".#.#. ..... .###. ..#.. ..#.. ..#.. .###. .....",
        "ѝ": ".#... ..#.. ..... #..#. #.##. ##.#. #..#. .....",
        "Ѝ": ".##.. #..#. #..#. #.##. ##.#. #..#. #..#. .....",
        ".": "..... ..... ..... ..... ..... .##.. .##.. .....",
    },
    fonts.SMALL: {
        ".": "...... ...... ...... ...... ...... ...... .##... .##... ...... ......",
        ":": "...... ...... ...... .##... .##... ...... .##... .##... ...... ......",
    },
    fonts.NARROW: {
        "m": "....... " * 5 + "######. " + "##.#.#. " * 5 + "....... " * 2,
    },
}


def compile_fonts(paths: list[Path]) -> bytes:
    files = [
        file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])
    ]
    by_name = {file.name.split(".")[0].removesuffix("_unicode"): file for file in files}
    missing = [name for name in SOURCES if name not in by_name]
    if missing:
        raise UserError(f"these fonts are not among the paths given: {', '.join(missing)}")
    glyphs = [_render_font(by_name[name], font) for font, name in enumerate(SOURCES)]
    for font, drawings in _REDRAWN.items():
        for letter, rows in drawings.items():
            glyphs[font][code_of(letter)] = drawn(rows.split())
    for terminus in glyphs[fonts.BOLD :]:
        _retouch_terminus(terminus)
    glyphs.append([doubled(glyph) for glyph in glyphs[fonts.LARGE]])
    return b"".join(packed(glyph) for font in reversed(glyphs) for glyph in font[fonts.NO_LETTER :])


def _render_font(path: Path, font: int) -> list[Bitmap]:
    import freetype  # type: ignore[import-untyped]  # a developer's tool, not a user's

    face = freetype.Face(str(path))
    face.select_size(0)
    shape = fonts.HEIGHTS[font], fonts.WIDTHS[font]
    # Codes without a letter show a hollow box.
    box = np.zeros(shape, dtype=bool)
    box[1:-1, :-1] = True
    box[2:-2, 1:-2] = False
    return [
        _render(face, letter_of(code), shape) if code and code_of(letter_of(code)) == code else box
        for code in range(256)
    ]


def _render(face: Any, letter: str, shape: tuple[int, int]) -> Bitmap:
    if not face.get_char_index(letter):
        parts = unicodedata.normalize("NFD", letter)
        if parts[1:] != _GRAVE:
            raise UserError(f"{face.family_name.decode()} has no {letter}")
        return _with_grave(_render(face, parts[0], shape))
    face.load_char(letter)
    glyph, bitmap = face.glyph, face.glyph.bitmap
    rows = np.array(bitmap.buffer, dtype=np.uint8).reshape(bitmap.rows, bitmap.pitch)
    top, left = face.size.ascender // 64 - glyph.bitmap_top, glyph.bitmap_left
    cell = np.zeros(shape, dtype=bool)
    dots = np.unpackbits(rows, axis=1)[:, : bitmap.width]
    cell[top : top + bitmap.rows, left : left + bitmap.width] = dots
    return cell


def _with_grave(glyph: Bitmap) -> Bitmap:
    """The small fonts lack four Cyrillic letters that are only a plain one with this accent."""
    top = int(glyph.any(axis=1).argmax())
    glyph[max(0, top - 2), 1:3] = True
    return glyph


def _retouch_terminus(font: list[Bitmap]) -> None:
    """Terminus draws и as u, З as 3 and Ь as b; a Russian reader expects them to differ."""
    frame = font[code_of("п")]
    top, *_, bottom = np.flatnonzero(frame.any(axis=1))
    stems = np.flatnonzero(frame[bottom])
    stroke = len(stems) // 2
    for letter in "ийѝ":
        glyph = font[code_of(letter)]
        glyph[top : bottom + 1] = frame[bottom]
        for row, column in enumerate(
            np.linspace(stems[stroke], stems[0], bottom - top + 1), int(top)
        ):
            glyph[row, round(column) : round(column) + stroke] = True

    ze, soft_sign = font[code_of("З")], font[code_of("Ь")]
    top, *_, bottom = np.flatnonzero(ze.any(axis=1))
    for row in range((top + bottom) // 2 - 1, (top + bottom) // 2 + 2):
        if ze[row].sum() > stroke + 1:
            ze[row, ze[row].argmax() - 1] = True
    soft_sign[top, : soft_sign[top].argmax() + stroke + 1] = True


if __name__ == "__main__":
    try:
        (ART / "fonts.bin").write_bytes(compile_fonts([Path(path) for path in sys.argv[1:]]))
    except (UserError, OSError) as error:
        sys.exit(str(error))

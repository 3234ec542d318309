"""Finds the badge's own glyphs in a picture, from the pixels alone.

A glyph's cell has one ink on one paper, so the places where neighbouring pixels differ identify
it in any colours. One running sum gives a hash of those places for every possible cell at once.
Cells that match and stand in a row make a `Run`; where runs compete for the same pixels (a dash
also looks like a shifted underscore), the one that explains more ink wins.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from touche.codec.alphabet import code_of, letter_of
from touche.ui import fonts
from touche_tools.device.bitmaps import read_font

Pixels = NDArray[np.uint32]
Hashes = NDArray[np.uint64]

_BASES = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F)  # odd, so they have inverses modulo 2**64
_VERTICAL = np.uint64(0xD6E8FEB86659FD93)
_SIEVE_SHIFT = np.uint64(64 - 18)


@dataclass(frozen=True)
class Glyph:
    letters: str  # all that share this shape
    weight: int  # pixels of ink
    ink_at: tuple[int, int]
    paper_at: tuple[int, int]


@dataclass
class Run:
    """Letters in one font and colour, on one line, at most a space apart."""

    font: int
    x: int
    y: int
    ink: int
    paper: int
    glyphs: list[Glyph | None]  # None is a space

    @property
    def right(self) -> int:
        return self.x + fonts.WIDTHS[self.font] * len(self.glyphs)

    @property
    def bottom(self) -> int:
        return self.y + fonts.HEIGHTS[self.font]


def find_runs(pixels: Pixels) -> list[Run]:
    """Every run of text, top to bottom and then left to right."""
    sums = _edge_sums(pixels)
    runs = [run for font in range(len(fonts.WIDTHS)) for run in _runs_in(pixels, sums, font)]
    runs.sort(key=lambda run: -sum(glyph.weight for glyph in run.glyphs if glyph))
    taken = np.zeros(pixels.shape, dtype=bool)
    kept = []
    for run in runs:
        area = taken[run.y : run.bottom, run.x : run.right]
        if not area.any():
            area[:] = True
            kept.append(run)
    return sorted(kept, key=lambda run: (run.y, run.x))


def _runs_in(pixels: Pixels, sums: tuple[Hashes, Hashes], font: int) -> list[Run]:
    glyphs, sieve = _glyph_table(font)
    width, height = fonts.WIDTHS[font], fonts.HEIGHTS[font]
    hashes = _cell_hashes(sums, width, height)
    slots = (hashes >> _SIEVE_SHIFT).view(np.int64)
    # Marks match every straight edge, so only rows that hold a letter or digit are searched.
    rows: dict[int, set[int]] = defaultdict(set)
    for place in np.flatnonzero(sieve[slots]).tolist():
        y, x = divmod(place, hashes.shape[1])
        if hashes.item(y, x) in glyphs:
            rows[y].add(x % width)
    runs = []
    for y, phases in rows.items():
        for phase in phases:
            run, gap = None, 0
            for x in range(phase, hashes.shape[1], width):
                glyph = glyphs.get(hashes.item(y, x))
                if glyph is None:
                    gap += 1 if hashes.item(y, x) == 0 else 2
                    continue
                ink = pixels.item(y + glyph.ink_at[0], x + glyph.ink_at[1])
                paper = pixels.item(y + glyph.paper_at[0], x + glyph.paper_at[1])
                if run is None or gap > 1 or (ink, paper) != (run.ink, run.paper):
                    run, gap = Run(font, x, y, ink, paper, []), 0
                    runs.append(run)
                run.glyphs += [None] * gap + [glyph]
                gap = 0
    return [run for run in runs if any(g and _is_telling(g.letters) for g in run.glyphs)]


def _is_telling(letters: str) -> bool:
    return letters[0].isalnum() or letters == "?"


@cache
def _glyph_table(font: int) -> tuple[dict[int, Glyph], NDArray[np.bool_]]:
    """Glyphs by hash, and a quick first test for the hashes of letters and digits."""
    glyphs: dict[int, Glyph] = {}
    sieve = np.zeros(1 << (64 - int(_SIEVE_SHIFT)), dtype=bool)
    for code, bitmap in enumerate(read_font(font)):
        letter = letter_of(code)
        if code_of(letter) != code or letter == " ":
            continue
        height, width = bitmap.shape
        key = _cell_hashes(_edge_sums(bitmap.astype(np.uint32)), width, height).item()
        letters = glyphs[key].letters + letter if key in glyphs else letter
        ink_at, paper_at = divmod(int(bitmap.argmax()), width), divmod(int(bitmap.argmin()), width)
        glyphs[key] = Glyph(letters, int(bitmap.sum()), ink_at, paper_at)
        sieve[key >> int(_SIEVE_SHIFT)] |= _is_telling(letters)
    return glyphs, sieve


def _edge_sums(pixels: Pixels) -> tuple[Hashes, Hashes]:
    """Summed-area tables of the weighted edges between columns, and between rows."""
    weights = _weights(*pixels.shape, 1)
    across = (pixels[:, 1:] != pixels[:, :-1]) * weights[:, :-1]
    down = (pixels[1:] != pixels[:-1]) * weights[:-1] * _VERTICAL
    return _summed(across), _summed(down)


def _summed(values: Hashes) -> Hashes:
    table = np.zeros((values.shape[0] + 1, values.shape[1] + 1), dtype=np.uint64)
    table[1:, 1:] = values.cumsum(axis=0).cumsum(axis=1)
    return table


def _cell_hashes(sums: tuple[Hashes, Hashes], width: int, height: int) -> Hashes:
    total = _windows(sums[0], width - 1, height) + _windows(sums[1], width, height - 1)
    return total * _weights(total.shape[0], total.shape[1], -1)


def _windows(table: Hashes, width: int, height: int) -> Hashes:
    rows = table[height:] - table[:-height]
    return rows[:, width:] - rows[:, :-width]


@cache
def _weights(height: int, width: int, sign: int) -> Hashes:
    """A weight for each place; with `sign` -1, what shifts a cell's sum back to the origin."""
    rows, columns = (
        np.array([pow(base, sign * step, 2**64) for step in range(count)], dtype=np.uint64)
        for base, count in zip(_BASES, (height, width), strict=True)
    )
    return np.outer(rows, columns)

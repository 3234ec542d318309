"""Reads a badge's screen as a player does: from the pixels alone."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image

from touche_tools.sim.lettering import Run, find_runs

_FOLD = str.maketrans("АВСЕНІЈКМОРЅТХасеіјорѕхуёѐ×–—", "ABCEHIJKMOPSTXaceijopsxyëèx--")


@dataclass(frozen=True)
class Reading:
    lines: list[str]  # top to bottom; texts that stand side by side are separate lines
    paragraphs: list[list[str]]  # the same lines, grouped where one text wraps
    highlighted: list[str]  # the lines of the highlighted row's label

    @property
    def text(self) -> str:
        return " ".join(line for paragraph in self.paragraphs for line in paragraph)

    @property
    def selected(self) -> str | None:
        return " ".join(self.highlighted) or None

    def shows(self, phrase: str) -> bool:
        """Whether the phrase is on the screen, however it is wrapped."""
        return _holds(" ".join("\n".join(lines) for lines in self.paragraphs), phrase)

    def has_selected(self, phrase: str) -> bool:
        """Whether the phrase is in the highlighted label."""
        return bool(self.highlighted) and _holds("\n".join(self.highlighted), phrase)

    def is_selected(self, phrase: str) -> bool:
        """Whether the phrase is the whole of the highlighted label."""
        return (self.selected or "").translate(_FOLD) == phrase.translate(_FOLD)

    def has_line(self, phrase: str) -> bool:
        """Whether the phrase stands by itself, as a button's label does."""
        return phrase.translate(_FOLD) in (line.translate(_FOLD) for line in self.lines)


def read_screen(image: Image.Image) -> Reading:
    """`image` is the panel's true pixels, not scaled."""
    return _read(image.size, image.convert("RGB").tobytes("raw", "RGBX"))


@lru_cache(maxsize=128)
def _read(size: tuple[int, int], data: bytes) -> Reading:
    width, height = size
    runs = find_runs(np.frombuffer(data, "<u4").reshape(height, width))
    russian = _is_russian([glyph.letters for run in runs for glyph in run.glyphs if glyph], False)
    paragraphs = _paragraphs(runs)
    lit = [lines for lines in paragraphs if _is_highlighted(lines[0], height)]
    label = min(lit, key=lambda lines: (lines[0].x, lines[0].y), default=[])
    return Reading(
        [_spell(run, russian) for run in runs],
        [[_spell(run, russian) for run in lines] for lines in paragraphs],
        [_spell(run, russian) for run in label],
    )


def _paragraphs(runs: list[Run]) -> list[list[Run]]:
    paragraphs: list[list[Run]] = []
    for run in runs:
        for lines in paragraphs:
            last = lines[-1]
            alike = (last.font, last.ink, last.paper) == (run.font, run.ink, run.paper)
            if alike and last.bottom == run.y and last.x < run.right and run.x < last.right:
                lines.append(run)
                break
        else:
            paragraphs.append([run])
    return paragraphs


def _is_highlighted(run: Run, height: int) -> bool:
    """Dark on bright, and not along the top or bottom, where button labels and alarms are."""
    ink, paper = (sum(colour.to_bytes(4, "little")[:3]) for colour in (run.ink, run.paper))
    return ink < paper and run.y > 0.1 * height and run.bottom < 0.87 * height


def _spell(run: Run, russian: bool) -> str:
    """Where Latin and Cyrillic share a shape, follows the word, else the line, else the screen."""
    words: list[list[str]] = [[]]
    for glyph in run.glyphs:
        if glyph:
            words[-1].append(glyph.letters)
        else:
            words.append([])
    russian = _is_russian([shape for word in words for shape in word], russian)
    return " ".join(_spell_word(word, _is_russian(word, russian)) for word in words)


def _spell_word(shapes: list[str], russian: bool) -> str:
    return "".join(
        next((letter for letter in shape if _is_cyrillic(letter) == russian), shape[0])
        for shape in shapes
    )


def _is_russian(shapes: list[str], otherwise: bool) -> bool:
    sure = [_is_cyrillic(shape) for shape in shapes if len(shape) == 1 and shape.isalpha()]
    return 2 * sum(sure) >= len(sure) if sure else otherwise


def _is_cyrillic(letter: str) -> bool:
    return "Ѐ" <= letter <= "ґ"


def _holds(text: str, phrase: str) -> bool:
    words = phrase.translate(_FOLD).split()
    pattern = r"\s".join(r"\n?".join(map(re.escape, word)) for word in words)
    return re.search(pattern, text.translate(_FOLD)) is not None

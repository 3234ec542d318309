"""Thirty cards in five rows, and beside them the score and the moves that lie face up."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.ui.canvas import Canvas


def draw(
    canvas: Canvas,
    title: str,
    left: list[str],
    turned: list[tuple[str, int]],
    notes: list[str],
    chosen: Sequence[str] = (),
    seconds: int | None = None,
) -> None:
    """A cell is named as in chess. The last of the four notes is the way to stop."""
    top = widgets.header(canvas, title, seconds) + canvas.pick(0, 1)
    across, down, gap, font = canvas.pick((22, 18, 2, fonts.BOLD), (12, 8, 1, fonts.TINY))
    faces = dict(turned)
    for place in range(30):
        row, column = divmod(place, 6)
        cell, x, y = "abcde"[row] + str(column + 1), gap + column * across, top + row * down
        box = (x, y, across - gap, down - gap)
        if cell in chosen:
            canvas.fill((x, y, across - gap, down - gap * (cell not in faces)), colours.ACCENT)
        elif cell in left and cell not in faces:
            canvas.fill(box, colours.CARD)
            canvas.outline(box, colours.LINE)
        if cell in faces:
            ink = colours.BLACK if cell in chosen else colours.YELLOW
            canvas.text(str(faces[cell]), (x, y, across - gap, down), font, ink, CENTRE)
    x, height = 6 * across + gap, 5 * down // 4
    if not turned:
        notes = [notes[0], say("memo.row"), say("memo.then"), notes[3]]
    for index, note in enumerate(notes):
        box = (x, top + index * height, canvas.width - x, height)
        ink = (colours.WHITE, colours.YELLOW, colours.YELLOW, colours.GREY)[index]
        if index == 3 and "stop" in chosen:
            canvas.card(box, colours.ACCENT)
            ink = colours.BLACK
        canvas.text(note, box, canvas.pick(fonts.MEDIUM, fonts.SMALL), ink, CENTRE)

"""A body with its injuries and the zone that a blow is aimed at; beside it, a menu or a report."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.ui.canvas import Box, Canvas

# Each part's zone, and its box on either panel. On the small one, neighbours share an edge.
_PARTS = (
    ("head", (22, 24, 20, 18), (5, 15, 8, 8)),
    ("body", (18, 45, 28, 33), (4, 23, 10, 15)),
    ("arm", (5, 45, 10, 35), (0, 23, 5, 16)),
    ("arm", (49, 45, 10, 35), (13, 23, 5, 16)),
    ("leg", (18, 81, 12, 32), (4, 37, 5, 15)),
    ("leg", (34, 81, 12, 32), (9, 37, 5, 15)),
)
# The colour of an injury, and for the small panel the rows from one of its stripes to the next.
_INJURIES = {"light": (colours.YELLOW, 6), "medium": (colours.ORANGE, 3), "heavy": (colours.RED, 2)}


def draw(
    canvas: Canvas,
    title: str,
    injuries: dict[str, str],
    zone: str | None,
    lines: Sequence[str] = (),
    dice: Sequence[int] = (),
    rows: Sequence[Any] = (),
    selected: int = 0,
    hint: str | None = None,
    seconds: int | None = None,
) -> None:
    """`injuries` holds the worst of each zone. The first `lines` are the captions of the `dice`."""
    top = widgets.header(canvas, title, seconds)
    left, bottom, line = canvas.pick((66, 116, 16), (20, 54, 8))
    width = canvas.width - left - canvas.pick(2, 0)
    draw_part = _draw_part_in_colour if canvas.has_colour else _draw_part_in_mono
    for part, large, small in _PARTS:
        draw_part(canvas, canvas.pick(large, small), injuries.get(part), part == zone)
    if hint:
        bottom -= line
        canvas.text(hint, (left, bottom, width, line), fonts.BOLD, colours.YELLOW, CENTRE)
    if dice:
        top = _draw_dice(canvas, dice, lines, left, top)
    texts = [row[1] for row in rows] or lines[len(dice) :]
    pitch = min((bottom - top) // len(texts), canvas.pick(28, 13))
    font = canvas.pick(fonts.MEDIUM, fonts.SMALL)
    for index, text in enumerate(texts):
        y, ink, pad = top + index * pitch, colours.WHITE, 2 if rows else 0
        if rows and index == selected:
            canvas.card((left, y, width, pitch), colours.ACCENT)
            ink = colours.BLACK
        canvas.text(text, (left + 2 * pad, y, width - 3 * pad, pitch), font, ink)


def _draw_part_in_colour(canvas: Canvas, box: Box, injury: str | None, is_aimed_at: bool) -> None:
    x, y, width, height = box
    if is_aimed_at:
        canvas.card((x - 3, y - 3, width + 6, height + 6), colours.ACCENT)
    canvas.card(box, _INJURIES[injury][0] if injury else colours.LINE)


def _draw_part_in_mono(canvas: Canvas, box: Box, injury: str | None, is_aimed_at: bool) -> None:
    x, y, width, height = box
    if is_aimed_at:
        canvas.fill(box, colours.WHITE)
        return
    canvas.outline(box, colours.WHITE)
    if injury:
        step = _INJURIES[injury][1]
        for stripe in range(y + step // 2 + 1, y + height - 1, step):
            canvas.fill((x, stripe, width, 1), colours.WHITE)


def _draw_dice(
    canvas: Canvas, dice: Sequence[int], captions: Sequence[str], left: int, y: int
) -> int:
    """The attack and the defence. Returns where they end."""
    step = canvas.pick(88, min(64, 94 - 5 * len(captions[1])))  # the longest just fits
    for face, caption, x in zip(dice, captions, (left, left + step)):
        box = canvas.pick((x, y, 84, 42), (x, y, 13, 12))
        if canvas.has_colour:
            canvas.card(box, colours.CARD)
            canvas.text(str(face), (x, y, 84, 26), fonts.LARGE, colours.YELLOW, CENTRE)
            canvas.text(caption, (x, y + 26, 84, 14), fonts.BOLD, colours.GREY, CENTRE)
        else:
            canvas.outline(box, colours.WHITE)
            canvas.text(str(face), (x + 2, y + 2, 10, 8), fonts.TINY, align=CENTRE)
            canvas.text(caption, (x + 14, y + 2, 45, 8), fonts.TINY)
    return y + canvas.pick(44, 12)

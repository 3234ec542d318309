"""The people within reach. The target's row is twice the size of the others."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE, RIGHT
from touche.ui.language import say
from touche.ui.strip import COLOUR_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from touche.ui.canvas import Canvas

    Row: TypeAlias = tuple[str, int, str, int, str | None]


def draw(canvas: Canvas, title: str, rows: list[Row], selected: int, empty: str) -> None:
    top = widgets.header(canvas, title)
    bottom, pitch, target_pitch = canvas.pick((115, COLOUR_ROWS, 2 * COLOUR_ROWS), (54, 10, 22))
    if not rows:
        x, y, side = canvas.pick((10, 53, 52), (0, 25, 19))
        canvas.icon("radio", x, y, colours.ACCENT, large=True)
        box = (side, top, canvas.width - side, bottom - top)
        canvas.text(empty, box, canvas.pick(fonts.MEDIUM, fonts.SMALL), colours.GREY, CENTRE)
        return
    shown = 1 + (bottom - top - target_pitch) // pitch
    first = widgets.first_in_view(selected, shown, len(rows))
    widgets.scroll_bar(canvas, top, bottom, first, shown, len(rows))
    right = canvas.width - (canvas.pick(7, 4) if len(rows) > shown else canvas.pick(2, 0))
    for index, row in enumerate(rows[first : first + shown]):
        if first + index == selected:
            _draw_target(canvas, row, top, right)
            top += target_pitch
        else:
            _draw_other(canvas, row, top, right)
            top += pitch


def _draw_target(canvas: Canvas, row: Row, y: int, right: int) -> None:
    alias, number, marker, bars, action = row
    left, pad, height, upper = canvas.pick((24, 5, 45, 28), (10, 1, 22, 13))
    widgets.marker_sign(canvas, marker, canvas.pick(4, 0), y + canvas.pick(15, 6))
    canvas.card((left, y, right - left, height), colours.ACCENT)
    left, right = left + pad, right - pad
    font, small = canvas.pick((fonts.LARGE, fonts.BOLD), (fonts.NARROW, fonts.TINY))
    canvas.text(alias, (left, y, right - left, upper), font, colours.BLACK)
    y += upper
    right = _draw_signs(canvas, bars, action, y, right - 1, colours.BLACK)
    caption, word = "#" + str(number), say("marker." + marker)
    if (len(caption) + 1 + len(word)) * canvas.pick(6, 5) <= right - left:
        caption += " " + word
    canvas.text(caption, (left, y + 1, right - left, canvas.pick(15, 8)), small, colours.BLACK)


def _draw_other(canvas: Canvas, row: Row, y: int, right: int) -> None:
    alias, number, marker, bars, action = row
    left, height, font = canvas.pick((29, 16, fonts.BOLD), (11, 10, fonts.SMALL))
    y += canvas.pick(2, 0)
    widgets.marker_sign(canvas, marker, canvas.pick(4, 0), y)
    right = _draw_signs(canvas, bars, action, y, right - canvas.pick(6, 2), colours.GREY)
    digits = str(number)
    width = canvas.pick(8, 5) * len(digits)
    if right - left - width - 3 >= canvas.pick(6, 5) * len(alias):
        box = (right - width, y + 1, width, height - 1)
        canvas.text(digits, box, canvas.pick(font, fonts.TINY), colours.GREY, RIGHT)
        right -= width + 3
    canvas.text(alias, (left, y, right - left, height), font)


def _draw_signs(canvas: Canvas, bars: int, action: str | None, y: int, x: int, ink: int) -> int:
    """Signal bars and the action's icon, leftwards from `x`. Returns where they end."""
    step, rise, base, side = canvas.pick((5, 4, 14, 20), (3, 2, 8, 10))
    x -= 3 * step - 1
    for index in range(3):
        height = rise * (index + 1) + 1 if index < bars else 1
        canvas.fill((x + index * step, y + base - height, step - 1, height), ink)
    if action:
        x -= side
        canvas.icon(action, x, y, ink)
    return x - canvas.pick(5, 2)

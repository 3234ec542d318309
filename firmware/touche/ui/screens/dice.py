"""Free dice, drawn in their shapes, with the total beside them."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE
from touche.ui.screens._fate import fate_die
from touche.ui.screens._pips import pips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.ui.canvas import Canvas

# The right halves of a die's silhouette and front face, as x, y from the top down, and then the
# ends of the edges between them. All are in hundredths of its radius.
_SHAPES = {
    "d10": "0 -100 96 -8 96 30 0 100, 0 -100 62 36 0 70, 62 36 96 30 0 70 0 100",
    "d12": "0 -100 59 -81 95 -31 95 31 59 81 0 100, 0 -68 65 -21 40 55 0 55,"
    " 0 -68 0 -100 65 -21 95 -31 40 55 59 81",
    "d20": "0 -100 87 -50 87 50 0 100, 0 -72 66 42 0 42,"
    " 0 -100 0 -72 0 -72 87 -50 87 -50 66 42 66 42 87 50 66 42 0 100",
}


def draw(canvas: Canvas, kind: str, values: Sequence[int], total: int | None) -> None:
    top = widgets.header(canvas, kind)
    bottom, split = canvas.pick((115, 156), (54, 86))
    x, y, radius = split // 2, (top + bottom) // 2, (bottom - top) // 2 - 1
    rolled = total if values else None
    shown = "?" if rolled is None else str(rolled)
    if kind == "4dF":
        side = radius - 1
        for index, face in enumerate(values or (0, 0, 0, 0)):
            fate_die(
                canvas,
                x - radius + index % 2 * (side + 2),
                y - radius + index // 2 * (side + 2),
                side,
                face,
            )
        if rolled and rolled > 0:
            shown = "+" + shown
    elif kind == "d6":
        _draw_cube(canvas, x, y, radius * 9 // 10, rolled)
    elif kind == "d100":
        radius = split // 4 - 1
        tens, units = ("", "") if rolled is None else (str(rolled // 10 % 10) + "0", shown[-1])
        _draw_solid(canvas, "d10", x - radius - 1, y, radius, tens)
        _draw_solid(canvas, "d10", x + radius + 1, y, radius, units)
    else:
        _draw_solid(canvas, kind, x, y, radius, "" if rolled is None else shown)
    colour = colours.GREY if rolled is None else colours.YELLOW
    canvas.text(shown, (split, top, canvas.width - split, bottom - top), fonts.HUGE, colour, CENTRE)


def _draw_cube(canvas: Canvas, x: int, y: int, radius: int, value: int | None) -> None:
    canvas.card((x - radius, y - radius, 2 * radius + 1, 2 * radius + 1), colours.WHITE)
    if value:
        pips(canvas, x, y, radius, value, colours.BLACK)


def _draw_solid(canvas: Canvas, kind: str, x: int, y: int, radius: int, number: str) -> None:
    body, face, edges = (
        [round(int(length) * radius / 100) for length in part.split()]
        for part in _SHAPES[kind].split(",")
    )
    if canvas.has_colour:
        _fill_mirrored(canvas, x, y, body, colours.CARD)
        _fill_mirrored(canvas, x, y, face, colours.LINE)
    for points, step in ((body, 2), (face, 2), (edges, 4)):
        for at in range(0, len(points) - 2, step):
            x1, y1, x2, y2 = points[at : at + 4]
            canvas.line(x + x1, y + y1, x + x2, y + y2, colours.ACCENT)
            canvas.line(x - x1, y + y1, x - x2, y + y2, colours.ACCENT)
    font = canvas.pick(fonts.MEDIUM, fonts.SMALL)
    width, height = fonts.WIDTHS[font] * len(number), fonts.HEIGHTS[font]
    drop = 0 if kind == "d12" else radius // 7
    box = (x - width // 2 + 1, y + drop - height // 2, width, height)
    canvas.fill(box, canvas.pick(colours.LINE, colours.BLACK))
    canvas.text(number, box, font)


def _fill_mirrored(canvas: Canvas, x: int, y: int, points: list[int], colour: int) -> None:
    for at in range(0, len(points) - 2, 2):
        x1, y1, x2, y2 = points[at : at + 4]
        for row in range(y1, y2):
            half = x1 + (x2 - x1) * (row - y1) // (y2 - y1)
            canvas.fill((x - half, y + row, 2 * half + 1, 1), colour)

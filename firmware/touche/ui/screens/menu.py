"""A list to choose from."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE, RIGHT
from touche.ui.strip import COLOUR_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas


def draw(
    canvas: Canvas,
    title: str,
    rows: list[tuple[str | None, str, str | None]],
    selected: int,
    seconds: int | None = None,
    hint: str | None = None,
) -> None:
    top = widgets.header(canvas, title, seconds)
    bottom, pitch = canvas.pick((115, COLOUR_ROWS), (54, 10))
    if hint:
        height = canvas.pick(pitch, 8 if len(hint) <= 25 else 16)
        bottom -= height
        font = canvas.pick(fonts.BOLD, fonts.TINY)
        canvas.text(hint, (0, bottom, canvas.width, height), font, colours.YELLOW, CENTRE)
    shown = (bottom - top) // pitch
    first = widgets.first_in_view(selected, shown, len(rows))
    widgets.scroll_bar(canvas, top, top + shown * pitch, first, shown, len(rows))
    right = canvas.width - (canvas.pick(7, 4) if len(rows) > shown else canvas.pick(2, 0))
    left = canvas.pick(24, 11) if any(row[0] for row in rows) else canvas.pick(2, 0)
    for index, row in enumerate(rows[first : first + shown]):
        _draw_row(canvas, row, left, right, top + index * pitch, first + index == selected)


def _draw_row(
    canvas: Canvas,
    row: tuple[str | None, str, str | None],
    left: int,
    right: int,
    y: int,
    chosen: bool,
) -> None:
    icon, label, detail = row
    height, pad = canvas.pick((22, 4), (10, 2))
    font, detail_font = canvas.pick((fonts.MEDIUM, fonts.BOLD), (fonts.SMALL, fonts.TINY))
    if icon:
        colour = widgets.icon_colour(icon, colours.ACCENT if chosen else colours.GREY)
        canvas.icon(icon, canvas.pick(4, 0), y + canvas.pick(3, 0), colour)
    if chosen:
        canvas.card((left, y, right - left, height), colours.ACCENT)
    left, right = left + pad, right - pad + 1
    if detail:
        share = (right - left - pad) * len(detail) // (len(label) + len(detail))
        width = min(fonts.WIDTHS[detail_font] * len(detail), share)
        colour = colours.BLACK if chosen else colours.GREY
        box = (right - width, y + 1, width, height - 1)
        canvas.text(detail, box, detail_font, colour, RIGHT)
        right -= width + pad
    colour = colours.BLACK if chosen else colours.WHITE
    canvas.text(label, (left, y, right - left, height), font, colour)

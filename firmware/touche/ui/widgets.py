"""Small parts that most screens share."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import RIGHT
from touche.ui.language import say
from touche.ui.strip import COLOUR_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Box, Canvas

_MARKER_COLOURS = {
    "marker_red": colours.RED,
    "marker_yellow": colours.YELLOW,
    "marker_green": colours.GREEN,
}


def header(canvas: Canvas, title: str, seconds: int | None = None) -> int:
    """The title strip, and a countdown if there is one. Returns where the body begins."""
    width = canvas.header_width
    canvas.fill((0, 0, canvas.width, 20), colours.CARD)
    if seconds is not None:
        width -= countdown(canvas, seconds)
    if canvas.has_colour:
        canvas.text(title, (4, 0, width - 6, 20), fonts.BOLD)
        return COLOUR_ROWS
    height = 10 if 5 * len(title) <= width else 16
    canvas.text(title, (0, 0, width, height), fonts.SMALL)
    canvas.fill((0, height, canvas.width, 1), colours.LINE)
    return height + 2


def countdown(canvas: Canvas, seconds: int) -> int:
    """In the footer if that has room, else at the header's end. Returns the header width taken."""
    digits = str(seconds)
    colour = colours.RED if seconds <= 3 else colours.YELLOW
    side, font, height = canvas.pick((18, fonts.BOLD, 18), (10, fonts.SMALL, 10))
    width = fonts.WIDTHS[font] * len(digits)
    in_footer = canvas.footer_width > 0
    x, y = (2, 117) if in_footer else (canvas.header_width - side - width, 0)
    canvas.icon("wait", x, y + canvas.pick(1, 0), colour)
    canvas.text(digits, (x + side, y, width, height), font, colour, RIGHT)
    return 0 if in_footer else side + width + 2


def time_bar(canvas: Canvas, box: Box, seconds: int, total: int, colour: int) -> None:
    x, y, width, height = box
    canvas.fill((x, y + height // 2, width, 1), colours.LINE)
    canvas.fill((x, y, width * min(seconds, total) // max(total, 1), height), colour)


def scroll_bar(canvas: Canvas, top: int, bottom: int, first: int, shown: int, count: int) -> None:
    """Shows which rows of a list are in view, unless all are."""
    if shown < count:
        width, height = canvas.pick(4, 3), bottom - top
        x = canvas.width - width
        canvas.fill((x + 1, top, width - 2, height), colours.LINE)
        thumb = max(3, height * shown // count)
        y = top + (height - thumb) * first // (count - shown)
        canvas.fill((x, y, width, thumb), colours.WHITE)


def first_in_view(selected: int, shown: int, count: int) -> int:
    """Scrolls so that the row after the selected one is seen too."""
    return max(0, min(selected - max(0, shown - 2), count - shown))


def icon_colour(name: str, otherwise: int) -> int:
    """A marker has its own colour wherever it stands."""
    return _MARKER_COLOURS.get(name, otherwise)


def marker_sign(canvas: Canvas, marker: str, x: int, y: int, width: int = 0) -> None:
    """The contact marker's shape, and its word if that fits in `width`."""
    colour = icon_colour("marker_" + marker, colours.WHITE)
    canvas.icon("marker_" + marker, x, y, colour)
    if width:
        word = say("marker." + marker)
        indent, height, font, least = canvas.pick((20, 16, fonts.BOLD, 6), (11, 10, fonts.SMALL, 5))
        if least * len(word) <= width - indent:
            canvas.text(word, (x + indent, y, width - indent, height), font)

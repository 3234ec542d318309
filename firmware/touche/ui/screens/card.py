"""The state card: who this is and how they are, in words that a stranger can read."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import RIGHT
from touche.ui.screens import _health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas
    from touche.ui.screens._health import Own

_ROWS_A_PAGE = 3


def draw(
    canvas: Canvas,
    name: str,
    number: int,
    marker: str,
    state: int,
    dead: bool,
    stunned: bool,
    rows: list[tuple[str, int, str]],
    first: int,
    own: Own | None = None,
) -> None:
    """A row is a fact: an icon, its colour, and words. With no icon it goes on from the last."""
    _draw_identity(canvas, name, "#" + str(number), marker)
    top, bottom, pitch, indent = canvas.pick((42, 116, 16, 20), (16, 54, 9, 11))
    shown = rows[first : first + _ROWS_A_PAGE]
    y = bottom - pitch * min(len(rows), _ROWS_A_PAGE)
    _draw_state(canvas, state, dead, stunned, own, top, y)
    widgets.scroll_bar(canvas, y, bottom, first, _ROWS_A_PAGE, len(rows))
    left, font = canvas.pick((4, fonts.BOLD), (0, fonts.TINY))
    for icon, colour, words in shown:
        if icon:
            canvas.icon(icon, left, y, colour)
        box = (left + indent, y + 1, canvas.width - left - indent - 4, pitch - 1)
        canvas.text(words, box, font)
        y += pitch


def _draw_identity(canvas: Canvas, name: str, number: str, marker: str) -> None:
    if canvas.has_colour:
        canvas.fill((0, 0, 240, 20), colours.CARD)
        widgets.marker_sign(canvas, marker, 4, 2, canvas.header_width - 50)
        canvas.text(number, (canvas.header_width - 44, 2, 40, 16), fonts.BOLD, colours.GREY, RIGHT)
        canvas.text(name, (4, 21, 232, 21), fonts.MEDIUM)
    else:
        widgets.marker_sign(canvas, marker, 0, 3)
        canvas.text(name, (11, 0, 90, 16), fonts.BOLD)
        canvas.text(number, (103, 0, 25, 8), fonts.TINY, align=RIGHT)


def _draw_state(
    canvas: Canvas, state: int, dead: bool, stunned: bool, own: Own | None, top: int, end: int
) -> None:
    word, _, colour = _health.describe(state, dead, stunned, own)
    left, width, pip = canvas.pick((4, 176, 10), (0, max(96, 5 * len(word)), 5))
    canvas.text(word, (left, top, width, end - top), fonts.HEADLINE, colour)
    left += width + 4
    box = (left, (top + end - pip) // 2, canvas.width - left - canvas.pick(4, 0), pip)
    _health.pips(canvas, box, state, dead, own)

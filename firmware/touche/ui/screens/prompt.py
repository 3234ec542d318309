"""The home screen of a character whose state or condition has a prompt to act out."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE
from touche.ui.screens import _health
from touche.ui.screens.home import draw_identity, draw_timers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas
    from touche.ui.screens._health import Own

_TWO_LINES = 42  # letters that a mono panel surely wraps into so many


def draw(
    canvas: Canvas,
    name: str,
    number: int,
    state: int,
    dead: bool,
    stunned: bool,
    own: Own,
    prompt: str,
    marker: str,
    timers: list[tuple[str, str]],
    note: str | None,
    badges: list[str],
    strength: None,
    charge: int | None = None,
) -> None:
    draw_identity(canvas, name, "#" + str(number), marker, badges, charge)
    word, _, colour = _health.describe(state, dead, stunned, own)
    top, bottom, height, line = canvas.pick((44, 116, 24, 16), (16, 54, 12, 9))
    width = canvas.width
    if timers:  # the first is the most urgent
        width -= canvas.pick(100, 47)
        draw_timers(canvas, timers[:1], width, top + canvas.pick(4, 1))
    canvas.text(word, (0, top, width, height), fonts.LARGE, colour, CENTRE)
    top += height + 1
    if note:
        bottom -= line
        font = canvas.pick(fonts.BOLD, fonts.TINY)
        canvas.text(note, (0, bottom + 1, canvas.width, line - 1), font, colours.YELLOW, CENTRE)
    if canvas.has_colour or not note or len(prompt) <= _TWO_LINES:  # or the state card has it
        canvas.card((0, top, canvas.width, bottom - top), colours.CARD)
        box = (canvas.pick(4, 0), top, canvas.pick(232, 128), bottom - top)
        canvas.text(prompt, box, canvas.pick(fonts.MEDIUM, fonts.SMALL), align=CENTRE)

"""Who I am and how I am: the screen that a badge rests on."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE, RIGHT
from touche.ui.language import say
from touche.ui.screens import _health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas
    from touche.ui.screens._health import Own


def draw(
    canvas: Canvas,
    name: str,
    number: int,
    state: int,
    dead: bool,
    stunned: bool,
    marker: str,
    timers: list[tuple[str, str]],
    note: str | None,
    badges: list[str],
    strength: int | None,
    charge: int | None = None,
    own: Own | None = None,
) -> None:
    draw_identity(canvas, name, "#" + str(number), marker, badges, charge)
    top, bottom = canvas.pick((44, 116), (17, 54))
    if strength is not None:
        word, font = say("screen.strength"), canvas.pick(fonts.HEADLINE, fonts.BOLD)
        split, height = (canvas.width + fonts.WIDTHS[font] * len(word)) // 2 - 16, bottom - top
        canvas.text(word, (0, top, split, height), font, colours.GREY, RIGHT)
        box = (split + 8, top, canvas.width - split - 8, height)
        canvas.text(str(strength), box, fonts.HUGE, colours.ACCENT)
        return
    line, font = canvas.pick((16, fonts.BOLD), (9, fonts.TINY))
    if note:
        bottom -= line
        canvas.text(note, (0, bottom + 1, canvas.width, line - 1), font, colours.YELLOW, CENTRE)
    if timers:
        bottom -= line
        draw_timers(canvas, timers, 0, bottom)
    _draw_state(canvas, state, dead, stunned, own, top, bottom)


def draw_identity(
    canvas: Canvas, name: str, number: str, marker: str, badges: list[str], charge: int | None
) -> None:
    if canvas.has_colour:
        canvas.fill((0, 0, 240, 20), colours.CARD)
        canvas.text(name, (4, 21, 232, 22), fonts.MEDIUM, align=CENTRE)
        in_footer = canvas.footer_width >= 100
        x, y = (4, 118) if in_footer else (canvas.header_width - 100, 2)
        widgets.marker_sign(canvas, marker, 4, 2, canvas.header_width - 8 if in_footer else x - 8)
        canvas.text(number, (x, y, 40, 16), fonts.BOLD, colours.GREY)
        x, step = x + 42, 19
    else:
        widgets.marker_sign(canvas, marker, 0, 3)
        canvas.text(name, (11, 0, 90, 16), fonts.BOLD)
        canvas.text(number, (103, 0, 25, 8), fonts.TINY, align=RIGHT)
        x, y, step = 119, 8, -9 if len(badges) > 1 else -10
    if charge is not None:
        _draw_battery(canvas, charge, x, y)
        x += step
    for badge in badges:
        canvas.icon(badge, x, y, colours.GREY)
        x += step


def _draw_battery(canvas: Canvas, quarters: int, x: int, y: int) -> None:
    width, height, rim, drop = canvas.pick((16, 10, 2, 3), (8, 6, 1, 2))
    colour = colours.GREY if quarters else colours.RED
    canvas.outline((x, y + drop, width, height), colour)
    canvas.fill((x + width, y + drop + height // 3, 1, height - 2 * (height // 3)), colour)
    full = (width - 2 * rim) * quarters // 4
    canvas.fill((x + rim, y + drop + rim, full, height - 2 * rim), colours.GREEN)


def _draw_state(
    canvas: Canvas, state: int, dead: bool, stunned: bool, own: Own | None, top: int, end: int
) -> None:
    word, icon, colour = _health.describe(state, dead, stunned, own)
    pip, margin = canvas.pick((6, 8), (4, 4))
    height = min(end - top - pip - 1, canvas.pick(50, 26))
    top += (end - top - height - pip - 1) // 2
    if canvas.has_colour:
        canvas.icon(icon, 4, top + height // 2 - 16, colour, large=True)
        canvas.text(word, (42, top, 194, height), fonts.HUGE, colour, CENTRE)
    else:
        canvas.text(word, (0, top, 128, height), fonts.LARGE, colour, CENTRE)
    _health.pips(
        canvas, (margin, top + height, canvas.width - 2 * margin + 2, pip), state, dead, own
    )


def draw_timers(canvas: Canvas, timers: list[tuple[str, str]], left: int, y: int) -> None:
    side, height, font = canvas.pick((19, 16, fonts.BOLD), (10, 9, fonts.TINY))
    slot = (canvas.width - left) // len(timers)
    for index, (icon, text) in enumerate(timers):
        width = min(slot - side - 1, fonts.WIDTHS[font] * len(text))
        x = left + index * slot + (slot - side - width) // 2
        canvas.icon(icon, x, y, colours.RED if icon == "dying" else colours.ACCENT)
        canvas.text(text, (x + side, y + 1, width, height - 1), font)

"""How a fight ended, with whom and why, what it did to me, and what to act out."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE
from touche.ui.screens import _health
from touche.ui.screens._banner import banner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Box, Canvas
    from touche.ui.screens._health import Own

_TWO_LINES = 42  # letters that a mono panel surely wraps into so many


def draw(
    canvas: Canvas,
    verdict: str,
    tone: str,
    icon: str,
    state: int,
    dead: bool,
    stunned: bool,
    effect: str,
    act: str,
    own: Own | None = None,
    name: str | None = None,
    hint: str | None = None,
) -> None:
    """What to act out matters most. Where room is short, my state is the first to give way."""
    banner(canvas, icon, tone, verdict, crowded=bool(name))
    word, _, colour = _health.describe(state, dead, stunned, own)
    if canvas.has_colour:
        canvas.text(name or "", (6, 2, canvas.header_width - 8, 16), fonts.BOLD)
        pips = _draw_in_colour(canvas, hint, effect, word, colour, act)
    else:
        pips = _draw_in_mono(canvas, [line for line in (name, hint, effect) if line], word, act)
    if pips:
        _health.pips(canvas, pips, state, dead, own)


def _draw_in_colour(
    canvas: Canvas, hint: str | None, effect: str, word: str, colour: int, act: str
) -> Box | None:
    """Returns the place of the pips."""
    bottom = 135 if canvas.footer_width > 220 else 116  # the footer, if no label stands there
    y, pips = 54, None
    for line, ink in ((hint, colours.YELLOW), (effect, colours.GREY)):
        if line:
            canvas.text(line, (6, y, 230, 14), fonts.BOLD, ink)
            y += 14
    if bottom - y >= 48:
        canvas.text(word, (6, y, 150, 20), fonts.MEDIUM, colour)
        y, pips = y + 20, (160, y + 5, 73, 10)
    top = max(y, min(y + 4, bottom - 28))
    canvas.card((0, top, 240, bottom - top), colours.CARD)
    canvas.text(act, (4, top, 232, bottom - top), fonts.MEDIUM, align=CENTRE)
    return pips


def _draw_in_mono(canvas: Canvas, lines: list[str], word: str, act: str) -> Box | None:
    """Likewise. A game's own long text takes one of the three rows."""
    rows = 3 if len(act) <= _TWO_LINES else 2
    lines, pips = lines[-rows:], None
    y, pitch = (16, 10) if len(lines) == 1 and rows == 3 else (14, 8)
    for line in lines:
        indent = 18 if y < 16 and len(line) <= 22 else 0  # past the banner's icon
        canvas.text(line, (indent, y, 128 - indent, pitch), fonts.SMALL)
        y += pitch
    if len(lines) < rows:
        left = max(92, 5 * len(word))
        canvas.text(word, (0, y, left, pitch), fonts.SMALL)
        y, pips = y + pitch, (left + 2, y + 1, 126 - left, 6)
    elif len(lines[-1]) + len(word) < 25:
        canvas.text(word, (128 - 5 * len(word), y - pitch, 5 * len(word), pitch), fonts.TINY)
    canvas.fill((0, y, 128, 1), colours.LINE)
    canvas.text(act, (0, y + 1, 128, 54 - y), fonts.SMALL, align=CENTRE)
    return pips

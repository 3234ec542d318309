"""How a fight ended, what it did to me, and what to act out."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE
from touche.ui.screens import _health
from touche.ui.screens._banner import banner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas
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
) -> None:
    banner(canvas, icon, tone, verdict)
    word, _, colour = _health.describe(state, dead, stunned, own)
    if canvas.has_colour:
        # What to act out matters most, so it takes the footer where no label stands there.
        gap, top, height = (2, 93, 42) if canvas.footer_width > 220 else (0, 88, 28)
        canvas.text(effect, (6, 54 + gap, 230, 14), fonts.BOLD, colours.GREY)
        canvas.text(word, (6, 68 + gap, 150, 20), fonts.MEDIUM, colour)
        _health.pips(canvas, (160, 73 + gap, 73, 10), state, dead, own)
        canvas.card((0, top, 240, height), colours.CARD)
        canvas.text(act, (4, top, 232, height), fonts.MEDIUM, align=CENTRE)
    else:
        canvas.text(effect, (0, 16, 128, 10), fonts.SMALL)
        top = 27  # a game's own long text takes the state's line
        if len(act) <= _TWO_LINES:
            top = 36
            left = max(92, 5 * len(word))
            canvas.text(word, (0, 26, left, 10), fonts.SMALL)
            _health.pips(canvas, (left + 2, 28, 126 - left, 6), state, dead, own)
        canvas.fill((0, top, 128, 1), colours.LINE)
        canvas.text(act, (0, top + 2, 128, 52 - top), fonts.SMALL, align=CENTRE)

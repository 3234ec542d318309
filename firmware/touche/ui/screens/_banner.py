"""The tinted band, with an icon and a headline, that opens a message."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas

# Ink and paper.
_TONES = {
    "good": (colours.GREEN, colours.DARK_GREEN),
    "bad": (colours.RED, colours.DARK_RED),
    "warn": (colours.YELLOW, colours.DARK_YELLOW),
    "plain": (colours.ACCENT, colours.CARD),
}


def banner(
    canvas: Canvas,
    icon: str,
    tone: str,
    title: str,
    seconds: int | None = None,
    crowded: bool = False,
) -> int:
    """Fills the panel's top 54 rows (16 in mono), and returns the ink.

    `crowded` leaves the top left corner free for something else.
    """
    ink, paper = _TONES[tone]
    canvas.fill((0, 0, canvas.width, 54), paper)
    taken = 0 if seconds is None else widgets.countdown(canvas, seconds)
    if canvas.has_colour:
        top = 20 if crowded or taken or canvas.header_width < canvas.width else 0
        canvas.icon(
            icon, 6, 20 if crowded else 11 + top // 4, widgets.icon_colour(icon, ink), large=True
        )
        canvas.text(title, (44, top, 194, 54 - top), fonts.HEADLINE, ink)
    else:
        canvas.icon(icon, 0, 0, ink, large=True)
        width = 109 - taken
        canvas.text(title, (19, 0, width, 14 if 5 * len(title) <= width else 16), fonts.BOLD)
    return ink

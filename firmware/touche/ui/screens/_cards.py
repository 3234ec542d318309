"""A playing card, with a caption under it."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Box, Canvas

_SUITS = {
    "attack": ("sword", colours.RED),
    "trick": ("mask", colours.YELLOW),
    "defence": ("shield", colours.GREEN),
    "wounded": ("wounded", colours.RED),
    "parried": ("shield", colours.GREEN),
}


def suit_of(card: object) -> str:
    """A card is named as its rules name it, such as "attack:3"."""
    return str(card).partition(":")[0]


def draw_card(
    canvas: Canvas, box: Box, card: object, label: str, is_marked: bool, is_chosen: bool = False
) -> None:
    """A marked card has a star. A number, or a word that is no card, has no suit."""
    x, y, width, height = box
    icon, edge = _SUITS.get(suit_of(card), ("", colours.GREY))
    rim, side = canvas.pick((2, 32), (1, 9))
    canvas.card(box, colours.ACCENT if is_chosen else edge)
    if not is_chosen:
        canvas.card((x + rim, y + rim, width - 2 * rim, height - 2 * rim), colours.CARD)
    ink = colours.BLACK if is_chosen else colours.WHITE
    font = canvas.pick(fonts.BOLD, fonts.SMALL)
    if label.isdigit():
        font = fonts.HUGE if len(label) == 1 and not icon else canvas.pick(fonts.LARGE, font)
    if is_marked:
        canvas.icon("star", x + rim, y + rim, ink if is_chosen else colours.YELLOW)
    if icon:
        left = x + max((width - side) // 2, is_marked * canvas.pick(20, 11))  # past the star
        canvas.icon(icon, left, y + rim, ink if is_chosen else edge, canvas.has_colour)
        y, height = y + side, height - side
    canvas.text(
        label, (x + rim + 1, y + rim, width - 2 * rim - 2, height - 2 * rim), font, ink, CENTRE
    )


def write_under(canvas: Canvas, text: str, box: Box, colour: int) -> None:
    canvas.text(text, box, canvas.pick(fonts.BOLD, fonts.TINY), colour, CENTRE)

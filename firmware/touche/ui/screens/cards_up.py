"""Cards that lie face up on the table, and what they mean."""

from __future__ import annotations

from touche.ui import colours, widgets
from touche.ui.language import say
from touche.ui.screens._cards import draw_card, write_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from touche.ui.canvas import Canvas

    Laid: TypeAlias = list[tuple[Any, str, str, bool]]  # card, label, caption, whether it wins

_ROOMY = 3  # cards side by side that have room for their names


def draw(
    canvas: Canvas,
    title: str,
    lines: list[str],
    facts: dict[str, Any],
    side: str,
    seconds: int | None = None,
) -> None:
    """`facts` are as a card game shows them, and `lines` are their words."""
    top = widgets.header(canvas, title, seconds)
    bottom, line, widest = canvas.pick((116, 14, 66), (55, 8, 42))
    cards, meaning = _laid(facts, lines, side)
    if meaning:
        bottom -= line
        write_under(canvas, meaning, (0, bottom, canvas.width, line), colours.YELLOW)
    height = min(bottom - top - line * any(each[2] for each in cards), canvas.pick(70, 32))
    if cards and cards[0][2] and not meaning:  # its captions are whole phrases
        height = bottom - top - 2 * line
    for place, (card, label, caption, is_marked) in enumerate(cards):
        pitch = canvas.width // len(cards)
        x, width = place * pitch, min(widest, pitch - 2)
        draw_card(canvas, (x + (pitch - width) // 2, top, width, height), card, label, is_marked)
        width = canvas.pick(80, 50)  # so that a phrase breaks before its card's name
        box = (x + (pitch - width) // 2, top + height, width, bottom - top - height)
        if caption:
            write_under(canvas, caption, box, colours.WHITE)


def _laid(facts: dict[str, Any], lines: list[str], side: str) -> tuple[Laid, str]:
    """The cards from left to right, and the line under them all."""
    if "played" in facts:  # one from each side
        sides = sorted(facts["played"], key=lambda whose: whose != side)
        captions = say("option.mine"), say("screen.foe")
        return [
            (facts["played"][whose], label, caption, facts["winner"] == whose)
            for whose, label, caption in zip(sides, lines, captions)
        ], lines[2]
    if "card" in facts:  # one that was drawn
        return [(facts["card"], lines[0], "", False)], lines[1]
    if "cards" in facts:  # a hand. Where it is crowded, each card has room only for its level.
        cards, labels = facts["cards"], lines[0].split(", ")
        if len(cards) > _ROOMY:
            labels = [card.partition(":")[2] for card in cards]
        meaning = "" if cards else say("screen.no_cards")
        return [(card, label, "", False) for card, label in zip(cards, labels)], meaning
    swapped = zip((facts["lost"], facts["gained"]), lines)
    return [(card, card.partition(":")[2], caption, False) for card, caption in swapped], ""

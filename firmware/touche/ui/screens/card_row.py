"""A menu of cards, side by side."""

from __future__ import annotations

from touche.ui import colours, widgets
from touche.ui.language import knows, say
from touche.ui.screens._cards import draw_card, suit_of, write_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.ui.canvas import Canvas


def draw(
    canvas: Canvas,
    title: str,
    options: list[Any],
    rows: list[Any],
    selected: int,
    seconds: int | None = None,
    hint: str | None = None,
) -> None:
    """`rows` are those of the screen `menu`, one for each card of `options`."""
    top = widgets.header(canvas, title, seconds)
    shown, bottom, line, gap = canvas.pick((4, 116, 14, 3), (3, 55, 8, 1))
    shown, pitch = min(shown, len(rows)), canvas.width // shown
    first = widgets.first_in_view(selected, shown, len(rows))
    left = (canvas.width - shown * pitch + gap) // 2
    if shown < len(rows):  # which part of the deck is in view
        x, width = [canvas.width * count // len(rows) for count in (first, shown)]
        canvas.fill((x, top - gap, width, canvas.pick(2, 1)), colours.WHITE)
    for place in range(shown):
        index, x = first + place, left + place * pitch
        icon, label, detail = rows[index]
        height = bottom - top - (2 * line if detail else line + gap)
        box = (x, top, pitch - gap, height)
        draw_card(canvas, box, options[index], label, icon == "star", index == selected)
        write_under(canvas, detail or "", (x, top + height, pitch - gap, line), colours.GREY)
    key = "beats." + suit_of(options[selected])
    phrases = [phrase for phrase in (knows(key) and say(key), hint) if phrase]
    write_under(canvas, " · ".join(phrases), (0, bottom - line, canvas.width, line), colours.YELLOW)

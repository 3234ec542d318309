"""A choice in a duel, under its standing and over what the highlighted option does."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE
from touche.ui.language import knows, say
from touche.ui.screens._board import draw_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.ui.canvas import Box, Canvas

_ICONS = {"crab": "crab", "wolf": "wolf", "cat": "cat", "concede": "flag"}


def draw(
    canvas: Canvas,
    board: dict[str, Any],
    side: str,
    name: str,
    title: str,
    options: list[str],
    selected: int,
    seconds: int | None,
) -> None:
    """`board` is as the duel's rules show it. With no options, it waits for the opponent."""
    top = widgets.header(canvas, title, seconds) - canvas.pick(2, 0)
    top = draw_board(canvas, board, side, top) + canvas.pick(1, 2)
    bottom, line, font = canvas.pick((116, 14, fonts.BOLD), (54, 9, fonts.TINY))
    if not options:
        size = canvas.pick(32, 16)
        canvas.icon("wait", 4, (top + bottom - size) // 2, colours.GREY, large=True)
        box = (size + 10, top, canvas.width - size - 10, bottom - top)
        canvas.text(name, box, canvas.pick(fonts.LARGE, fonts.SMALL), colours.GREY)
        return
    box = (0, bottom - line, canvas.width, line)
    canvas.text(_hint(board, side, options[selected]), box, font, colours.YELLOW, CENTRE)
    labels = [say("option." + option) for option in options]
    # The small panel has one line for them all, which they share by their lengths.
    shares = [1 if canvas.has_colour else len(label) + 1 for label in labels]
    x = 0
    for index, option in enumerate(options):
        width = canvas.width * shares[index] // sum(shares)
        box = (x, top, width, bottom - line - top - 1)
        _draw_option(canvas, box, _ICONS.get(option), labels[index], index == selected)
        x += width


def _hint(board: dict[str, Any], side: str, option: str) -> str:
    key = "duel.does." + option
    in_role = key + (".attack" if board["attacker"] == side else ".defence")
    return say(in_role if knows(in_role) else key, abs(board["balance"]))


def _draw_option(canvas: Canvas, box: Box, icon: str | None, label: str, chosen: bool) -> None:
    x, y, width, height = box
    canvas.card((x + 1, y, width - 2, height), colours.ACCENT if chosen else colours.CARD)
    ink = colours.BLACK if chosen else colours.WHITE
    font = canvas.pick(fonts.NARROW if icon else fonts.MEDIUM, fonts.SMALL)
    if icon and canvas.has_colour:
        canvas.icon(icon, x + width // 2 - 16, y + 1, ink, large=True)
        y, height = y + 33, height - 33
    canvas.text(label, (x + 2, y, width - 4, height), font, ink, CENTRE)

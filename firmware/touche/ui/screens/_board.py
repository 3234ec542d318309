"""The standing of a duel. My side is on the left, the opponent's on the right."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE, RIGHT
from touche.ui.colours import MINE, THEIRS
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.ui.canvas import Canvas


def draw_board(canvas: Canvas, board: dict[str, Any], side: str, y: int) -> int:
    """Draws two rows from `y` down, and returns where they end."""
    _draw_fighters(canvas, board, board["attacker"] == side, y)
    y += canvas.pick(17, 9)
    margin, step = canvas.pick((2, 13), (0, 7))
    for whose, boxes in board["boxes"].items():
        right = canvas.width - margin - step * len(boxes) - 1
        x, ink = (margin, MINE) if whose == side else (right, THEIRS)
        _draw_boxes(canvas, boxes, x, y, ink)
    _draw_balance(canvas, board["balance"] if side == "a" else -board["balance"], y)
    return y + canvas.pick(16, 10)


def _draw_fighters(canvas: Canvas, board: dict[str, Any], attacking: bool, y: int) -> None:
    """A sword marks the initiative, and the carried modifier stands next to it."""
    margin, side, height, font = canvas.pick((2, 19, 16, fonts.BOLD), (0, 10, 8, fonts.TINY))
    step = fonts.WIDTHS[font]
    left, right = margin + side, canvas.width - margin - side
    canvas.icon("sword" if attacking else "shield", margin, y, MINE)
    canvas.icon("shield" if attacking else "sword", right + canvas.pick(3, 1), y, THEIRS)
    if board["carry"]:
        box = (left if attacking else right - 2 * step, y, 2 * step, height)
        canvas.text("%+d" % board["carry"], box, font, colours.YELLOW)
        if attacking:
            left += 2 * step + canvas.pick(4, 2)
        else:
            right -= 2 * step + canvas.pick(4, 2)
    me = say("screen.attack" if attacking else "screen.defence")
    canvas.text(me, (left, y, step * len(me), height), font, MINE)
    left += step * len(me) + 2
    count, ink = say("screen.last"), colours.YELLOW
    if board["round"] < board["max_rounds"]:
        count = say("screen.round", "%d/%d" % (board["round"], board["max_rounds"]))
        ink = colours.GREY
    canvas.text(count, (left, y, right - left - 2, height), font, ink, RIGHT)


def _draw_boxes(canvas: Canvas, boxes: list[tuple[int, bool]], x: int, y: int, ink: int) -> None:
    step, height, font = canvas.pick((13, 16, fonts.BOLD), (7, 10, fonts.TINY))
    for index, (worth, filled) in enumerate(boxes):
        # The last is the ordinary box, not a duelist's.
        canvas.outline((x, y, step + 1, height), ink if index < len(boxes) - 1 else colours.GREY)
        if filled:
            canvas.fill((x + 2, y + 2, step - 3, height - 4), colours.RED)
        else:
            canvas.text(str(worth), (x + 2, y + 1, step - 2, height - 2), font, align=CENTRE)
        x += step


def _draw_balance(canvas: Canvas, balance: int, y: int) -> None:
    """A tug of war: pips light up from the middle towards whoever holds the balance."""
    middle = canvas.width // 2
    step, gap, height = canvas.pick((8, 2, 16), (4, 1, 10))
    canvas.fill((middle - 1, y, gap, height), colours.GREY)
    for place in range(1, 5):
        for x, lit, colour in (
            (middle - 1 - place * step, balance >= place, MINE),
            (middle - 1 + 2 * gap + (place - 1) * step, -balance >= place, THEIRS),
        ):
            tall = height - 4 if lit else 2
            pip = (x, y + (height - tall) // 2, step - gap, tall)
            canvas.fill(pip, colour if lit else colours.LINE)

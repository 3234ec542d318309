"""A round of a duel: each side's sum as it was made, mine first, and what came of them."""

from __future__ import annotations

from touche.ui import colours, fonts, widgets
from touche.ui.canvas import CENTRE, LEFT, RIGHT
from touche.ui.language import say
from touche.ui.screens._fate import fate_die

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.ui.canvas import Canvas

# Where the columns begin: the tactic's name, the dice, the skill, any bonus, the total; the edge.
_IN_COLOUR = (20, 62, 122, 146, 186, 238)
_IN_MONO = (10, 36, 72, 87, 108, 128)


def draw(canvas: Canvas, board: dict[str, Any], side: str, name: str, seconds: int | None) -> None:
    """`board` is the round as the duel's rules show it."""
    count = say("screen.of", board["round"], board["max_rounds"])
    widgets.header(canvas, say("screen.round", count), seconds)
    top, line, font = canvas.pick((21, 16, fonts.NARROW), (11, 8, fonts.TINY))
    _draw_headings(canvas, board, top, line, font)
    for whose in board["dice"]:
        is_mine = whose == side
        y, ink = (top, colours.MINE) if is_mine else (top + canvas.pick(33, 10), colours.THEIRS)
        role = "sword" if board["attacker"] == whose else "shield"
        if canvas.has_colour:
            canvas.icon(role, 2, y, ink)
        if is_mine or canvas.has_colour:
            box = (canvas.pick(20, 0), y, canvas.pick(20 if is_mine else 160, 20), line)
            canvas.text(say("screen.you") if is_mine else name, box, font, ink)
        icon = board["tactics"][whose] if canvas.has_colour else role
        canvas.icon(icon, canvas.pick(2, 0), y + line, ink)
        _draw_sum(canvas, board, whose, y + line, ink)
    box, font = canvas.pick(((2, 89, 236, 28), fonts.MEDIUM), ((0, 39, 128, 16), fonts.SMALL))
    canvas.text(_effect(board, side), box, font, colours.WHITE, CENTRE)


def _draw_headings(canvas: Canvas, board: dict[str, Any], y: int, height: int, font: int) -> None:
    """Over the skill, and over the bonus if there is one."""
    _, left, _, middle, _, right = canvas.pick(_IN_COLOUR, _IN_MONO)
    box = (left, y, middle - left - 3, height)
    canvas.text(say("screen.skill"), box, font, colours.GREY, RIGHT)
    carried, spent = [any(terms[at] for terms in board["terms"].values()) for at in (1, 2)]
    if carried or spent:
        key = "screen.balance" if not carried else "screen.both" if spent else "screen.carry"
        canvas.text(say(key), (middle + 2, y, right - middle - 2, height), font, colours.YELLOW)


def _draw_sum(canvas: Canvas, board: dict[str, Any], whose: str, y: int, ink: int) -> None:
    edges = canvas.pick(_IN_COLOUR, _IN_MONO)
    height, size, font = canvas.pick((16, 14, fonts.BOLD), (9, 7, fonts.TINY))
    for index, face in enumerate(board["dice"][whose]):
        fate_die(canvas, edges[1] + index * (size + 1), y + 1, size, face)
    skill, *bonuses = board["terms"][whose]
    for column, text, colour, align in (
        (0, say("screen." + board["tactics"][whose]), ink, LEFT),
        (2, "%+d" % skill, colours.WHITE, RIGHT),
        (3, "".join(["%+d" % bonus for bonus in bonuses if bonus]), colours.YELLOW, CENTRE),
    ):
        box = (edges[column], y + 1, edges[column + 1] - edges[column], height - 1)
        canvas.text(text, box, font, colour, align)
    top, height, font = canvas.pick((y - 2, 20, fonts.MEDIUM), (y + 1, 8, fonts.TINY))
    box = (edges[4], top, edges[5] - edges[4], height)
    canvas.text("=%2d" % board["totals"][whose], box, font, ink, RIGHT)


def _effect(board: dict[str, Any], side: str) -> str:
    """No word of the next round, if there will be none."""
    if board["winner"]:
        key = "duel.won" if board["winner"] == side else "duel.lost"
    elif board["round"] == board["max_rounds"] and board["effect"] != "parried":
        key = "duel.over"
    else:
        key = "duel.%s.%s" % (board["effect"], "attack" if board["attacker"] == side else "defence")
    return say(key, board["amount"])

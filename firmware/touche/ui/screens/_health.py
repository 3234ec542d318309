"""A character's state as a word, a colour and a row of pips."""

from __future__ import annotations

from touche.ui import colours
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from touche.ui.canvas import Box, Canvas

    Own: TypeAlias = tuple[str, int, int]  # on a game's own ladder: the word, full pips, all pips

_COLOURS = (colours.GREEN, colours.YELLOW, colours.ORANGE, colours.RED, colours.RED)


def describe(state: int, dead: bool, stunned: bool, own: Own | None) -> tuple[str, str, int]:
    """The state's word, icon and colour."""
    if dead:
        return say("state.dead"), "skull", colours.GREY
    if stunned:
        return say("state.stunned"), "stun", colours.ACCENT
    icon = "dying" if state == -4 else "wounded" if state else "heart"
    return own[0] if own else say("state." + str(-state)), icon, _COLOURS[-state]


def pips(canvas: Canvas, box: Box, state: int, dead: bool, own: Own | None) -> None:
    """Each step of a wound empties one."""
    _, full, count = own or ("", 4 + state, 4)
    x, y, width, height = box
    gap = canvas.pick(3, 2)
    step = (width + gap) // count
    for index in range(count):
        pip = (x + index * step, y, step - gap, height)
        if index < full and not dead:
            canvas.fill(pip, _COLOURS[-state])
        else:
            canvas.outline(pip, colours.LINE)

"""The face of a d6."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas

_PLACES = "4 26 246 0268 02468 023568"  # on a three-by-three grid


def pips(canvas: Canvas, x: int, y: int, radius: int, face: int, colour: int) -> None:
    """Around the centre `x`, `y`."""
    step, pip = radius * 11 // 20, radius // 5
    for place in _PLACES.split()[face - 1]:
        down, across = divmod(int(place), 3)
        left, top = x + (across - 1) * step, y + (down - 1) * step
        canvas.disc(left, top, pip, colour)
        canvas.fill((left - 1, top - 1, 3, 3), colour)  # the smallest circle is a cross

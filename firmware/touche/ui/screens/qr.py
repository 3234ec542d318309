"""A character's state as a QR code, dark on light, for a phone's camera."""

from __future__ import annotations

from touche.ui import colours, fonts
from touche.ui.canvas import CENTRE
from touche.ui.qr import DARK, LARGEST_VERSION, capacity, encode
from touche.ui.qr_text import card_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.canvas import Canvas
    from touche.ui.qr_text import OwnWords, Timer

_LARGEST_ON_MONO = 3  # the last version whose modules can be two pixels wide there
_LEAST_MARGINS = 3  # modules of light above and below, together; each side has at least four

# The last code, for encoding is slow. It goes with the module.
_code_cache: dict[bytes, tuple[int, bytearray]] = {}


def draw(
    canvas: Canvas,
    name: str,
    number: int,
    state: str,
    timers: list[Timer],
    own: OwnWords | None = None,
) -> None:
    width, version = canvas.pick((174, LARGEST_VERSION), (74, _LARGEST_ON_MONO))
    text = card_text(name, number, state, timers, capacity(version), own)
    if text not in _code_cache:
        _code_cache.clear()
        _code_cache[text] = encode(text)
    side, grid = _code_cache[text]
    scale = canvas.height // (side + _LEAST_MARGINS)
    left, top = (width - side * scale) // 2, (canvas.height - side * scale) // 2
    canvas.fill((0, 0, width, canvas.height), colours.WHITE)
    for row in range(side):
        y, run = top + row * scale, 0
        for column in range(side + 1):
            if column < side and grid[row * side + column] == DARK:
                run += scale
            elif run:
                canvas.fill((left + column * scale - run, y, run, scale), colours.BLACK)
                run = 0
    box = (width + 2, 20, canvas.width - width - 2, canvas.height - 40)
    canvas.text("#" + str(number), box, fonts.LARGE, align=CENTRE)

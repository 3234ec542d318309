"""When the panel is lit, and when it is drawn: only for someone who looks, and only if changed."""

from __future__ import annotations

from binascii import crc32

from touche.hardware.panel import open_panel
from touche.ui.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from touche.hardware.board import Board
    from touche.ui.display import Buttons, Picture

BRIGHTEST = 3
_IN_USE_MS = 3000
_DIM_AFTER_MS = 15_000
_DARK_AFTER_MS = 25_000


class Screen:
    def __init__(self, board: Board) -> None:
        self.buttons: Buttons = (None, None, False)  # as the picture labels them
        self.level = 0  # of the light
        self.is_stale = True
        self.is_locked = False  # the key lock has closed
        self._panel = open_panel(board["panel"])
        self._display = Display(self._panel, board["buttons"])
        self._checksum = 0  # of the picture, which is too large to keep
        self._idle_ms = 0

    @property
    def awake(self) -> bool:
        return self._idle_ms < _DARK_AFTER_MS

    def is_in_use(self) -> bool:
        """Another press is likely to follow."""
        return self._idle_ms < _IN_USE_MS

    def wake(self) -> None:
        self._idle_ms = 0

    def sleep(self) -> None:
        self._idle_ms = _DARK_AFTER_MS

    def touch(self) -> None:
        """The picture may have changed."""
        self.is_stale = True

    def show(self, picture: Picture, stop: Callable[[], object] = int) -> None:
        """It stays stale if `stop` has left it half drawn."""
        screen, buttons, data = picture
        checksum = crc32(repr((screen, buttons)).encode())
        for value in data.values():  # row by row: a heap in use has few large gaps
            for part in value if isinstance(value, list) else (value,):
                checksum = crc32(repr(part).encode(), checksum)
            checksum = crc32(b";", checksum)
        if checksum != self._checksum:
            self._checksum, self.buttons = 0, buttons
            is_whole = self._display.show(screen, buttons, data, stop)
            self._checksum = checksum if is_whole else 0
        self.is_stale = checksum != self._checksum

    def light(self, elapsed_ms: int, brightness: int) -> None:
        """Called after `show`, so that a stale picture is never lit."""
        level = brightness if self._idle_ms < _DIM_AFTER_MS else min(brightness, int(self.awake))
        self._idle_ms = min(self._idle_ms + elapsed_ms, _DARK_AFTER_MS)
        if level != self.level:
            self.level = level
            self._panel.set_brightness(level)

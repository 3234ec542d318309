"""Turns the buttons' levels into the presses that the player meant."""

from __future__ import annotations

from touche.hardware.buttons import BACK, NEXT

_HOLD_MS = 500
_GUARD_MS = 350  # less than anyone needs to read a new screen and decide


class Gestures:
    def __init__(self) -> None:
        self.holding = False  # `back` is down, or `next` for long enough to stand for it
        self.down: list[str] = []
        self.next_ms: int | None = None  # how long `next` has been down, while it is undecided
        self._guard_ms = 0

    def guard(self) -> None:
        """The screen has changed under the player's finger: presses under way count for nothing."""
        self._guard_ms, self.next_ms = _GUARD_MS, None

    def swallow(self, down: list[str]) -> None:
        """These presses have done their work already."""
        self.down = list(down)

    def poll(self, down: list[str], elapsed_ms: int, hold_is_back: bool) -> str | None:
        """Where holding `next` means `back`, it acts on release; everything else, at once."""
        pressed = [name for name in down if name not in self.down]
        self.down = list(down)
        self.holding = self.holding and (NEXT in down or BACK in down)
        if self._guard_ms > 0:
            self._guard_ms -= elapsed_ms
            return None
        if self.next_ms is not None:
            self.next_ms += elapsed_ms
            if NEXT in down and self.next_ms < _HOLD_MS:
                return None
            self.next_ms, self.holding = None, NEXT in down
            return BACK if self.holding else NEXT
        if not pressed:
            return None
        if pressed[0] == NEXT and hold_is_back:
            self.next_ms = 0
            return None
        self.holding = self.holding or pressed[0] == BACK
        return pressed[0]

"""Carries presses from real time into virtual time, where each must last to be seen."""

from collections import deque

from touche_tools.sim.badge import Badge

# The firmware polls and debounces its buttons, and takes a briefer touch for noise.
_SHORTEST_MS = 100
_MOST_WAITING = 16


class Hand:
    def __init__(self, badge: Badge) -> None:
        self.held: set[str] = set()  # as the person has them; the pins may lag behind
        self._badge = badge
        self._moves: deque[tuple[str, bool]] = deque()
        self._free_at_ms = 0

    def move(self, button: str, down: bool) -> None:
        """A flood of presses is dropped, but never the release of one that was taken."""
        flooded = down and len(self._moves) >= _MOST_WAITING
        if down != (button in self.held) and not flooded:
            self.held ^= {button}
            self._moves.append((button, down))

    def let_go(self) -> None:
        for button in sorted(self.held):
            self.move(button, False)

    def is_busy(self, now_ms: int) -> bool:
        return bool(self.held or self._moves) or now_ms < self._free_at_ms

    def act(self, now_ms: int) -> None:
        if self._moves and now_ms >= self._free_at_ms:
            button, down = self._moves.popleft()
            (self._badge.hold if down else self._badge.release)(button)
            self._free_at_ms = now_ms + _SHORTEST_MS

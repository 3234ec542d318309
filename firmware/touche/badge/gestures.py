"""Turns the buttons' movements into the presses that the player meant."""

from __future__ import annotations

from touche.hardware.buttons import BACK, NEXT, OK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.buttons import Buttons

_HOLD_MS = 500


class Gestures:
    def __init__(self, buttons: Buttons) -> None:
        self.holding = False  # `back` is down, or `next` for long enough to stand for it
        self.down: list[str] = []
        self.next_ms: int | None = None  # how long `next` has been down, while it is undecided
        self._buttons = buttons
        self._early = 0  # how many of the waiting events came before the screen
        self._guard_ms = 0
        self._spares_next = False

    def holds_ok(self) -> bool:
        return OK in self.down

    def guard(self, milliseconds: int, spares_next: bool) -> None:
        """Presses that have begun, or begin within this time, were meant for another screen."""
        self._buttons.poll()
        self._early, self._guard_ms = len(self._buttons.events), milliseconds
        self._spares_next = spares_next
        if not spares_next:
            self.next_ms = None

    def ignore(self) -> None:
        """Nothing counts in the dark, and a button that stays down is a belt's doing."""
        self.guard(0, False)
        self.holding = False
        self.press(0, False)

    def press(self, elapsed_ms: int, hold_is_back: bool) -> str | None:
        """The next one. Where holding `next` means `back`, it acts on release; others, at once."""
        events = self._buttons.events
        self._guard_ms = max(0, self._guard_ms - elapsed_ms)
        if self.next_ms is not None:
            self.next_ms += elapsed_ms
        while events:
            name, is_down = events[0]
            if self.next_ms is not None and (is_down or name == NEXT):
                self.next_ms = None
                return NEXT
            del events[0]
            is_guarded = (self._early or self._guard_ms) and not (
                name == NEXT and self._spares_next
            )
            self._early = max(0, self._early - 1)
            self.down = [each for each in self.down if each != name] + [name] * is_down
            if not is_down:
                self.holding = self.holding and name == OK
            elif not is_guarded:
                if name != NEXT or not hold_is_back:
                    self.holding = self.holding or name == BACK
                    return name
                self.next_ms = 0
        if self.next_ms is None or self.next_ms < _HOLD_MS:
            return None
        self.next_ms, self.holding = None, True
        return BACK

"""The key lock, which stands in for the home screen. Fights and news pass it by.

A bump is short and a belt's pressure is long, so it opens to neither: it takes a hold of `ok` that
ends soon after the screen says so, and then the other button.
"""

from __future__ import annotations

from touche.badge.activity import Activity, notice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.display import Picture

_HOLD_MS = 800
_OPEN_MS = 2500  # from the end of that, to let go and press `next`
_LIT_MS = 6000


class KeyLock(Activity):
    is_awaited = True
    _was_down = False
    _hold_ms: int | None = None  # since the hold began
    _lit_ms = 0

    def question(self) -> bool:
        return self._is_ajar()

    def tick(self, elapsed_ms: int) -> None:
        screen, is_down = self.badge.screen, self.badge.gestures.holds_ok()
        if is_down and not self._was_down:
            self._hold_ms = self._lit_ms = 0
        elif self._hold_ms is not None:
            self._hold_ms += elapsed_ms
            if self._hold_ms > _HOLD_MS + _OPEN_MS or not (is_down or self._is_ajar()):
                self._hold_ms = None
        self._was_down = is_down
        self._lit_ms = self._lit_ms + elapsed_ms if screen.awake else 0
        if self._lit_ms > _LIT_MS:
            self._lit_ms = 0
            screen.sleep()

    def picture(self) -> Picture:
        title = say("key_lock")
        if self._is_ajar():
            text, label = say("key_lock.ajar"), say("button.unlock")
            return notice("shield", "good", title, text, None, False, label)
        return notice("shield", "plain", title, say("key_lock.text"), say("button.hold"), False)

    def on_next(self) -> None:
        self._hold_ms = None
        if not self._was_down:
            self.badge.screen.is_locked = False
            self.go_home()

    def _is_ajar(self) -> bool:
        return self._hold_ms is not None and self._hold_ms >= _HOLD_MS

"""A long truce, slept through with the radio off. The character's clock and timers run on.

It ends in a restart, as only that brings the radio back. So the clock is then no longer synced,
which is right: a sleeping chip keeps poor time.
"""

from __future__ import annotations

from touche.badge import flat
from touche.badge.activity import notice
from touche.hardware.buttons import OK
from touche.hardware.pace import IDLE_REST_MS
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.hardware.clock import Clock

_EARLY_SECONDS = 300  # it is back on the air before the truce ends
_NAP_MS = 45  # no tap fits into one
_MEASURE_EVERY_SECONDS = 30
# The sleeping chip's oscillator is taken to be right to one part in so many. That part is not
# counted, since a clock that is behind catches up, and one that is ahead cannot be put back.
_DRIFT_PARTS = 500


class Night:
    def __init__(self, badge: Badge, clock: Clock) -> None:
        self._badge = badge
        self._clock = clock
        self._counted_ms = 0  # towards the next millisecond that is left out
        self._measured_at = badge.store.now
        self._shown_minutes = 0

    def sleep(self) -> None:
        """Never returns."""
        badge = self._badge
        badge.power.stop_radio()
        try:
            self._until_woken()
        except MemoryError:
            pass  # the main loop would make room and go on, with no radio
        badge.store.note({})
        badge.screen.light(0, 0)
        badge.power.restart()

    def _until_woken(self) -> None:
        store = self._badge.store
        while (left := store.next_phase_in() or 0) > _EARLY_SECONDS:
            if self._is_woken(self._pass_time(), left):
                return
            if store.now - self._measured_at >= _MEASURE_EVERY_SECONDS:
                self._watch_battery()

    def _pass_time(self) -> int:
        badge, clock = self._badge, self._clock
        if badge.screen.level:
            clock.rest(IDLE_REST_MS)
        else:
            clock.feed()
            badge.power.nap(_NAP_MS)
        elapsed_ms = clock.lap_ms()
        left_out_ms, self._counted_ms = divmod(self._counted_ms + elapsed_ms, _DRIFT_PARTS)
        badge.store.advance(elapsed_ms - left_out_ms)
        return elapsed_ms

    def _is_woken(self, elapsed_ms: int, seconds_left: int) -> bool:
        """A press shows the time that is left, and `ok` then wakes the badge."""
        badge, screen = self._badge, self._badge.screen
        is_pressed, press = badge.buttons.poll(), None
        if screen.level:
            press = badge.gestures.press(elapsed_ms, False)
        elif badge.buttons.events:
            badge.gestures.ignore()
        if is_pressed:
            screen.wake()
        if screen.awake or screen.level:
            self._show(seconds_left // 60)
            screen.light(elapsed_ms, 1)
        return press == OK

    def _show(self, minutes: int) -> None:
        if minutes != self._shown_minutes:
            self._shown_minutes, left = minutes, say("night.left", minutes // 60, minutes % 60)
            title, text, ok = say("night"), say("night.text"), say("button.wake")
            picture = notice("wait", "plain", title, text, ok, False, name=left)
            self._badge.screen.show(picture)

    def _watch_battery(self) -> None:
        badge, self._measured_at = self._badge, self._badge.store.now
        badge.power.measure_battery()
        if badge.power.is_flat():
            flat.switch_off(badge, self._clock)

"""Every so often: the battery, old crashes, and orders whose time has come."""

from __future__ import annotations

from touche.badge.activity import notice
from touche.fight.news import LOW_BATTERY, News, Obeyed
from touche.hardware import chip
from touche.store import staging
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.hardware.clock import Clock

_EVERY_MS = 30_000
_SOON_MS = 2000
_AFTER_AN_ORDER_MS = 1500  # for its answer to get out before the badge is wiped
_STEADY_MS = 120_000  # of running, after which earlier crashes no longer count as a loop
_FLAT_MV = 3350  # below this the regulator soon lets the chip brown out
_FAREWELL_MS = 4000


class Housekeeping:
    def __init__(self, badge: Badge, clock: Clock) -> None:
        self._badge = badge
        self._clock = clock
        self._due_ms = 0
        self._unsteady_ms = _STEADY_MS
        self._last_effect = badge.store.state.get("last_result")

    def tick(self, elapsed_ms: int) -> bool:
        """True if it has done its round."""
        badge, state = self._badge, self._badge.store.state
        self._due_ms -= elapsed_ms
        self._unsteady_ms = max(0, self._unsteady_ms - elapsed_ms)
        if self._last_effect != state.get("last_result"):
            self._last_effect, self._due_ms = state.get("last_result"), _AFTER_AN_ORDER_MS
        if self._due_ms > 0 or badge.network.radio.events:
            return False
        self._due_ms = _EVERY_MS
        if not self._unsteady_ms:
            chip.set_crashes_in_a_row(0)
        if state.get("wiped"):
            staging.begin()
            staging.commit()
            badge.power.restart()
        self._watch_battery()
        self._watch_planned_phase()
        return True

    def _watch_planned_phase(self) -> None:
        badge, store = self._badge, self._badge.store
        left = store.next_phase_in()
        if left is None:
            return
        if left or badge.arena.current:
            self._due_ms = min(self._due_ms, max(_SOON_MS, min(left, _EVERY_MS // 1000) * 1000))
            return
        try:
            store.begin_planned_phase()
        except OSError:
            return  # it is tried again
        if not badge.office:
            badge.arena.inbox.tell(Obeyed(store.state["last_result"]))

    def _watch_battery(self) -> None:
        badge, power = self._badge, self._badge.power
        before, was_low = power.battery_mv, power.is_low
        now = power.measure_battery()
        if now is not None and now <= _FLAT_MV:
            if before is not None and before <= _FLAT_MV:
                self._switch_off()
            self._due_ms = _SOON_MS  # the motor's or the radio's draw can make one reading sag
        elif power.is_low and not (was_low or badge.office):  # news would stop a master's round
            badge.arena.inbox.tell(News(LOW_BATTERY))

    def _switch_off(self) -> None:
        badge, screen = self._badge, self._badge.screen
        badge.store.note({}, "flat")
        badge.signals.play((), False)
        screen.show(notice("warning", "bad", say("flat"), say("flat.text"), None, False))
        screen.wake()
        screen.light(0, 1)
        self._clock.rest(_FAREWELL_MS)
        screen.light(0, 0)
        badge.power.switch_off()

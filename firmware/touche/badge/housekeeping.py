"""Every so often: the flash, the battery, old crashes, orders whose time has come, the night."""

from __future__ import annotations

from touche.fight.news import LOW_BATTERY, News, Obeyed
from touche.hardware import chip
from touche.rules.phases import TRUCE
from touche.store import staging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.hardware.clock import Clock

_EVERY_MS = 30_000
_SOON_MS = 2000
_AFTER_A_COMMIT_MS = 500  # by then it is answered, and the player is reading
_AFTER_AN_ORDER_MS = 1500  # for its answer to get out before the badge is wiped
_STEADY_MS = 120_000  # of running, after which earlier crashes no longer count as a loop
_NIGHT_SECONDS = 2 * 3600  # of a truce must be left, for a badge to fall asleep
_BEDTIME_MS = 600_000  # and it must have been dark for so long


class Housekeeping:
    def __init__(self, badge: Badge, clock: Clock) -> None:
        self._badge = badge
        self._clock = clock
        self._due_ms = 0
        self._unsteady_ms = _STEADY_MS
        self._wakeful_ms = _BEDTIME_MS
        self._last_effect = badge.store.state.get("last_result")
        self._serial = 0  # of the last commit
        self._prepare_in_ms = 0

    def tick(self, elapsed_ms: int, must_wait: bool) -> bool:
        """True if it has done its round. It `must_wait` for a press or a message."""
        badge, state = self._badge, self._badge.store.state
        self._due_ms -= elapsed_ms
        self._unsteady_ms = max(0, self._unsteady_ms - elapsed_ms)
        is_in_use = badge.screen.level or badge.buttons.is_usb_in_use
        self._wakeful_ms = _BEDTIME_MS if is_in_use else max(0, self._wakeful_ms - elapsed_ms)
        if self._last_effect != state.get("last_result"):
            self._last_effect, self._due_ms = state.get("last_result"), _AFTER_AN_ORDER_MS
        self._watch_journal(0 if must_wait else elapsed_ms)
        if self._due_ms > 0 or must_wait:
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
        if not self._wakeful_ms:
            self._sleep_if_night()
        return True

    def _watch_journal(self, elapsed_ms: int) -> None:
        journal = self._badge.store.journal
        if self._serial != journal.serial:
            self._serial, self._prepare_in_ms = journal.serial, _AFTER_A_COMMIT_MS
        elif self._prepare_in_ms:
            self._prepare_in_ms = max(0, self._prepare_in_ms - elapsed_ms)
            if not self._prepare_in_ms:
                journal.prepare()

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
        was_low = power.is_low
        power.measure_battery()
        if power.is_flat():
            from touche.badge.flat import switch_off

            switch_off(badge, self._clock)
        elif power.flat_readings:
            self._due_ms = _SOON_MS  # the motor's or the radio's draw can make one reading sag
        elif power.is_low and not (was_low or badge.office):  # news would stop a master's round
            badge.arena.inbox.tell(News(LOW_BATTERY))

    def _sleep_if_night(self) -> None:
        """Officials stay up, and so does whoever may need a medic at any moment."""
        badge, store = self._badge, self._badge.store
        is_night = store.phase() == TRUCE and (store.next_phase_in() or 0) >= _NIGHT_SECONDS
        is_needed = badge.office or badge.arena.current or badge.network.links
        if is_night and not (is_needed or store.character().seconds_left("dying")):
            from touche.badge.night import Night

            Night(badge, self._clock).sleep()

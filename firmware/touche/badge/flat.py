"""A badge whose cell is flat switches off, and looks now and then whether it is being charged."""

from __future__ import annotations

from touche.badge.activity import notice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.hardware.clock import Clock
    from touche.hardware.power import Power

_FAREWELL_MS = 4000
_CHARGING_MV = 3600  # more than a flat cell regains by resting
_LOOK_EVERY_MS = 60_000
_DEEP_MV, _DEEP_LOOK_EVERY_MS = 3200, 300_000  # each look is a start, which drains it further


def switch_off(badge: Badge, clock: Clock) -> None:
    screen = badge.screen
    badge.store.note({}, "flat")
    badge.signals.play((), False)
    screen.show(notice("warning", "bad", say("flat"), say("flat.text"), None, False))
    screen.wake()
    screen.light(0, 1)
    clock.rest(_FAREWELL_MS)
    screen.light(0, 0)
    badge.power.switch_off(_LOOK_EVERY_MS)


def wait_for_charge(power: Power) -> None:
    """After such a sleep. It returns only if the badge may start."""
    millivolts = power.measure_battery()
    if millivolts is not None and millivolts < _CHARGING_MV:
        power.switch_off(_LOOK_EVERY_MS if millivolts > _DEEP_MV else _DEEP_LOOK_EVERY_MS)

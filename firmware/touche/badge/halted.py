"""A badge that cannot play: it says why, shows its id, answers USB, and touches nothing."""

from __future__ import annotations

from touche.badge.activity import notice
from touche.badge.usb import UsbServer
from touche.hardware import chip
from touche.hardware.pace import IDLE_REST_MS
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.screen import Screen
    from touche.hardware.buttons import Buttons
    from touche.hardware.clock import Clock
    from touche.hardware.power import Power


class Halted:
    def __init__(
        self, status: str, screen: Screen, buttons: Buttons, power: Power, clock: Clock
    ) -> None:
        self._status = status
        self._screen = screen
        self._buttons = buttons
        self._power = power
        self._clock = clock
        power.measure_battery()
        title, text = say("halt." + status), say("halt.text")
        screen.show(notice("master", "bad", title, text, None, False, name=chip.chip_id()))

    def turn(self, is_usb_in_use: bool) -> None:
        self._buttons.is_usb_in_use = is_usb_in_use
        if self._buttons.poll():
            self._screen.wake()
        self._buttons.events.clear()
        self._screen.light(self._clock.lap_ms(), 2)

    def rest_ms(self) -> int:
        return IDLE_REST_MS

    def usb_server(self) -> UsbServer:
        return UsbServer(self._status, self._power, None)

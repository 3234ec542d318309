"""Debounced buttons that lose no tap, however long the loop is away.

A flash write or a drawing outlasts a tap, so the hardware notes each pin's falls meanwhile. That
tells only that the pin fell: the port schedules a handler, which runs when the write is over.
So the levels are polled, and a fall counts by itself only if there was time for a tap unseen.
"""

from __future__ import annotations

import time

from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import ButtonWiring

NEXT, OK, BACK = "next", "ok", "back"

_STEADY_US = 2500  # longer than a bounce, and than the pulse that closing the port makes
_MOST_WAITS = 8  # for a contact that never settles
_SHORTEST_TAP_MS = 55
_HANDLER_LATE_MS = 40  # a scheduled handler may run only in the sleep after the next poll
_MOST_EVENTS = 8
_USB_PIN = 0  # the USB bridge can ground it too
_CHATTERING_PINS = (36, 39)  # each drops for 80 ns when the radio wakes, and would interrupt
_FILTER_TICKS = 1023  # the most: 13 µs


class _Button:
    def __init__(self, name: str, number: int) -> None:
        self.name = name
        self.number = number
        # The classic ESP32 ignores the pull-up on pins 34-39; boards that use them have their own.
        self._pin = pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self._has_fallen = False
        self._counter = None
        if number in _CHATTERING_PINS:
            from esp32 import PCNT

            unit = _CHATTERING_PINS.index(number)
            self._counter = PCNT(unit, pin=pin, falling=PCNT.INCREMENT, filter=_FILTER_TICKS)
            self._counter.start()
        else:
            pin.irq(self._on_fall, Pin.IRQ_FALLING)
        self.is_down = not pin.value()

    def has_moved(self) -> bool:
        """Since the last call."""
        was_down, self.is_down = self.is_down, not self._pin.value()
        has_fallen, self._has_fallen = self._has_fallen, False
        return (
            bool(self._counter and self._counter.value(0)) or has_fallen or was_down != self.is_down
        )

    def _on_fall(self, _: Pin) -> None:
        self._has_fallen = True


class Buttons:
    def __init__(self, wiring: ButtonWiring) -> None:
        self.events: list[tuple[str, bool]] = []  # a button's name, and whether it went down
        self.is_usb_in_use = False
        numbers = ((NEXT, wiring["next"]), (OK, wiring["ok"]), (BACK, wiring.get("back")))
        self._buttons = [_Button(name, number) for name, number in numbers if number is not None]
        self.names = [button.name for button in self._buttons]
        self._polled_at = time.ticks_ms()
        self._tap_likely_ms = 0  # for how much longer a bare fall counts

    def poll(self) -> bool:
        """Adds to `events`. True if a press is among them."""
        events, now = self.events, time.ticks_ms()
        away_ms, self._polled_at = time.ticks_diff(now, self._polled_at), now
        was_away = away_ms >= _SHORTEST_TAP_MS
        self._tap_likely_ms = (
            _HANDLER_LATE_MS if was_away else max(0, self._tap_likely_ms - away_ms)
        )
        for button in self._buttons:
            was_down = button.is_down
            if len(events) < _MOST_EVENTS and button.has_moved():
                for _ in range(_MOST_WAITS):
                    time.sleep_us(_STEADY_US)
                    if not button.has_moved():
                        break
                may_be_usb = self.is_usb_in_use and button.number == _USB_PIN
                if button.is_down != was_down:
                    events.append((button.name, not was_down))
                elif self._tap_likely_ms and not may_be_usb:  # there and back again
                    events += ((button.name, not was_down), (button.name, was_down))
        return bool(events) and any(is_down for _, is_down in events)

"""The badge's one polling loop. What it imports here is resident; see `overlays`."""

from __future__ import annotations

from touche import overlays
from touche.badge import activity, badge, screen, wording  # noqa: F401
from touche.fight import fight  # noqa: F401
from touche.hardware.clock import Clock
from touche.hardware.serial import Serial
from touche.rules import system, systems  # noqa: F401
from touche.store import journal  # noqa: F401
from touche.ui import display  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.badge.halted import Halted

_ATTENTIVE_TURNS = 200  # after a line from USB, the next is likely to follow at once


def run() -> None:
    clock = Clock()
    try:
        _loop(clock)
    except KeyboardInterrupt:
        clock.stand_down()
        raise
    except Exception as error:
        overlays.trim()
        from touche.badge.crashes import recover_from

        recover_from(error)


def _loop(clock: Clock) -> None:
    serial, running, attentive = Serial(), _start(), 0
    while True:
        overlays.trim()
        if line := serial.line():
            _obey(running, line)
            overlays.trim()
            attentive = _ATTENTIVE_TURNS
        running.turn(clock)
        attentive = max(0, attentive - 1)
        clock.rest(2 if attentive else running.rest_ms())


def _start() -> Badge | Halted:
    from touche.badge.startup import start

    return start()


def _obey(running: Badge | Halted, line: bytes) -> None:
    from touche.badge.usb import obey

    obey(running, line)

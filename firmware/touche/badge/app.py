"""The badge's one polling loop. What this file imports at its top is the resident core."""

from __future__ import annotations

import gc

from touche import overlays
from touche.badge.badge import Badge
from touche.badge.housekeeping import Housekeeping
from touche.badge.navigator import Navigator
from touche.badge.startup import start
from touche.hardware import chip
from touche.hardware.clock import Clock
from touche.hardware.pace import ALERT_REST_MS, BUSY_REST_MS, IDLE_REST_MS, LIT_REST_MS
from touche.hardware.serial import Serial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.halted import Halted
    from touche.badge.usb import UsbServer

_MOST_SHORTAGES = 3  # of memory, in quick succession, before it restarts after all
_SHORTAGE_FORGOTTEN_MS = 10_000
_ATTENTIVE_TURNS = 200  # after a line from USB, the next is likely to follow at once


def run() -> None:
    clock = Clock()
    try:
        overlays.warm_up(overlays.ANNEX)  # first, so that it lies beside the core
        _loop(_start(clock), clock)
    except KeyboardInterrupt:
        clock.stand_down()
        raise
    except Exception as error:
        overlays.drop_all()
        from touche.badge.crashes import log_and_restart

        log_and_restart(error)


def _loop(app: App | Halted, clock: Clock) -> None:
    serial, attentive = Serial(), 0
    usb: UsbServer | None = None
    while True:
        try:
            if line := serial.line():
                usb, attentive = usb or app.usb_server(), _ATTENTIVE_TURNS
                usb.serve(line)
            elif usb and not (attentive or usb.is_in_use()):
                usb = None
            app.turn(attentive > 0)
        except MemoryError:
            if not (isinstance(app, App) and app.make_room()):
                raise
        attentive = max(0, attentive - 1)
        clock.rest(2 if attentive else app.rest_ms())


def _start(clock: Clock) -> App | Halted:
    started = start(clock)
    overlays.tidy()
    return App(started, clock) if isinstance(started, Badge) else started


class App:
    """A badge that plays."""

    def __init__(self, badge: Badge, clock: Clock) -> None:
        self._badge = badge
        self._clock = clock
        self._navigator = Navigator(badge)
        self._housekeeping = Housekeeping(badge, clock)
        self._dozing_at: int | None = None  # the journal's revision, while nothing else can stir
        self._shortage_ms = 0

    def turn(self, is_usb_in_use: bool) -> None:
        badge, navigator, elapsed_ms = self._badge, self._navigator, self._clock.lap_ms()
        # A request that does not fit goes unanswered, and is no reason to restart.
        self._shortage_ms = 0 if is_usb_in_use else max(0, self._shortage_ms - elapsed_ms)
        badge.store.advance(elapsed_ms)
        badge.buttons.is_usb_in_use = is_usb_in_use
        badge.buttons.poll()
        is_wanted = bool(badge.buttons.events or badge.network.radio.events)
        has_kept_house = self._housekeeping.tick(elapsed_ms, is_wanted)
        is_stirred = badge.network.tick(elapsed_ms) or has_kept_house or is_wanted
        if self._dozing_at == badge.store.journal.revision and not is_stirred:
            return

        if is_wanted:
            self._clock.hurry()
        badge.signals.poll(elapsed_ms)
        badge.network.receive(elapsed_ms, navigator.is_player_busy())
        self._serve_officials()
        navigator.turn(elapsed_ms)
        activity = navigator.activity
        watches, target = activity.watches, badge.arena.aim(activity.aim) or activity.target
        if badge.relay:
            watches, target = badge.relay.turn(elapsed_ms, watches, target)
        badge.network.transmit(elapsed_ms, watches, target)
        if navigator.draw(elapsed_ms):
            badge.store.advance(self._clock.lap_ms())  # a time limit runs from when it is shown
            overlays.tidy()  # while the player reads, and not when they next press
        elif badge.gestures.next_ms == 0:
            gc.collect()  # `next` has gone down, and acts only when it comes up

        is_busy = badge.office or badge.relay or badge.arena.has_work() or not navigator.is_idle()
        may_doze = not is_busy and badge.network.is_idle()
        self._dozing_at = badge.store.journal.revision if may_doze else None

    def rest_ms(self) -> int:
        network, screen = self._badge.network, self._badge.screen
        if network.radio.events:
            return 1
        if network.links or self._badge.gestures.next_ms is not None:
            return ALERT_REST_MS
        if screen.is_in_use() or network.radio.scanning:
            return BUSY_REST_MS
        return LIT_REST_MS if screen.awake else IDLE_REST_MS

    def make_room(self) -> bool:
        """Drops every cache, and goes on from what is stored. False if that has not helped.

        The error may have come in the middle of anything, so the links are made anew, and the
        current fight is replayed.
        """
        print("short of memory")
        self._shortage_ms += _SHORTAGE_FORGOTTEN_MS
        if self._shortage_ms > _MOST_SHORTAGES * _SHORTAGE_FORGOTTEN_MS:
            return False
        badge, self._dozing_at = self._badge, None
        badge.relay = None
        self._navigator.clear()
        interrupted = badge.arena.forget_all()
        overlays.drop_all()
        badge.network.close_all()
        badge.arena.start_over(interrupted, chip.crashes_in_a_row() > 0)
        return True

    def usb_server(self) -> UsbServer:
        from touche.badge.usb import UsbServer

        self._dozing_at = None
        return UsbServer("running", self._badge.power, self._navigator)

    def _serve_officials(self) -> None:
        for peer in self._badge.arena.peers.values():
            if peer.fragments and not (peer.is_client or peer.close_reason):
                from touche.badge.rpc_server import RequestServer

                self._shortage_ms = 0
                RequestServer(self._badge).serve(peer, bool(self._navigator.activity.target))

"""A radio's attempt to connect, of which it makes one at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from touche_tools.sim.ble.link import NO_ADDRESS, NO_ADDRESS_TYPE, Link
from touche_tools.sim.guest import errno, wire

if TYPE_CHECKING:
    from touche_tools.sim.ble.radio import Radio
    from touche_tools.sim.clock import Event

_INTERVAL_UNIT_US = 1250
_NO_CONNECTION = 65535
_GHOST_US = 500_000


@dataclass
class _Attempt:
    peer: bytes  # address type and address
    interval_us: int
    timeout: Event
    stuck: bool
    ghost: bool
    reported: bool = False  # as failed, though it goes on


class Caller:
    def __init__(self, radio: Radio) -> None:
        self._radio = radio
        self._air = radio.air
        self._attempt: _Attempt | None = None

    @property
    def running(self) -> bool:
        return self._attempt is not None

    def calls(self, other: Radio) -> bool:
        return self._attempt is not None and self._attempt.peer == b"\0" + other.address

    def start(self, peer: bytes, timeout_ms: int, least_us: int, most_us: int) -> int:
        if self._attempt:
            return errno.EALREADY
        if not self._radio.has_free_slot():
            return errno.ENOMEM
        if self._radio.is_linked_to(peer[1:]):
            return errno.EIO
        if not 7500 <= least_us <= most_us <= 4_000_000:
            return errno.EINVAL
        clock, quirks = self._air.clock, self._air.quirks
        stuck = quirks.strikes("connect_sticks_ms")
        ghost = not stuck and quirks.strikes("ghost_connection")
        lasts_ms = quirks.connect_sticks_ms or timeout_ms or 30_000
        timeout = clock.at(clock.now_us + lasts_ms * 1000, self._give_up)
        self._attempt = _Attempt(peer, most_us - most_us % _INTERVAL_UNIT_US, timeout, stuck, ghost)
        self._air.set_listening(self._radio, True)
        return 0

    def cancel(self) -> int:
        if not self._attempt:
            return errno.EALREADY
        if not (self._attempt.stuck or self._attempt.reported):
            self._give_up()
        return 0

    def stop(self) -> None:
        if self._attempt:
            self._attempt.timeout.cancel()
            self._attempt = None
            self._air.set_listening(self._radio, False)

    def answer_advert(self, peer: Radio) -> None:
        attempt, radio, air = self._attempt, self._radio, self._air
        if not attempt or attempt.stuck or (attempt.ghost and not attempt.reported):
            return
        if radio.is_linked_to(peer.address) and not air.quirks.strikes("double_links"):
            return
        if air.carry(peer, radio) is None:
            return
        self.stop()
        is_welcome = peer.has_free_slot() and (
            air.quirks.double_links or not peer.is_linked_to(radio.address)
        )
        accepted = False
        is_lost = air.quirks.strikes("lost_connect_request")
        if peer.advertising and is_welcome and not is_lost and air.carry(radio, peer) is not None:
            peer.advertising.stop()
            accepted = True
        Link(radio, peer, attempt.interval_us).start(accepted)

    def _give_up(self) -> None:
        attempt, clock = self._attempt, self._air.clock
        assert attempt
        if attempt.ghost:
            attempt.timeout.cancel()
            attempt.timeout, attempt.reported = clock.at(clock.now_us + _GHOST_US, self.stop), True
        else:
            self.stop()
        failure = (_NO_CONNECTION, NO_ADDRESS_TYPE, 0, NO_ADDRESS)
        self._radio.interrupt(wire.IRQ_PERIPHERAL_DISCONNECT, *failure)

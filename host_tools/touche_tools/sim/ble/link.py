"""A connection: two ends that exchange packets at each interval, and retry what is lost."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from touche_tools.sim.guest import wire

if TYPE_CHECKING:
    from touche_tools.sim.ble.radio import Radio

DEFAULT_MTU = 23
NO_ADDRESS_TYPE, NO_ADDRESS = 255, bytes(6)
_ATT_HEADER_BYTES = 3
_L2CAP_HEADER_BYTES = 4
_FRAGMENT_BYTES = 27
_EXCHANGES_PER_EVENT = 8
_TRANSMIT_WINDOW_DELAY_US = 1250
_SUPERVISION_TIMEOUT_US = 2_560_000
_INTERVALS_TO_ESTABLISH = 6
# Each end reads the other's version and then its features before it reports the link: two
# requests and two replies, a connection event each.
_SETUP_EVENTS = 4
_LATE_CONNECT_EVENT_US = 100_000


@dataclass
class _Packet:
    kind: str  # write, notify, mtu or mtu reply
    value: int  # the attribute's handle, or an MTU
    data: bytes
    fragments_left: int


class End:
    """One radio's view of a link. The two views part when packets stop getting through."""

    peer: End

    def __init__(self, link: Link, radio: Radio, is_central: bool) -> None:
        self.link = link
        self.radio = radio
        self.is_central = is_central
        self.handle: int | None = None  # None while this radio has no such link
        self.mtu = DEFAULT_MTU
        self.has_sent_mtu = False
        self.leaving = False
        self.outbox: deque[_Packet] = deque()
        self.gives_up_us = 0
        self._is_announced = False
        self._announces_us: int | None = None  # known once the set-up is over

    def open(self) -> None:
        self.handle = self.radio.attach(self)
        now_us = self.radio.air.clock.now_us
        self.gives_up_us = now_us + _INTERVALS_TO_ESTABLISH * self.link.interval_us

    def finish_setup(self) -> None:
        if self._announces_us is None:
            air = self.radio.air
            quirk = "early_notification" if self.is_central else "late_connect_event"
            late_us = _LATE_CONNECT_EVENT_US * air.quirks.strikes(quirk)
            self._announces_us = air.clock.now_us + late_us

    def keep_time(self, now_us: int) -> None:
        if self.handle is None:
            return
        if now_us > self.gives_up_us:
            self.radio.air.note("disconnect", self.radio, self.peer.radio, b"timeout")
            self.close()
        elif self._announces_us is not None and now_us >= self._announces_us:
            self._announce()

    def _announce(self) -> None:
        if not self._is_announced:
            self._is_announced = True
            irq = wire.IRQ_PERIPHERAL_CONNECT if self.is_central else wire.IRQ_CENTRAL_CONNECT
            self._tell(irq, 0, self.peer.radio.address)

    def close(self) -> None:
        """A link that was never announced ends in a lone disconnect."""
        if self.is_central:
            self._tell(wire.IRQ_PERIPHERAL_DISCONNECT, 0, self.peer.radio.address)
        elif self._is_announced:
            self._tell(wire.IRQ_CENTRAL_DISCONNECT, 0, self.peer.radio.address)
        else:
            self._tell(wire.IRQ_CENTRAL_DISCONNECT, NO_ADDRESS_TYPE, NO_ADDRESS)
        self.vanish()

    def vanish(self) -> None:
        if self.handle is not None:
            del self.radio.ends[self.handle]
            self.radio.on_change()
        self.handle = None
        self.outbox.clear()

    def send(self, kind: str, value: int, data: bytes = b"") -> None:
        data = data[: self.mtu - _ATT_HEADER_BYTES]
        length = _L2CAP_HEADER_BYTES + _ATT_HEADER_BYTES + len(data)
        self.outbox.append(_Packet(kind, value, data, -(-length // _FRAGMENT_BYTES)))

    def send_mtu(self, kind: str) -> None:
        self.has_sent_mtu = True
        self.send(kind, self.radio.preferred_mtu)

    def receive(self, packet: _Packet) -> None:
        air = self.radio.air
        if packet.kind in ("write", "notify"):
            air.note(packet.kind, self.peer.radio, self.radio, packet.data)
            irq = wire.IRQ_GATTS_WRITE if packet.kind == "write" else wire.IRQ_GATTC_NOTIFY
            self._tell(irq, packet.value, packet.data)
        elif not air.quirks.strikes("mtu_never_completes"):
            air.note("mtu", self.peer.radio, self.radio, packet.value.to_bytes(2, "little"))
            self.mtu = min(packet.value, self.radio.preferred_mtu)
            if packet.kind == "mtu":
                self.send_mtu("mtu reply")
            self._tell(wire.IRQ_MTU_EXCHANGED, self.mtu)

    def _tell(self, irq: int, value: int, data: bytes = b"") -> None:
        assert self.handle is not None
        self.radio.interrupt(irq, self.handle, value, 0, data)


class Link:
    def __init__(self, central: Radio, peripheral: Radio, interval_us: int) -> None:
        self._air = central.air
        self.interval_us = interval_us
        self._central = End(self, central, is_central=True)
        self._peripheral = End(self, peripheral, is_central=False)
        self._central.peer, self._peripheral.peer = self._peripheral, self._central
        self._cut = False
        self._events = 0  # in which each end has heard the other
        self.next_event_us = 0

    def start(self, accepted: bool) -> None:
        """The central's controller has the link as soon as it has asked, heard or not."""
        air, now_us = self._air, self._air.clock.now_us
        air.note("connect", self._central.radio, self._peripheral.radio)
        offset_us = _TRANSMIT_WINDOW_DELAY_US + air.random.randrange(self.interval_us)
        self.next_event_us = now_us + offset_us
        air.clock.at(self.next_event_us, self._connection_event)
        self._central.open()
        if accepted:
            self._peripheral.open()

    def _connection_event(self) -> None:
        central, peripheral = self._central, self._peripheral
        now_us = self._air.clock.now_us
        quirks = self._air.quirks
        if not self._cut and self._events + 1 == quirks.setup_breaks_at_event:
            self._cut = quirks.strikes("setup_breaks_at_event")
        for exchange in range(_EXCHANGES_PER_EVENT):
            exchanged = self._transmit(central) and self._transmit(peripheral)
            self._events += exchanged and exchange == 0
            if not (exchanged and (central.outbox or peripheral.outbox)):
                break
        central.keep_time(now_us)
        peripheral.keep_time(now_us)
        if central.handle is not None or peripheral.handle is not None:
            self.next_event_us = now_us + self.interval_us
            self._air.clock.at(self.next_event_us, self._connection_event)

    def _transmit(self, sender: End) -> bool:
        """Send one link-layer packet, perhaps an empty one; False ends the connection event."""
        air, receiver = self._air, sender.peer
        if self._cut or sender.handle is None or receiver.handle is None:
            return False
        if air.carry(sender.radio, receiver.radio) is None:
            return False
        receiver.gives_up_us = air.clock.now_us + _SUPERVISION_TIMEOUT_US
        if self._events + 1 >= _SETUP_EVENTS:
            receiver.finish_setup()
        if sender.leaving:  # the farewell overtakes whatever data still waits
            air.note("disconnect", sender.radio, receiver.radio)
            receiver.close()
            if air.carry(receiver.radio, sender.radio) is not None:
                sender.close()
            return False
        if sender.outbox:
            packet = sender.outbox[0]
            packet.fragments_left -= 1
            if packet.fragments_left == 0:
                if packet.kind in ("write", "notify") and air.cuts_next_packet():
                    self._cut = True
                    return False
                receiver.receive(sender.outbox.popleft())
        return True

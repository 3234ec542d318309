"""One badge's NimBLE stack and controller: what it accepts, refuses and reports."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from touche_tools.sim.ble.advertising import Advertising
from touche_tools.sim.ble.calling import Caller
from touche_tools.sim.ble.delivery import Delivery
from touche_tools.sim.ble.delivery import Irq as Irq
from touche_tools.sim.ble.link import DEFAULT_MTU, End
from touche_tools.sim.ble.scanning import Scanner
from touche_tools.sim.guest import errno, wire

if TYPE_CHECKING:
    from touche_tools.sim.ble.air import Air

_EBUSY = 16
_ADVERT_TOO_LONG = -18
_ADVERTISING_JAMMED = -524
_ADVERT_BYTES = 31
_ADVERT_INTERVALS_US = (20_000, 10_240_000)
_TRANSMIT_BUFFERS = 12
_MAX_LINKS = 3
_PREFERRED_MTU = 256
_FIRST_SERVICE_HANDLE = 14  # NimBLE's own services come first
_FLAGS_TO_SUBSCRIBE = 0x30


class Radio:
    """The methods that stand for the firmware's calls return 0 or an errno."""

    def __init__(self, air: Air, name: str, address: bytes, on_irq: Callable[[], None]) -> None:
        self.air = air
        self.name = name
        self.address = address
        self.number = len(air.radios)
        self.position = (0.0, 0.0)
        self.irqs: deque[Irq] = deque()
        self.ends: dict[int, End] = {}
        self.advertising: Advertising | None = None
        self.preferred_mtu = _PREFERRED_MTU
        self.on_change: Callable[[], None] = lambda: None  # of what it draws
        self._delivery = Delivery(air, self.irqs, on_irq)
        self.active = False
        self.scanner = Scanner(self)
        self._caller = Caller(self)
        self._logged_payload: bytes | None = None
        self._is_jammed = False
        self._next_handle = _FIRST_SERVICE_HANDLE
        air.radios.append(self)

    @property
    def listening_share(self) -> float:
        return 1.0 if self._caller.running else self.scanner.share

    def obey(self, kind: int, a: int, b: int, c: int, data: bytes) -> int:
        result = self._obey(kind, a, b, c, data)
        self.on_change()
        return result

    def _obey(self, kind: int, a: int, b: int, c: int, data: bytes) -> int:
        if kind == wire.ACTIVATE:
            self.switch_off()
            self.active = bool(a)
            return 0
        if not self.active:
            return errno.ENODEV
        match kind:
            case wire.SET_MTU:
                return self._set_mtu(a)
            case wire.CHECK_IDLE:
                busy = self.advertising or self.scanner.running or self._caller.running or self.ends
                self._next_handle = _FIRST_SERVICE_HANDLE
                return _EBUSY if busy else 0
            case wire.REGISTER:
                return self._register(a == 1, b)
            case wire.ADVERTISE:
                return self._advertise(a, bool(b), data[:c], data[c:])
            case wire.SCAN:
                return (
                    _EBUSY if self._caller.running else self.scanner.start(a, b, c, bool(data[0]))
                )
            case wire.STOP_SCAN:
                return self.scanner.stop()
            case wire.CONNECT:
                return self._caller.start(data, a, b or 30_000, c or 50_000)
            case wire.CANCEL_CONNECT:
                return self._caller.cancel()
        return self._use_link(kind, a, b, data)

    def switch_off(self) -> None:
        """Fall silent: peers find out by their supervision timeout."""
        self.stop_advertising()
        self.scanner.stop()
        self._caller.stop()
        for end in list(self.ends.values()):
            end.vanish()
        self._delivery.clear()
        self.active = self._is_jammed = False
        self.preferred_mtu = _PREFERRED_MTU
        self._logged_payload = None
        self.on_change()

    def stop_advertising(self) -> None:
        if self.advertising:
            self.advertising.stop()

    def quiet_until(self, limit_us: int) -> int:
        """The time, up to `limit_us`, through which no IRQ can come whatever the others do."""
        now_us = self.air.clock.now_us
        if self.irqs:
            return now_us - 1
        if self.scanner.running or self._caller.running:
            return now_us
        if self.advertising and self.advertising.connectable:
            limit_us = min(limit_us, self.advertising.next_after(now_us) - 1)
        for end in self.ends.values():
            limit_us = min(limit_us, end.link.next_event_us - 1)
        return self._delivery.quiet_until(limit_us)

    def interrupt(self, irq: int, a: int = 0, b: int = 0, c: int = 0, data: bytes = b"") -> None:
        self._delivery.add(Irq(irq, a, b, c, data))

    def _set_mtu(self, mtu: int) -> int:
        if not DEFAULT_MTU <= mtu <= wire.MAX_MTU:
            return errno.EINVAL
        self.preferred_mtu = mtu
        return 0

    def _register(self, is_characteristic: bool, flags: int) -> int:
        """A characteristic's value follows its declaration, and precedes any subscription."""
        handle = self._next_handle + is_characteristic
        self._next_handle = handle + 1 + bool(is_characteristic and flags & _FLAGS_TO_SUBSCRIBE)
        return handle

    def has_free_slot(self) -> bool:
        return len(self.ends) + self._caller.running < _MAX_LINKS

    def _advertise(self, interval_us: int, connectable: bool, payload: bytes, reply: bytes) -> int:
        self.stop_advertising()
        if interval_us <= 0:
            return 0
        self._is_jammed = self._is_jammed or self.air.quirks.strikes("advertising_jams")
        if self._is_jammed:
            return _ADVERTISING_JAMMED
        if len(payload) > _ADVERT_BYTES:
            return _ADVERT_TOO_LONG
        least_us, most_us = _ADVERT_INTERVALS_US
        if len(reply) > _ADVERT_BYTES or not least_us <= interval_us <= most_us:
            return errno.EINVAL
        if connectable and not self.has_free_slot():
            return errno.ENOMEM
        if payload + reply != self._logged_payload:
            self._logged_payload = payload + reply
            self.air.note("advert", self, None, payload + reply)
        now_us = self.air.clock.now_us
        self.advertising = Advertising(self, interval_us, connectable, payload, reply, now_us)
        self.advertising.arm()
        return 0

    def listens_for(self, other: Radio) -> bool:
        return other is not self and (self.scanner.running or self._caller.calls(other))

    def hear(self, advert: Advertising) -> None:
        if self.scanner.running:
            self.scanner.hear(advert)
        elif advert.connectable:
            self._caller.answer_advert(advert.radio)

    def is_linked_to(self, address: bytes) -> bool:
        return any(end.peer.radio.address == address for end in self.ends.values())

    def attach(self, end: End) -> int:
        """Handles are reused. Chips start at 0 or at 1, so every other badge here does each."""
        handle = next(free for free in count((self.number + 1) % 2) if free not in self.ends)
        self.ends[handle] = end
        self.on_change()
        return handle

    def _use_link(self, kind: int, connection: int, value_handle: int, data: bytes) -> int:
        end = self.ends.get(connection)
        if end is None:
            return errno.ENOTCONN
        if kind == wire.DISCONNECT:
            was_leaving, end.leaving = end.leaving, True
            return errno.EALREADY if was_leaving else 0
        if kind == wire.EXCHANGE_MTU and end.has_sent_mtu:
            return errno.EALREADY
        waiting = sum(len(each.outbox) for each in self.ends.values())
        if waiting >= (self.air.quirks.transmit_buffers or _TRANSMIT_BUFFERS):
            self.air.quirks.strikes("transmit_buffers")
            return errno.ENOMEM
        if kind == wire.EXCHANGE_MTU:
            end.send_mtu("mtu")
        else:
            end.send("write" if kind == wire.WRITE else "notify", value_handle, data)
        return 0

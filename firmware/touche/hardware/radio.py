"""BLE through raw `bluetooth`: adverts, scans, and connections that carry plain bytes.

The handler runs on NimBLE's small stack and is unregistered by any exception, so it only copies
and queues. Calls that the stack may refuse for the moment return False; its user tries again.
"""

from __future__ import annotations

import bluetooth
from micropython import const

from touche.hardware.pace import ADVERT_INTERVAL_US, CONNECTION_INTERVAL_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_IRQ_CENTRAL_CONNECT = const(1)
_IRQ_CENTRAL_DISCONNECT = const(2)
_IRQ_GATTS_WRITE = const(3)
_IRQ_SCAN_RESULT = const(5)
_IRQ_SCAN_DONE = const(6)
_IRQ_PERIPHERAL_CONNECT = const(7)
_IRQ_PERIPHERAL_DISCONNECT = const(8)
_IRQ_GATTC_NOTIFY = const(18)
_IRQ_MTU_EXCHANGED = const(21)

_FLAG_WRITE_NO_RESPONSE = const(0x04)
_FLAG_NOTIFY = const(0x10)
# The one service: a characteristic that takes writes and sends notifications.
_SERVICE = "7e0c8e00-5b1d-4c53-9a6e-70756368e901"
_CHARACTERISTIC = "7e0c8e01-5b1d-4c53-9a6e-70756368e901"

_NO_ADDRESS = const(255)  # as a type
_DEFAULT_MTU = const(23)
_WANTED_MTU = const(247)
_ATT_HEADER = const(3)
_SCAN_INTERVAL_US = const(60_000)
_SCAN_WINDOW_US = const(50_000)  # the rest is left to our adverts and connections
_LEAST_WINDOW_US = const(5000)
_MOST_LOUD_IN_A_SCAN = const(400)  # more would leave the loop no time: the window then shrinks
_MOST_EVENTS = const(40)
_MOST_REPORTS = const(12)

MOST_CONNECTIONS = const(3)
# An event is (kind, connection, the address or the data). We are CONNECTED as a central, and have
# ACCEPTED a connection as a peripheral.
CONNECTED, ACCEPTED, CONNECT_FAILED, WRITTEN, NOTIFIED, CLOSED = range(6)


class Radio:
    def __init__(self) -> None:
        self.events: list[tuple[int, int, Any]] = []
        self.reports: list[tuple[bytes, int, bytes]] = []  # (address with its type, RSSI, payload)
        self.advertising: bytes | None = None  # empty once a central may have ended it
        self.scanning = False
        self.weakest_dbm = -128  # fainter adverts are dropped unread
        self._unreported: int | None = None  # a connection of ours whose event was lost
        self._loud = 0
        self._window_us = _SCAN_WINDOW_US
        self._wanted: Callable[[Any], bool] | None = None
        self._mtu: dict[int, int] = {}  # a connection of ours is here from its connect event on
        self._ble: Any = bluetooth.BLE()  # its stub rejects valid calls
        self.handle = self._start()

    def _start(self) -> int:
        """Returns the characteristic's handle."""
        ble = self._ble
        if not ble.active():  # activating a running stack would restart it
            ble.active(True)
        ble.config(mtu=_WANTED_MTU)
        pipe = (bluetooth.UUID(_CHARACTERISTIC), _FLAG_WRITE_NO_RESPONSE | _FLAG_NOTIFY)
        handle = ble.gatts_register_services(((bluetooth.UUID(_SERVICE), (pipe,)),))[0][0]
        ble.gatts_set_buffer(handle, _WANTED_MTU - _ATT_HEADER)
        ble.irq(self._on_irq)
        return handle

    def restart(self) -> None:
        """In one call, so that the heap cannot grow into the memory that the stack gives up."""
        self._ble.active(True)
        self.events.clear()
        self._mtu.clear()
        self.advertising, self.scanning, self._unreported = None, False, None
        self.handle = self._start()

    def advertise(self, payload: bytes) -> bool:
        # Noted first: a central may connect, and so end the advert, before the call returns.
        self.advertising = payload
        try:
            self._ble.gap_advertise(ADVERT_INTERVAL_US, adv_data=payload)
        except OSError:
            self.advertising = None
        return self.advertising is not None

    def stop_advertising(self) -> None:
        if self.advertising is not None and _tried(self._ble.gap_advertise, None):
            self.advertising = None

    def scan(self, duration_ms: int, wanted: Callable[[Any], bool]) -> None:
        """Reports the payloads that are `wanted`. It is short: a scan may silently stall."""
        window_us = self._window_us * _MOST_LOUD_IN_A_SCAN // (self._loud or 1)
        self._window_us = max(_LEAST_WINDOW_US, min(window_us, _SCAN_WINDOW_US))
        self.scanning, self._wanted, self._loud = True, wanted, 0
        if not _tried(self._ble.gap_scan, duration_ms, _SCAN_INTERVAL_US, self._window_us):
            self.scanning = False

    def stop_scan(self) -> None:
        if self.scanning:
            _tried(self._ble.gap_scan, None)
        self.scanning, self._wanted = False, None
        self.reports.clear()

    def connect(self, address: bytes, timeout_ms: int) -> bool:
        interval = CONNECTION_INTERVAL_US
        return _tried(
            self._ble.gap_connect, address[0], address[1:], timeout_ms, interval, interval
        )

    def cancel_connect(self) -> None:
        _tried(self._ble.gap_connect, None)
        if self._unreported is not None:  # that link would bar every later one to its badge
            self.disconnect(self._unreported)
        self._unreported = None

    def exchange_mtu(self, connection: int) -> None:
        """Asks for larger packets. Nothing waits for it: the answer may never come."""
        _tried(self._ble.gattc_exchange_mtu, connection)

    def send(self, connection: int, their_handle: int | None, data: bytes) -> int:
        """Sends one packet: a write from a central, else a notification. Returns how much went."""
        packet = data[: self._mtu.get(connection, _DEFAULT_MTU) - _ATT_HEADER]
        if their_handle is None:
            sent = _tried(self._ble.gatts_notify, connection, self.handle, packet)
        else:
            sent = _tried(self._ble.gattc_write, connection, their_handle, packet, 0)
        return len(packet) if sent else 0

    def disconnect(self, connection: int) -> None:
        _tried(self._ble.gap_disconnect, connection)

    def _on_irq(self, event: int, data: Any) -> None:
        """A hall brings thousands of reports a second. This much of the handler takes no heap."""
        if event != _IRQ_SCAN_RESULT or data[3] >= self.weakest_dbm:
            self._queue(event, data)

    def _queue(self, event: int, data: Any) -> None:
        """What no time limit would mend is noted before anything takes heap, as a tuple does."""
        try:
            if event == _IRQ_SCAN_RESULT:
                self._loud += 1
                if len(self.reports) < _MOST_REPORTS and self._wanted and self._wanted(data[4]):
                    self.reports.append((_address(data[0], data[1]), data[3], bytes(data[4])))
            elif event == _IRQ_SCAN_DONE:
                self.scanning = False
            elif event == _IRQ_CENTRAL_CONNECT:
                self.advertising = b""
                self.events.append((ACCEPTED, data[0], None))
            elif event == _IRQ_PERIPHERAL_CONNECT:
                self._unreported = data[0]
                self._mtu[data[0]] = _DEFAULT_MTU
                self.events.append((CONNECTED, data[0], _address(data[1], data[2])))
                self._unreported = None
            elif event in (_IRQ_GATTS_WRITE, _IRQ_GATTC_NOTIFY):
                # Read now: the next write, from any central, replaces this one. If the queue is
                # full the packet is dropped, and the session notices the gap.
                written = event == _IRQ_GATTS_WRITE
                packet = self._ble.gatts_read(self.handle) if written else bytes(data[2])
                if len(self.events) < _MOST_EVENTS:
                    self.events.append((WRITTEN if written else NOTIFIED, data[0], packet))
            elif event == _IRQ_CENTRAL_DISCONNECT:
                if data[1] == _NO_ADDRESS:  # it broke in its set-up, before any connect event
                    self.advertising = b""
                self._mtu.pop(data[0], None)
                self.events.append((CLOSED, data[0], None))
            elif event == _IRQ_PERIPHERAL_DISCONNECT:
                # A timeout has no handle, but a lost request or a broken set-up has a real one.
                kind = CLOSED if self._mtu.pop(data[0], None) else CONNECT_FAILED
                self.events.append((kind, data[0], None))
            elif event == _IRQ_MTU_EXCHANGED:
                self._mtu[data[0]] = min(data[1], _WANTED_MTU)
        except Exception:
            pass  # even after MemoryError, a lost event is better than a deaf radio


def _address(kind: int, address: memoryview) -> bytes:
    return bytes((kind,)) + bytes(address)


def _tried(call: Callable[..., Any], *arguments: Any) -> bool:
    try:
        call(*arguments)
    except OSError:
        return False
    return True

"""`bluetooth`: arguments, characteristic buffers and the IRQ handler. The host has the radio."""

from __future__ import annotations

import gc

import micropython  # type: ignore[import-not-found]

from . import host, sys, wire
from .errno import EALREADY, EINVAL, EIO, ENODEV, ENOTCONN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .host import Data

FLAG_READ = 0x02
FLAG_WRITE_NO_RESPONSE = 0x04
FLAG_WRITE = 0x08
FLAG_NOTIFY = 0x10
FLAG_INDICATE = 0x20

_DEFAULT_BUFFER_BYTES = 20
_ADDRESS_BYTES = 6
_SCRIBBLE = memoryview(b"\xa5" * wire.MAX_MTU)


class UUID:
    def __init__(self, value: int | str | Data) -> None:
        if isinstance(value, int):
            value = value.to_bytes(2, "little") if 0 <= value <= 0xFFFF else b""
        elif isinstance(value, str):
            digits = value.replace("-", "")
            value = int(digits, 16).to_bytes(16, "little") if len(digits) == 32 else b""
        if len(value) not in (2, 4, 16):
            raise ValueError("invalid UUID")
        self._bytes = bytes(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UUID) and self._bytes == other._bytes

    def __hash__(self) -> int:
        return hash(self._bytes)


class _Attribute:
    def __init__(self, flags: int) -> None:
        self.flags = flags
        self.value = b""
        self.capacity = _DEFAULT_BUFFER_BYTES
        self.appends = False


def _ask(kind: int, a: int = 0, b: int = 0, c: int = 0, data: Data = b"") -> None:
    host.sample_heap()
    error = host.call(kind, a, b, c, host.as_bytes(data))
    if error:
        raise OSError(error)


def _descend(calls: int, handler: Any, irq: int, data: object) -> int:
    """Calls the handler so many calls deeper. With none, returns how many there is room for."""
    if handler and not calls:
        handler(irq, data)
        return 0
    try:
        return 1 + _descend(calls - 1, handler, irq, data)
    except RuntimeError:
        if handler:
            raise
        return 0


class _Stack:
    def __init__(self) -> None:
        self._lacks = 0
        self._handler: Callable[[int, Any], object] | None = None
        self._forget()

    def _forget(self) -> None:
        self._attributes: dict[int, _Attribute] = {}
        self._advert = self._response = b""
        self._mtu = 256

    def active(self, on: object = None) -> bool:
        if on is not None:
            if on and not host.radio_on:
                gc.collect()  # beyond its first area the heap takes what the stack needs
                if host.setup["heap_bytes"] - gc.mem_free() > wire.HEAP_AREA_BYTES:  # type: ignore[attr-defined]
                    raise OSError(EIO)
            _ask(wire.ACTIVATE, bool(on))
            host.radio_on = bool(on)
            self._forget()
        return host.radio_on

    def config(self, name: str | None = None, **settings: Any) -> Any:
        if name == "mac":
            if not host.radio_on:
                raise OSError(ENODEV)
            return 0, bytes(host.setup["address"])
        if name == "mtu":
            return self._mtu
        if name is not None or any(key not in ("mtu", "gap_name") for key in settings):
            raise ValueError("unknown config param")
        if "mtu" in settings:
            _ask(wire.SET_MTU, settings["mtu"])
            self._mtu = settings["mtu"]
        return None

    def irq(self, handler: Callable[[int, Any], object] | None) -> None:
        self._handler = handler

    def gap_advertise(
        self,
        interval_us: int | None,
        adv_data: Data | None = None,
        *,
        resp_data: Data | None = None,
        connectable: bool = True,
    ) -> None:
        advert = self._advert if adv_data is None else bytes(adv_data)
        response = self._response if resp_data is None else bytes(resp_data)
        _ask(wire.ADVERTISE, interval_us or 0, connectable, len(advert), advert + response)
        self._advert, self._response = advert, response

    def gap_scan(
        self,
        duration_ms: int | None,
        interval_us: int = 1_280_000,
        window_us: int = 11_250,
        active: bool = False,
    ) -> None:
        if duration_ms is None:
            self._stop_scan()
        else:
            _ask(wire.SCAN, duration_ms, interval_us, window_us, b"\1" if active else b"\0")

    def _stop_scan(self) -> None:
        error = host.call(wire.STOP_SCAN)
        if not error:
            self._tell(wire.IRQ_SCAN_DONE, ())
        elif error != EALREADY:
            raise OSError(error)

    def gap_connect(
        self,
        address_type: int | None,
        address: Data = b"",
        timeout_ms: int = 2000,
        min_interval_us: int = 0,
        max_interval_us: int = 0,
    ) -> None:
        if address_type is None:
            _ask(wire.CANCEL_CONNECT)
            return
        if len(address) != _ADDRESS_BYTES:
            raise ValueError("invalid addr")
        self._stop_scan()
        peer = bytes((address_type,)) + bytes(address)
        _ask(wire.CONNECT, timeout_ms, min_interval_us, max_interval_us, peer)

    def gap_disconnect(self, connection: int) -> bool:
        error = host.call(wire.DISCONNECT, connection)
        if error and error != ENOTCONN:
            raise OSError(error)
        return not error

    def gatts_register_services(self, services: Any) -> tuple[tuple[int, ...], ...]:
        _ask(wire.CHECK_IDLE)
        self._attributes = {}
        registered = []
        for uuid, characteristics in services:
            host.call(wire.REGISTER, 0, 0, 0, uuid._bytes)
            handles = []
            for characteristic in characteristics:
                descriptors = characteristic[2] if len(characteristic) > 2 else ()
                for entry in (characteristic,) + tuple(descriptors):
                    depth = 1 if entry is characteristic else 2
                    handles.append(host.call(wire.REGISTER, depth, entry[1], 0, entry[0]._bytes))
                    self._attributes[handles[-1]] = _Attribute(entry[1])
            registered.append(tuple(handles))
        return tuple(registered)

    def _attribute(self, handle: int) -> _Attribute:
        if handle not in self._attributes:
            raise OSError(EINVAL if host.radio_on else ENODEV)
        return self._attributes[handle]

    def gatts_set_buffer(self, handle: int, length: int, append: bool = False) -> None:
        attribute = self._attribute(handle)
        attribute.value, attribute.capacity, attribute.appends = b"", length, append

    def gatts_read(self, handle: int) -> bytes:
        attribute = self._attribute(handle)
        value = attribute.value
        if attribute.appends:
            attribute.value = b""
        return value

    def gatts_write(self, handle: int, data: Data) -> None:
        attribute = self._attribute(handle)
        attribute.value = bytes(data)
        attribute.capacity = max(attribute.capacity, len(data))

    def gatts_notify(self, connection: int, handle: int, data: Data | None = None) -> None:
        value = self._attribute(handle).value if data is None else data
        _ask(wire.NOTIFY, connection, handle, 0, value)

    def gattc_write(self, connection: int, handle: int, data: Data, mode: int = 0) -> None:
        if mode:
            raise NotImplementedError("the simulator has no write with response")
        _ask(wire.WRITE, connection, handle, 0, data)

    def gattc_exchange_mtu(self, connection: int) -> None:
        _ask(wire.EXCHANGE_MTU, connection)

    def _receive(self, irq: int, a: int, b: int, c: int, data: memoryview) -> None:
        if irq == wire.HAMPER:
            self._lacks = b
            if a:
                host.wait(a * 1000)
        elif irq == wire.IRQ_SCAN_RESULT:
            self._tell(irq, (a, data[:_ADDRESS_BYTES], b, c, data[_ADDRESS_BYTES:]))
        elif irq == wire.IRQ_GATTS_WRITE:
            attribute = self._attributes.get(b)
            if attribute and attribute.flags & (FLAG_WRITE | FLAG_WRITE_NO_RESPONSE):
                kept = attribute.value if attribute.appends else b""
                attribute.value = kept + bytes(data[: attribute.capacity - len(kept)])
                self._tell(irq, (a, b))
        elif irq == wire.IRQ_MTU_EXCHANGED:
            self._tell(irq, (a, b))
        else:
            self._tell(irq, () if irq == wire.IRQ_SCAN_DONE else (a, b, data))
        data[:] = _SCRIBBLE[: len(data)]

    def _tell(self, irq: int, data: tuple[Any, ...]) -> None:
        if self._handler is None:
            return
        was_in_irq, host.in_irq = host.in_irq, True
        lacks, self._lacks = self._lacks, 0
        try:
            if lacks == 1:
                micropython.heap_lock()
                try:
                    self._handler(irq, data)
                finally:
                    micropython.heap_unlock()
            elif lacks == 2:
                _descend(_descend(0, None, irq, data) - 10, self._handler, irq, data)
            else:
                self._handler(irq, data)
        except Exception as error:
            self._handler = None
            print("Unhandled exception in IRQ callback handler")
            sys.print_exception(error)
            host.post(wire.CRASHED)
        host.in_irq = was_in_irq


_stack = _Stack()
host.on_irq = _stack._receive


def BLE() -> _Stack:
    return _stack

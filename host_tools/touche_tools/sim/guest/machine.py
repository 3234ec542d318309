"""`machine`: pins, PWM, the ADC, and buses that only write. The rest of it is in `chip`."""

from __future__ import annotations

from . import edges, host, wire
from .chip import *  # noqa: F403
from .errno import ENODEV

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from .host import Data

_APB_HZ = 80_000_000
_BUS_CALL_US = 20
_DEFAULT = -1
# Masks of pins. They are kept here because all `Pin` objects of one number are the same pin.
_driven = _high = _pulled_up = 0


def _with_bit(mask: int, bit: int, on: object) -> int:
    return mask | 1 << bit if on else mask & ~(1 << bit)


def _number(pin: Pin | int) -> int:
    number = pin._number if isinstance(pin, Pin) else pin
    if number < 0 or not host.setup["pins"] >> number & 1:
        raise ValueError("invalid pin")
    return number


def _output_number(pin: Pin | int) -> int:
    number = _number(pin)
    if host.setup["input_only"] >> number & 1:
        raise ValueError("pin can only be input")
    return number


def _run_handler(handler: Any, pin: Any) -> None:
    handler(pin)


class Pin:
    IN, OUT = 1, 3
    PULL_DOWN, PULL_UP = 1, 2
    IRQ_FALLING = 2

    def __init__(
        self, id: int, mode: int | None = None, pull: int | None = _DEFAULT, *, value: Any = None
    ) -> None:
        self._number: int = _number(id)
        self.init(mode, pull, value=value)

    def init(
        self, mode: int | None = None, pull: int | None = _DEFAULT, *, value: Any = None
    ) -> None:
        global _driven, _pulled_up
        number = self._number
        if value is not None:
            self.value(value)
        if pull != _DEFAULT and not host.setup["input_only"] >> number & 1:
            _pulled_up = _with_bit(_pulled_up, number, pull == Pin.PULL_UP)
        if mode == Pin.OUT:
            _driven |= 1 << _output_number(number)
            self.value(_high >> number & 1)
        elif mode is not None and _driven >> number & 1:
            _driven &= ~(1 << number)
            host.post(wire.OUTPUT, number)

    def value(self, level: Any = None) -> int | None:
        global _high
        number = self._number
        if level is not None:
            _high = _with_bit(_high, number, level)
            if _driven >> number & 1:
                host.post(wire.OUTPUT, number, wire.FULL_DUTY if level else 0)
            return None
        if host.is_grounded(number):
            return 0
        # A floating input reads low, so a forgotten pull-up looks like a stuck button.
        levels: int = _high if _driven >> number & 1 else _pulled_up | host.setup["resistors"]
        return levels >> number & 1

    __call__ = value

    def irq(self, handler: Callable[[Pin], object], trigger: int) -> None:
        if trigger != Pin.IRQ_FALLING:
            raise NotImplementedError("the simulator has only falling edges")
        edges.watch(self._number, lambda _: _run_handler(handler, self), False)

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


class PWM:
    """Starts at once, at 5 kHz and half duty unless told otherwise."""

    def __init__(self, pin: Pin | int, freq: int = 5000, **duty: int) -> None:
        self._number = _output_number(pin)
        self._duty = 32768
        self.init(freq, **duty)

    def init(
        self, freq: int | None = None, duty: int | None = None, duty_u16: int | None = None
    ) -> None:
        if freq is not None:
            if not 0 < freq <= 40_000_000:
                raise ValueError("frequency must be from 1Hz to 40MHz")
            self._hz = freq
        if duty is not None:
            duty_u16 = duty * wire.FULL_DUTY // 1023
        if duty_u16 is not None:
            if not 0 <= duty_u16 <= 65536:
                raise ValueError("duty_u16 must be from 0 to 65536")
            self._duty = min(duty_u16, wire.FULL_DUTY)
        self._running = True
        host.post(wire.OUTPUT, self._number, self._duty, self._hz)

    def deinit(self) -> None:
        self._running = False
        host.post(wire.OUTPUT, self._number)

    def freq(self, hz: int | None = None) -> int | None:
        return self._hz if hz is None else self._change(freq=hz)

    def duty_u16(self, duty: int | None = None) -> int | None:
        return self._duty if duty is None else self._change(duty_u16=duty)

    def duty(self, duty: int | None = None) -> int | None:
        return self._duty >> 6 if duty is None else self._change(duty=duty)

    def _change(self, **setting: int) -> Any:
        if not self._running:
            raise RuntimeError("PWM is inactive")
        self.init(**setting)


class ADC:
    ATTN_11DB = 3

    def __init__(self, pin: Pin | int, *, atten: int = ATTN_11DB) -> None:
        self._number = _number(pin)
        if self._number not in host.setup["analogue_pins"]:
            raise ValueError("invalid pin")
        if atten != ADC.ATTN_11DB:
            raise NotImplementedError("the simulator has only the widest range")

    def read_uv(self) -> int:
        host.work(_BUS_CALL_US)
        return host.call(wire.MEASURE, self._number)


class SPI:
    MSB = 0

    def __init__(
        self,
        id: int,
        baudrate: int = 500_000,
        *,
        sck: Pin | int,
        mosi: Pin | int,
        miso: Pin | int | None = _DEFAULT,
        polarity: int = 0,
        phase: int = 0,
    ) -> None:
        default_misos = host.setup["default_misos"]
        if not 1 <= id <= len(default_misos):
            raise ValueError("SPI(%d) doesn't exist" % id)
        self._hz = _APB_HZ // max(1, round(_APB_HZ / baudrate))
        self._mode = polarity << 1 | phase
        self._sck, self._mosi = _output_number(sck), _output_number(mosi)
        if miso is not None:
            # MISO is set up last, and turns its pin into an input whatever it was before.
            taken = default_misos[id - 1] if miso == _DEFAULT else _number(miso)
            Pin(taken, Pin.IN)
            if taken in (self._sck, self._mosi):
                self._mosi = _DEFAULT

    def write(self, data: Data) -> None:
        data = host.as_bytes(data)
        host.work(_BUS_CALL_US)
        host.wait(len(data) * 8_000_000 // self._hz)
        host.post(wire.SPI_WRITE, self._sck, self._mosi, self._mode, data)


class I2C:
    def __init__(self, id: int = 0, *, scl: Pin | int, sda: Pin | int, freq: int = 400_000) -> None:
        if not 0 <= id < host.setup["i2c_buses"]:
            raise ValueError("I2C(%d) doesn't exist" % id)
        self._pins = [_output_number(scl), _output_number(sda)]
        self._hz = freq

    def scan(self) -> list[int]:
        device = host.setup["i2c_device"]
        return device[2:] if device[:2] == self._pins else []

    def writeto(self, address: int, data: Data) -> int:
        return self.writevto(address, (data,))

    def writevto(self, address: int, parts: Iterable[Data]) -> int:
        if address not in self.scan():
            raise OSError(ENODEV)
        length = 0
        for part in map(host.as_bytes, parts):
            host.work(len(part) * 9_000_000 // self._hz)
            host.post(wire.I2C_WRITE, length, 0, 0, part)
            length += len(part)
        host.work(_BUS_CALL_US + 9_000_000 // self._hz)  # the address byte
        host.wait(0)
        return length

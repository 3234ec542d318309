"""What each of the guest's messages does to a badge's parts."""

from functools import partial

from touche_tools.sim.current import FLASH_WRITE_MA, LIGHT_SLEEP_MA, processor_ma, running_ma
from touche_tools.sim.electronics import Electronics
from touche_tools.sim.flash import PowerCut
from touche_tools.sim.guest import wire
from touche_tools.sim.runtimes.base import Message

_NAP_GAP_US = 2000  # the port is not relied on while the chip wakes


class Peripherals(Electronics):
    def _serve(self, message: Message) -> int | bytes:
        kind, time_us, a, b, c, data = message
        if kind >= wire.FIRST_RADIO_CALL:
            return self._radio.obey(kind, a, b, c, data)
        match kind:
            case wire.OUTPUT:
                self._circuit.drive(a, b, c, time_us)
                if self.board.power and a == self.board.power.hold:
                    self._clock.at(time_us, partial(self._latch, b == wire.FULL_DUTY))
            case wire.SPI_WRITE:
                self._circuit.spi_write(a, b, c, data, time_us)
            case wire.I2C_WRITE:
                self._circuit.i2c_write(data, starts_transaction=a == 0, now_us=time_us)
            case wire.FLASH_PROGRAM | wire.FLASH_ERASE:
                self._change_flash(kind, a, data)
            case wire.COMMIT:
                self._counters.flash_commits += 1
            case wire.HEAP_PEAK:
                self.heap_peak = max(self.heap_peak, a)
            case wire.HELLO:
                self.interpreter = data.decode()
            case wire.CRASHED:
                self.crashed = True
            case wire.PRINT:
                self._uart.transmit(data.replace(b"\n", b"\r\n") if a else data, time_us)
            case wire.SET_FREQUENCY:
                self._set_frequency(a, time_us)
            case wire.RUNNING:
                self._meter.pulse(running_ma(self._retained.frequency_hz), a)
            case wire.NAP:
                awake_ma = processor_ma(self.board.chip, self._retained.frequency_hz)
                self._meter.pulse(LIGHT_SLEEP_MA - awake_ma, a)
                self._uart.deaf_until_us = time_us + a + _NAP_GAP_US
            case wire.REMEMBER:
                self._retained.kept_in_rtc = list(data)
            case wire.MEASURE:
                return self._supply.measure_uv(a, self._circuit, time_us)
            case wire.TAKE_FALLS:
                falls = bytes(self._buttons.falls)
                self._buttons.falls.clear()
                return falls
            case wire.READ:
                return self._uart.ring.popleft()
            case wire.FETCH:
                return self._repl.fetch()
            case wire.PROMPT:
                (self._repl.prompt if a else self._repl.end_output)()
            case wire.RESET if a == wire.DEEPSLEEP_RESET:
                self._reset(a, b * 1000 if b >= 0 else None)
            case wire.RESET:
                self._retained.watchdog_us = time_us + b * 1000 if b >= 0 else 0
                self._reset(a)
        return 0

    def _change_flash(self, kind: int, place: int, data: bytes) -> None:
        try:
            if kind == wire.FLASH_ERASE:
                self._meter.pulse(FLASH_WRITE_MA, wire.ERASE_US)
                self._flash.erase(place)
            else:
                self._meter.pulse(FLASH_WRITE_MA, len(data) * wire.PROGRAM_US_PER_BYTE)
                self._flash.program(place, data)
        except PowerCut:
            self.power_off()

    def _latch(self, held: bool) -> None:
        """Waits for the world's clock, unlike other pins: it can end the run."""
        self._supply.latched = held and self.powered
        self._check_supply()

"""The inside of a badge: its parts, and how they start and stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from touche_tools.device.boards import Board
from touche_tools.device.pins import PINS
from touche_tools.sim import boot_setup, current
from touche_tools.sim.ble.air import Air
from touche_tools.sim.buttons import Buttons
from touche_tools.sim.circuit import Circuit
from touche_tools.sim.clock import Event
from touche_tools.sim.counters import Counters
from touche_tools.sim.flash import Flash
from touche_tools.sim.guest import wire
from touche_tools.sim.interpreter import VERSION
from touche_tools.sim.processor import Processor
from touche_tools.sim.runtimes.base import Boot, Message, Runtime, SimulationError
from touche_tools.sim.supply import POWER_BUTTON_US, Supply
from touche_tools.sim.usb.repl import Repl
from touche_tools.sim.usb.uart import Uart

_CONSOLE_BYTES = 1 << 20
_MOST_DRIFT_PPM = 2000  # of the clock in light sleep; assumed
_ROM_START_US = 300_000
_ROM_WAITS = (
    b"rst:0x1 (POWERON_RESET),boot:0x3 (DOWNLOAD_BOOT(UART0/UART1/SDIO_REI_REO_V2))\r\n"
    b"waiting for download\r\n"
)


class Electronics(ABC):
    def __init__(
        self,
        name: str,
        board: Board,
        files: Mapping[str, bytes],
        air: Air,
        start_runtime: Callable[[Boot], Runtime],
        options: boot_setup.Options,
        random: Random,
    ) -> None:
        self.name = name
        self.board = board
        self.interpreter = ""  # as the guest reports it when it starts
        self.crashed = False  # whether an exception has ever gone uncaught, in any boot
        self.heap_peak = 0
        self.powered = self.asleep = False
        # These three take effect at the next reset.
        self.micropython_version = VERSION
        self.starts_in_bootloader = False
        self.sleep_drift_ppm = Random(name).randint(-_MOST_DRIFT_PPM, _MOST_DRIFT_PPM)
        self._clock = air.clock
        self._start_runtime = start_runtime
        self._options = options
        self._random = random
        self._console = bytearray()
        self._counters = Counters()
        self._meter = current.Meter()
        self._mac = b"\x24\x0a" + random.randbytes(3) + bytes([random.randrange(64) * 4])
        self._flash = Flash(self._counters, Random(random.random()))
        self._flash.write_files(files)
        self._buttons = Buttons(board.buttons.pins, Random(random.random()))
        address = self._mac[:-1] + bytes([self._mac[-1] + 2])  # as the ESP32 derives it
        self._radio = air.add_radio(name, address, self._wake_for_irq)
        self._radio.on_change = self._meter_radio
        self._circuit = Circuit(board, self._counters, self._meter)
        self._supply = Supply(board, Random(self._mac))
        self._uart = Uart(self._clock, self._wake_for_irq)
        self._repl = Repl(self._uart, self._say)
        self._retained = boot_setup.Retained()
        self._earlier_frames = 0
        self._processor: Processor | None = None
        self._next_start: Event | None = None

    def power_on(self) -> None:
        with self._clock.lock:
            if not self.powered and self._supply.can_feed(0):
                self.powered = True
                self._meter.draw("board", current.BOARD_MA, self._clock.now_us)
                self._retained = boot_setup.Retained(power_on_us=self._clock.now_us)
                if self.board.power:
                    self._clock.at(self._clock.now_us + POWER_BUTTON_US, self._check_supply)
                self._start(wire.PWRON_RESET)

    @property
    def heap_bytes(self) -> int:
        return self._options.heap_bytes

    def set_heap(self, heap_bytes: int, small_area_bytes: int = wire.HEAP_AREA_BYTES) -> None:
        """From the next reset on. After its first two, the heap's areas are only that large."""
        self._options = replace(
            self._options, heap_bytes=heap_bytes, small_area_bytes=small_area_bytes
        )

    def power_off(self) -> None:
        with self._clock.lock:
            self._halt()
            self.powered = self._supply.latched = False
            self._meter.switch_off(self._clock.now_us)
            self._earlier_frames += self._circuit.version + 1
            self._circuit = Circuit(self.board, self._counters, self._meter)

    def press_reset(self) -> None:
        """As by the EN pin. The chip hears nothing while its ROM starts."""
        with self._clock.lock:
            if self.powered:
                self._retained.kept_in_rtc = []
                self._reset(wire.PWRON_RESET, _ROM_START_US)

    def _check_supply(self) -> None:
        on_for_us = self._clock.now_us - self._retained.power_on_us
        if self.powered and not self._supply.can_feed(on_for_us):
            self.power_off()

    def _reset(self, cause: int, delay_us: int | None = 0) -> None:
        self._halt()
        self._counters.watchdog_resets += cause == wire.WDT_RESET
        self.asleep = cause == wire.DEEPSLEEP_RESET
        if cause == wire.SOFT_RESET:
            self._circuit.stop_waves(self._clock.now_us)
        else:
            self._circuit.release_pins(self._clock.now_us)
            self._supply.latched = False
        if self.asleep:
            self._meter.draw("processor", 0, self._clock.now_us)
        self._check_supply()
        if self.powered and delay_us is not None:
            start_us = self._clock.now_us + delay_us
            self._next_start = self._clock.at(start_us, lambda: self._start(cause))

    def _start(self, cause: int) -> None:
        self.asleep = False
        now_us, retained, release = self._clock.now_us, self._retained, self.micropython_version
        if cause != wire.SOFT_RESET:
            retained.ticks_origin_us = now_us - self._options.ticks_start_ms * 1000
            retained.watchdog_us = 0
            self._set_frequency(boot_setup.DEFAULT_HZ, now_us)
            boot_pin_low = self._buttons.grounded(now_us) >> PINS[self.board.chip].boot & 1
            if self.starts_in_bootloader or (boot_pin_low and cause == wire.PWRON_RESET):
                self._say(_ROM_WAITS)
                return
        self._repl.restart(boot_setup.repl_banner(self.board, release), cause == wire.SOFT_RESET)
        setup = boot_setup.describe(self.board, release, self._options, retained) | {
            "mac": list(self._mac),
            "address": list(self._radio.address),
            "entropy": self._random.getrandbits(60) + 1,
            "sleep_drift_ppm": self.sleep_drift_ppm,
            "boot_us": now_us,
            "reset_cause": cause,
            "boot_scripts": ["boot.py"] if self._repl.raw else ["boot.py", "main.py"],
        }
        self._uart.listening = True
        guest = self._start_runtime(Boot(setup, self._flash, self._log, self._options.patience_s))
        self._processor = Processor(
            self._clock, guest, self._radio, self._buttons, self._uart, self._serve, self._fail
        )

    def _halt(self) -> None:
        if self._processor:
            self._processor.stop()
        if self._next_start:
            self._next_start.cancel()
        self._processor = None
        self.asleep = self._uart.listening = False
        self._uart.deaf_until_us = 0
        self._radio.switch_off()
        self._buttons.end_pulse()

    @abstractmethod
    def _serve(self, message: Message) -> int | bytes:
        """Do to the parts what the guest asks."""

    def _set_frequency(self, hz: int, now_us: int) -> None:
        self._retained.frequency_hz = hz
        self._meter.draw("processor", current.processor_ma(self.board.chip, hz), now_us)

    def _meter_radio(self) -> None:
        drawn = current.radio_ma(self.board.chip, self._radio)
        self._meter.draw("radio", drawn, self._clock.now_us)

    def _wake_for_irq(self) -> None:
        if self._processor:
            self._processor.wake_for_irq()

    def _say(self, text: bytes) -> None:
        """For the ROM and the REPL, whose words stay off the console until someone types."""
        self._uart.transmit(text, self._clock.now_us)
        if self._uart.used:
            self._log(text.replace(b"\r\n", b"\n"))

    def _log(self, text: bytes) -> None:
        self._console += text
        del self._console[:-_CONSOLE_BYTES]

    def _fail(self, error: SimulationError) -> None:
        self.crashed = True
        self.power_off()
        last_words = self._console[-2000:].decode(errors="replace")
        raise SimulationError(f"{self.name}: {error}\n{last_words}".rstrip()) from None

"""A simulated badge, as a person holding it sees it, with a few instruments attached."""

from dataclasses import replace

from PIL import Image

from touche_tools.device.pins import PINS
from touche_tools.sim.counters import Counters
from touche_tools.sim.peripherals import Peripherals
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.usb.cable import Cable

_AFTER_RELEASE_MS = 80
_CLOSING_PULSE_US = 1000


class Badge(Peripherals):
    resets_when_opened = False  # as some USB bridges make a board do
    cable: Cable | None = None

    def __repr__(self) -> str:
        return f"<Badge {self.name}>"

    @property
    def position(self) -> tuple[float, float]:
        """In metres."""
        return self._radio.position

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        self._radio.position = position

    @property
    def address(self) -> bytes:
        """Its public Bluetooth address."""
        return self._radio.address

    def lose_advert(self) -> None:
        """Its advertising ends, and the firmware is not told."""
        with self._clock.lock:
            self._radio.stop_advertising()

    def hold(self, button: str) -> None:
        with self._clock.lock:
            self._buttons.move(button, True, self._clock.now_us)

    def release(self, button: str) -> None:
        with self._clock.lock:
            self._buttons.move(button, False, self._clock.now_us)

    def press(self, button: str, hold_ms: int = 80) -> None:
        """Run the world through a press, and a pause after it as short as a quick finger's."""
        self.hold(button)
        self._clock.run_for(hold_ms * 1000)
        self.release(button)
        self._clock.run_for(_AFTER_RELEASE_MS * 1000)

    def screen(self) -> Image.Image:
        """The panel's pixels at full brightness, or black when it is dark."""
        return self._circuit.picture()

    @property
    def brightness(self) -> float:
        return self._circuit.brightness

    @property
    def lit(self) -> bool:
        return self.brightness > 0

    @property
    def frame_version(self) -> int:
        """Grows whenever the picture may have changed."""
        return self._earlier_frames + self._circuit.version

    @property
    def resting(self) -> bool:
        """Off, or asleep between two turns of its loop: so it is not in the middle of a picture."""
        return self._processor is None or self._processor.is_resting()

    @property
    def buzzing(self) -> bool:
        return self._circuit.buzzing

    @property
    def vibrating(self) -> bool:
        return self._circuit.vibrating

    @property
    def console(self) -> str:
        return self._console.decode(errors="replace")

    @property
    def counters(self) -> Counters:
        """A snapshot, to compare with a later one."""
        with self._clock.lock:
            return replace(
                self._counters,
                scan_ms=self._radio.scanner.total_us / 1000,
                charge_mah=self._meter.charge_mah(self._clock.now_us),
            )

    def files(self, prefix: str = "/data") -> dict[str, bytes]:
        """The files whose paths begin with `prefix`, as a power cut now would leave them."""
        with self._clock.lock:
            return self._flash.read_files(prefix)

    def write_file(self, path: str, data: bytes) -> None:
        if self.powered:
            raise SimulationError(f"switch {self.name} off before changing its flash")
        self._flash.write_files({path: data})

    def cut_power_at_write(self, count: int | None) -> None:
        """Tear the `count`-th program or erase from now, 1 being the next; None calls it off."""
        if count is not None and count < 1:
            raise ValueError("writes are counted from 1")
        self._flash.writes_until_cut = count

    @property
    def battery_mv(self) -> int:
        """Stays as it is set: the cell does not run down by itself."""
        return self._supply.battery_mv

    @battery_mv.setter
    def battery_mv(self, millivolts: int) -> None:
        with self._clock.lock:
            self._supply.battery_mv = millivolts
            self._check_supply()

    def remove_cell(self, wander_s: float = 300) -> None:
        """On USB the battery's pin then shows the charger's output, which swings at this period."""
        with self._clock.lock:
            self._supply.has_cell, self._supply.wander_s = False, wander_s
            self._check_supply()

    @property
    def usb_powered(self) -> bool:
        return self._supply.usb

    @usb_powered.setter
    def usb_powered(self, powered: bool) -> None:
        with self._clock.lock:
            self._supply.usb = powered
            self._check_supply()

    def type(self, data: bytes) -> None:
        """Send this to the serial port. It arrives as the world runs; replies go to `console`."""
        with self._clock.lock:
            self._uart.send(data)

    def plug_in(self) -> str:
        """Connect USB, which switches the badge on. Returns its port: a pty, for `World.live`."""
        with self._clock.lock:
            if not self.cable:
                self.cable = Cable(self._uart, self._port_opened, self._port_closed)
            self.usb_powered = True
            self.power_on()
            return self.cable.path

    def unplug(self, cut_power: bool = False) -> None:
        """`cut_power` is for a board with no cell in it."""
        with self._clock.lock:
            if self.cable:
                self.cable.close()
            self.cable = None
            self.usb_powered = False
            if cut_power:
                self.power_off()

    def unplug_after_bytes(self, count: int, cut_power: bool = False) -> None:
        """Pull the cable once `count` more bytes have passed through it, in either direction."""
        if count < 1:
            raise ValueError("bytes are counted from 1")
        with self._clock.lock:
            if not self.cable:
                raise SimulationError(f"{self.name} is not plugged in")
            self._uart.cut_after(count, lambda: self.unplug(cut_power))

    @property
    def working_for_host(self) -> bool:
        """Whether bytes are on their way, or an answer to the last ones is probably being made."""
        return self._uart.carrying or self._repl.is_answering

    def close(self) -> None:
        self.unplug(cut_power=True)
        self._flash.close()

    def _port_opened(self) -> None:
        if self.resets_when_opened:
            self.press_reset()

    def _port_closed(self) -> None:
        """DTR outlasts RTS, and the bridge's transistors ground the boot pin meanwhile."""
        self._buttons.pulse(PINS[self.board.chip].boot, _CLOSING_PULSE_US, self._clock.now_us)

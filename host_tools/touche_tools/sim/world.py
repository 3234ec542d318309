"""The virtual world: badges, the air between them, and their common clock."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from random import Random
from typing import Self

from touche_tools.device.boards import Board
from touche_tools.errors import UserError
from touche_tools.language import _
from touche_tools.sim.badge import Badge
from touche_tools.sim.ble.advertising import Advertising
from touche_tools.sim.ble.air import Air, AirEntry
from touche_tools.sim.ble.radio import Radio
from touche_tools.sim.boot_setup import Options
from touche_tools.sim.clock import Clock
from touche_tools.sim.cpu import Cpu
from touche_tools.sim.interpreter import find_micropython
from touche_tools.sim.runtimes.base import Boot, Runtime
from touche_tools.sim.runtimes.cpython import CPythonRuntime
from touche_tools.sim.runtimes.micropython import MicroPythonRuntime
from touche_tools.sim.usb.live import running_live

HEAP_BYTES = 205 * 1024


class World:
    """One seed repeats a run exactly, however the run is cut into calls of `run`."""

    def __init__(
        self,
        seed: int = 1,
        interpreter: str = "micropython",
        *,
        patience_s: float = 20,
        cpu: Cpu | None = None,
        program: Path | None = None,
    ) -> None:
        """`patience_s` is the real time after which a silent firmware counts as spinning.

        Computing takes time if `cpu` is `cpu.CHARGED`. `program` stands in for MicroPython's.
        """
        if cpu and interpreter != "micropython":
            raise UserError(_("The processor's time can be charged only on MicroPython."))
        self.cpu = cpu  # of the badges that are added from now on
        self.seed = seed
        self.interpreter = interpreter
        self.badges: list[Badge] = []
        self._start_runtime = _runtime_for(interpreter, program)
        self._patience_s = patience_s
        self._clock = Clock()
        self._air = Air(self._clock, Random(f"{seed}/air"))
        self.quirks = self._air.quirks

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        for badge in self.badges:
            badge.close()

    def add_badge(
        self,
        name: str,
        board: Board,
        files: Mapping[str, bytes],
        position: tuple[float, float] = (0, 0),
        measure_heap: bool = False,
        *,
        heap_bytes: int = HEAP_BYTES,
        ticks_start_ms: int = 0,
    ) -> Badge:
        """A badge with `files` on its flash, just switched on."""
        options = Options(heap_bytes, measure_heap, ticks_start_ms, self._patience_s, self.cpu)
        random = Random(f"{self.seed}/badge/{len(self.badges)}")
        badge = Badge(name, board, files, self._air, self._start_runtime, options, random)
        with self.paused():
            self.badges.append(badge)
            badge.position = position
            badge.power_on()
            self.run(0)
        return badge

    def add_beacon(self, payload: bytes, position: tuple[float, float], interval_ms: int) -> None:
        """A radio that only advertises, and costs nothing while nobody listens."""
        number = len(self._air.radios)
        radio = Radio(self._air, f"beacon {number}", number.to_bytes(6), lambda: None)
        radio.position = position
        started_us = self._clock.now_us - self._air.random.randrange(interval_ms * 1000)
        radio.advertising = Advertising(radio, interval_ms * 1000, False, payload, b"", started_us)
        radio.advertising.arm()

    @property
    def now_ms(self) -> int:
        return self._clock.now_us // 1000

    def run(self, ms: float) -> None:
        if ms < 0:
            raise ValueError("time does not run backwards")
        self._clock.run_for(round(ms * 1000))

    def run_until(
        self, predicate: Callable[[], object], timeout_ms: int, step_ms: int = 50
    ) -> bool:
        """Run until `predicate` holds, asking it after every step; False if time runs out."""
        if step_ms <= 0:
            raise ValueError("a step must take time")
        deadline_ms = self.now_ms + timeout_ms
        while not predicate():
            if self.now_ms >= deadline_ms:
                return False
            self.run(min(step_ms, deadline_ms - self.now_ms))
        return True

    def live(self, speed: float = 1) -> AbstractContextManager[None]:
        """Runs the world in a thread, so that programs can talk to the badges' ports.

        It hurries through transfers, and otherwise goes at `speed` times real time.
        """
        return running_live(self._clock, self.badges, speed)

    def paused(self) -> AbstractContextManager[object]:
        """Holds a live world still, to look at it or change it."""
        return self._clock.lock

    @property
    def loss(self) -> float:
        """The share of all radio packets that is lost, on top of what distance loses."""
        return self._air.loss

    @loss.setter
    def loss(self, share: float) -> None:
        if not 0 <= share <= 1:
            raise ValueError("loss is a share, from 0 to 1")
        self._air.loss = share

    @property
    def air_log(self) -> deque[AirEntry]:
        return self._air.log

    def cut_link_at_packet(self, count: int | None) -> None:
        """Silence the link that carries the `count`-th write or notification from now.

        That packet never arrives, and both ends time out. 1 is the next; None calls it off.
        """
        if count is not None and count < 1:
            raise ValueError("packets are counted from 1")
        self._air.packets_until_cut = count


def _runtime_for(interpreter: str, program: Path | None) -> Callable[[Boot], Runtime]:
    if interpreter == "micropython":
        return partial(MicroPythonRuntime, program or find_micropython())
    if interpreter == "cpython":
        return CPythonRuntime
    raise UserError(
        _("The interpreter is micropython or cpython, not {interpreter!r}.").format(
            interpreter=interpreter
        )
    )

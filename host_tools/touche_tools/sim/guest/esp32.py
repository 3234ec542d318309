"""`esp32`: the pulse counters, which count in hardware whatever the processor is doing."""

from __future__ import annotations

from . import edges, host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .machine import Pin

_CHATTER_TICKS = 7  # 80 ns at 80 MHz


class _Pcnt:
    INCREMENT = 1

    def __init__(self, id: int, *, pin: Pin, falling: int, filter: int = 0) -> None:
        if not 0 <= id < host.setup["pulse_counters"]:
            raise ValueError("invalid id")
        if not 0 <= filter <= 1023:
            raise ValueError("filter")
        self._pin, self._is_filtered, self._count = pin._number, filter > _CHATTER_TICKS, 0

    def start(self) -> None:
        edges.watch(self._pin, self._add, self._is_filtered)

    def value(self, value: int | None = None) -> int:
        host.is_grounded(self._pin)  # catches up with the world
        count = self._count
        if value is not None:
            self._count = 0
        return count

    def _add(self, count: int) -> None:
        self._count += count


if host.setup["pulse_counters"]:
    PCNT = _Pcnt

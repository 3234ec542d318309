"""What notices a pin's falling edges: `Pin.irq` and the pulse counters.

The port's interrupt is masked while the flash is written, and then only schedules the handler,
which waits for the end of littlefs's whole call and learns neither when nor how often the pin fell.
Here it waits longer still: until the firmware's next sleep, or look at a pin, has ended.
"""

from __future__ import annotations

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# On a classic ESP32 these drop for 80 ns whenever the radio wakes. The rate is assumed.
_CHATTERING = (36, 39)
_CHATTER_EVERY_US = 100_000

# By pin: what to tell, and whether a filter keeps the chatter from it.
_watchers: dict[int, tuple[Callable[[int], object], bool]] = {}
_chatter_us = 0


def watch(pin: int, tell: Callable[[int], object], is_filtered: bool) -> None:
    host.wait(0)
    host.take_falls()  # those came before anything watched
    _watchers[pin] = (tell, is_filtered)
    host.on_falls = _deliver


def _deliver(falls: bytes) -> None:
    global _chatter_us
    chatters = host.now_us >= _chatter_us and host.radio_on and host.setup["input_only"]
    if not (falls or chatters):
        return
    if chatters:
        _chatter_us = host.now_us + _CHATTER_EVERY_US
    for pin, (tell, is_filtered) in _watchers.items():
        count = list(falls).count(pin) + bool(chatters and pin in _CHATTERING and not is_filtered)
        if count:
            tell(count)

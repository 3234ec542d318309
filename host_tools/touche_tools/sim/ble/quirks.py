"""Faults that have been reported of real stacks; all are off unless someone wants them."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Quirks:
    late_connect_event: bool = False  # a peripheral hears of a link 100 ms after its traffic
    early_notification: bool = False  # a central hears of a link 100 ms after its traffic
    lost_connect_request: bool = False  # the peripheral never hears it
    setup_breaks_at_event: int | None = None  # a new link falls silent at this event, from 1 to 4
    advertising_jams: bool = False  # `gap_advertise` fails, and goes on failing until a restart
    mtu_never_completes: bool = False
    scan_dies_after_ms: int | None = None  # results cease, with no event
    double_links: bool = False  # two badges that connect to each other get two links
    advert_flood_per_s: int | None = None  # every scanner hears this many phones' adverts
    bunched_packets_ms: int | None = None  # data is held this long, and then arrives all at once
    ghost_connection: bool = False  # a call is reported to have failed, and then gets through
    connect_sticks_ms: int | None = None  # a call hangs this long, cannot be cancelled, and fails
    transmit_buffers: int | None = None  # fewer than usual
    radio_asleep: str | None = None  # this badge neither sends nor hears, and is not told
    oversleep_ms: int | None = None  # the firmware's sleep runs on for this long after an IRQ
    # These two are for MicroPython only.
    handler_lacks_heap: bool = False  # now and then any allocation in the IRQ handler fails
    handler_lacks_stack: bool = False  # it has room for about ten calls, as on NimBLE's task
    struck: Counter[str] = field(default_factory=Counter)  # how often each has changed anything

    def strikes(self, name: str) -> bool:
        """Whether this quirk is on, asked at a moment where it makes a difference."""
        is_on = bool(getattr(self, name))
        self.struck[name] += is_on
        return is_on

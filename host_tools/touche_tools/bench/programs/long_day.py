"""Runs before main.py, and charges the heap for all the firmware's names, as after a long day.

MicroPython keeps names in pools that double, and the simulator's own have opened some of them. So
what they take here is made up to, or discounted to, what they take in an interpreter of their own.
"""

import gc
import json
import sys

ballast: list[bytearray] = []


class NoRoom:
    """`gc`, by whose account no cache ever fits."""

    collect, threshold, mem_alloc = gc.collect, gc.threshold, gc.mem_alloc

    @staticmethod
    def mem_free() -> int:
        return 0


def begin() -> None:
    with open("/long_day.json") as file:
        names_bytes, keeps_caches = json.load(file)
    host = sys.modules["guest.host"]
    baseline, host.heap_baseline = host.heap_baseline, 0  # type: ignore[attr-defined]
    gc.collect()
    before = gc.mem_alloc()
    __import__("all_names")
    del sys.modules["all_names"]
    gc.collect()
    hidden = names_bytes - (gc.mem_alloc() - before)
    ballast.append(bytearray(max(0, hidden)))
    host.heap_baseline = baseline and baseline + max(0, -hidden)  # type: ignore[attr-defined]
    if not keeps_caches:
        sys.modules["gc"] = NoRoom  # type: ignore[assignment]


begin()
del begin

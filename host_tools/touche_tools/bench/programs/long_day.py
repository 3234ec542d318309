"""Runs before the core, and charges the heap for all the firmware's names, as after a long day.

MicroPython keeps names in pools that double, and the simulator's own have opened some of them. So
what they take here is made up to, or discounted to, what they take in an interpreter of their own.
"""

import gc
import json
import sys

host, unix = sys.modules["guest.host"], sys.modules["guest.unix"]
ballast: list[bytearray] = []


class NoRoom:
    """`gc`, by whose account no cache ever fits."""

    collect, threshold, mem_alloc = gc.collect, gc.threshold, gc.mem_alloc

    @staticmethod
    def mem_free() -> int:
        return 0


class Dropper:
    """Finds what `drop_all` would free. It runs in a forked copy, so the badge loses nothing."""

    def __init__(self, entry: str) -> None:
        libc = unix._native_import("ffi").open("libc.so.6")
        self._entry = entry
        self._fork, self._exit = libc.func("i", "fork", ""), libc.func("v", "_exit", "i")
        self._wait, self._status = libc.func("i", "wait", "p"), bytearray(4)

    def weigh(self) -> int:
        """In units of 512 bytes, rounded down, as an exit status has only eight bits."""
        core = sys.modules.get(self._entry)
        if core is None or not hasattr(core, "drop_all"):
            return 0
        if not self._fork():
            before = gc.mem_alloc()
            core.drop_all()
            self._exit(min(255, (before - gc.mem_alloc()) // 512))
        self._wait(self._status)
        return self._status[1] * 512


def begin() -> None:
    with open("/long_day.json") as file:
        entry, names_bytes, keeps_caches = json.load(file)
    baseline, host.heap_baseline = host.heap_baseline, 0  # type: ignore[attr-defined]
    if not keeps_caches:
        sys.modules["gc"] = NoRoom  # type: ignore[assignment]
        host.droppable = Dropper(entry).weigh  # type: ignore[attr-defined]
    gc.collect()
    before = gc.mem_alloc()
    __import__("all_names")
    del sys.modules["all_names"]
    gc.collect()
    hidden = names_bytes - (gc.mem_alloc() - before)
    ballast.append(bytearray(max(0, hidden)))
    host.heap_baseline = baseline and before + max(0, -hidden)  # type: ignore[attr-defined]


begin()
del begin

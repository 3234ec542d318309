"""Turns MicroPython's unix port into a badge: its flash, its heap, and only its modules."""

from __future__ import annotations

import builtins
import gc
import json
import os
import sys

import vfs  # type: ignore[import-not-found]

from . import host, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Those with a `u` are aliases that would lead past the simulator to the real modules.
_NOT_ON_THE_CHIP = " ffi termios guest uerrno umachine uos uselect usys utime "
# A file may extend these, so the chip searches its flash at every import of one.
_EXTENSIBLE = " bluetooth errno machine os select time "
_BLOCK_BYTES = 32
_LEAST_AREA_BYTES = 1024
_WORD_BYTES = 8

_native_import = __import__
_ballast: Any = None
_walls: Any = None


def _import(name: str, *details: Any) -> Any:
    if " %s " % name in _NOT_ON_THE_CHIP:
        raise ImportError("no module named '%s'" % name)
    if " %s " % name in _EXTENSIBLE:
        try:
            _native_import("_")  # the same search, in vain
        except ImportError:
            pass
    return _native_import(name, *details)


def _leave_free(heap_bytes: int) -> None:
    """Fill the heap block by block, which also stops the gaps between the guest's objects."""
    global _ballast
    gc.collect()
    assert gc.mem_free() >= heap_bytes, "the guest has outgrown its share of the heap"  # type: ignore[attr-defined]
    for _ in range((gc.mem_free() - heap_bytes) // _BLOCK_BYTES):  # type: ignore[attr-defined]
        _ballast = (_ballast,)


def _divide(area_bytes: int, small_area_bytes: int) -> None:
    """Into areas that no block can span, as on the chip. All but the first two may be smaller.

    An emptied list shrinks where it stands, and so leaves a wall at the start of what it took.
    """
    global _walls
    size, count = area_bytes - _LEAST_AREA_BYTES, 0  # what is left over joins the last one
    while size >= _LEAST_AREA_BYTES:
        try:
            _walls, count = (_walls, [None] * (size // _WORD_BYTES)), count + 1
        except MemoryError:
            size -= size // 4
        size = min(size, gc.mem_free(), small_area_bytes if count > 1 else size)  # type: ignore[attr-defined]
    walls = _walls
    while walls:
        walls, wall = walls
        wall.clear()


def _settle_in(device: object) -> None:
    vfs.umount("/")
    # A file's time would be this computer's, and would make runs differ.
    vfs.mount(vfs.VfsLfs2(device, mtime=False), "/")
    os.chdir("/")
    _leave_free(host.setup["heap_bytes"])
    _divide(wire.HEAP_AREA_BYTES, host.setup["small_area_bytes"])
    if host.setup["measure_heap"]:
        gc.collect()
        host.heap_baseline = gc.mem_alloc()  # type: ignore[attr-defined]


def main(setup: str, line_fd: int, flash_fd: int) -> None:
    host.setup = json.loads(setup)
    host.now_us = host.setup["boot_us"]
    host.line = open(line_fd, "r+b")
    image = open(flash_fd, "rb")
    from . import flash, startup  # these read the set-up as they load

    if host.setup["cpu"]:
        from . import cpu  # while `os` and `sys` are still the real ones
    startup.replace_modules()
    builtins.__import__ = _import  # type: ignore[assignment]
    if host.setup["cpu"]:
        cpu.start()
    del sys.modules["__future__"]  # the firmware must bring its own
    startup.run(lambda: _settle_in(flash.BlockDevice(image)))

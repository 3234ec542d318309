"""Reads the linked firmware's overlays out of one file, and imports them all under one name.

As files of their own they would take a 4 KB block each, finding one through littlefs's folders
would take several times as long as loading it, and MicroPython would keep each name and path for
ever. The file is a hash table of `SLOTS` times `SLOT`, probed linearly. Then come the overlays,
each after those that it imports: their keys, and its .mpy.
"""

from __future__ import annotations

import io
import struct
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE = "modules.bin"  # beside this one
SLOTS = 320
# A key, an offset, the size of the .mpy (0 in a free slot), a count of imports, and a flag.
SLOT = ">IIHBB"

_SLOT_BYTES = 12
_KEY_BYTES = 4
_KEY_MASK = 0x3FFFFFFF  # a small integer on the chip
_FOLDER = __file__[: -len("bundle.py")]
_MOUNT_POINT = "/m"
_SHARED_NAME = "touche.m"
_IS_FILE = 0x8000
_NO_SUCH_FILE = 2
_GET_BUFFER_SIZE, _LARGEST_PIECE = 11, 255


def key_of(name: str) -> int:
    return crc32(name.encode()) & _KEY_MASK


def open_bundle() -> Bundle | None:
    """The firmware as it was written has none."""
    try:
        return Bundle(open(_FOLDER + FILE, "rb"))
    except OSError:
        return None


class Overlay:
    module: Any  # once it is loaded
    used_in: int  # the last activity that used it, or any overlay that imports it

    def __init__(self, offset: int, size: int, imports: tuple[int, ...], is_transient: int) -> None:
        self.offset = offset
        self.size = size
        self.imports = imports  # the keys of all that must be loaded first, in order
        self.is_transient = is_transient  # it may be dropped in the middle of an activity


class Bundle:
    """Also a filesystem of one file, for `import` reads bytecode from nothing else."""

    def __init__(self, file: Any) -> None:
        import vfs

        self._file = file
        vfs.mount(self, _MOUNT_POINT)
        sys.modules["touche"].__path__ = _MOUNT_POINT  # type: ignore[assignment]

    def find(self, key: int) -> Overlay:
        file, slot = self._file, key
        while True:
            file.seek(slot % SLOTS * _SLOT_BYTES)
            found, offset, size, count, flag = struct.unpack(SLOT, file.read(_SLOT_BYTES))
            if not size:
                raise ImportError("no such overlay")
            if found == key:
                break
            slot += 1
        file.seek(offset)
        imports = struct.unpack(">%dI" % count, file.read(count * _KEY_BYTES))
        return Overlay(offset + count * _KEY_BYTES, size, imports, flag)

    def run(self, overlay: Overlay) -> Any:
        """A new module, which only the caller holds."""
        self._file.seek(overlay.offset)
        sys.modules.pop(_SHARED_NAME, None)  # one whose top has led here
        try:
            module = __import__(_SHARED_NAME, None, None, ("__name__",))
        finally:
            sys.modules.pop(_SHARED_NAME, None)
        delattr(sys.modules["touche"], "m")
        return module

    def mount(self, *_options: bool) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> tuple[int, ...]:
        if path != "/m.mpy":
            raise OSError(_NO_SUCH_FILE)
        return (_IS_FILE,) * 10

    def open(self, _path: str, _mode: str) -> _Reader:
        return _Reader(self._file)


class _Reader(io.IOBase):
    """Reads in pieces, as a heap in use may have no gap for a whole overlay. It never closes."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def readinto(self, piece: bytearray) -> Any:
        return self._file.readinto(piece)

    def ioctl(self, request: int, _argument: int) -> int:
        return _LARGEST_PIECE if request == _GET_BUFFER_SIZE else 0

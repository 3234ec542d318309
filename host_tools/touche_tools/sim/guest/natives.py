"""The interpreter's costly built-in functions, with their work counted for `cpu`."""

from __future__ import annotations

import binascii
import builtins
import gc
import hashlib

import cryptolib  # type: ignore[import-not-found]
import framebuf  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# In the order of `sim.cpu.Work`.
JUMP, ALLOCATED_BYTE, COLLECTION, MODULE_BYTE, FLASH_READ, SHA_BLOCK, AES_KEY = range(7)
AES_BLOCK, CRC_BYTE, BLITTED_PIXEL, FILLED_PIXEL, STORED_BYTE, KEPT_BYTE, OWN_JUMP = range(7, 14)

# Bytes are counted as they are asked for, and the heap hands them out in blocks of 32.
_ASKED_PER_CENT = 70

counts = [0] * (OWN_JUMP + 1)
_allocated_before = _kept_before = 0  # the last collection
_free_bytes = 40 * 1024  # as the last collection that the firmware asked for left it
_imports = 0  # under way


def collect_when_due() -> None:
    """The collections that the interpreter starts by itself cannot be seen, only reckoned.

    A call's frame is given back at once: it counts towards the threshold, but fills nothing.
    """
    threshold = gc.threshold()  # type: ignore[attr-defined]
    allocated, kept = counts[ALLOCATED_BYTE] - _allocated_before, counts[KEPT_BYTE] - _kept_before
    due = max(allocated * 100 // threshold if threshold > 0 else 0, kept * 100 // _free_bytes)
    due //= _ASKED_PER_CENT
    if due > 0:
        _note_collections(due)


def _note_collections(count: int) -> None:
    global _allocated_before, _kept_before
    counts[COLLECTION] += count
    _allocated_before, _kept_before = counts[ALLOCATED_BYTE], counts[KEPT_BYTE]


def _collect() -> None:
    global _free_bytes
    collect_when_due()
    _note_collections(1)
    gc.collect()
    _free_bytes = gc.mem_free()  # type: ignore[attr-defined]


def _threshold(*setting: int) -> Any:
    """However long ago the last collection was, a new threshold sets off only one."""
    collect_when_due()
    told = gc.threshold(*setting)  # type: ignore[attr-defined]
    allocated = counts[ALLOCATED_BYTE] - _allocated_before
    if setting and 0 < setting[0] * _ASKED_PER_CENT <= allocated * 100:
        _note_collections(1)
    return told


class _Sha256:
    def __init__(self, data: bytes = b"") -> None:
        self._hash, self._length = hashlib.sha256(data), len(data)

    def update(self, data: bytes) -> None:
        self._hash.update(data)
        self._length += len(data)

    def digest(self) -> bytes:
        counts[SHA_BLOCK] += (self._length + 72) // 64
        return self._hash.digest()


class _Aes:
    def __init__(self, *arguments: Any) -> None:
        counts[AES_KEY] += 1
        self._cipher = cryptolib.aes(*arguments)

    def encrypt(self, data: bytes) -> Any:
        counts[AES_BLOCK] += len(data) // 16
        return self._cipher.encrypt(data)

    def decrypt(self, data: bytes) -> Any:
        counts[AES_BLOCK] += len(data) // 16
        return self._cipher.decrypt(data)


def _crc32(data: bytes, so_far: int = 0) -> int:
    counts[CRC_BYTE] += len(data)
    return binascii.crc32(data, so_far)


def note_flash_read(length: int) -> None:
    counts[FLASH_READ] += 1
    counts[MODULE_BYTE] += length * bool(_imports)


class _Frame:
    def __init__(self, pixels: bytearray, width: int, height: int, layout: int) -> None:
        self.native = framebuf.FrameBuffer(pixels, width, height, layout)
        self.width, self.height = width, height

    def __getattr__(self, name: str) -> Any:
        return getattr(self.native, name)

    def _covered(self, x: int, y: int, width: int, height: int) -> int:
        across = min(x + width, self.width) - max(x, 0)
        return max(across, 0) * max(min(y + height, self.height) - max(y, 0), 0)

    def blit(self, source: _Frame, x: int, y: int, key: int = -1, palette: Any = None) -> None:
        counts[BLITTED_PIXEL] += self._covered(x, y, source.width, source.height)
        self.native.blit(source.native, x, y, key, palette and palette.native)

    def rect(self, x: int, y: int, width: int, height: int, ink: int, full: bool = False) -> None:
        counts[FILLED_PIXEL] += self._covered(x, y, width, height) * full
        self.native.rect(x, y, width, height, ink, full)

    def fill(self, ink: int) -> None:
        self.rect(0, 0, self.width, self.height, ink, True)


class _Module:
    def __init__(self, native: Any, **counted: Any) -> None:
        self._native = native
        for name, function in counted.items():
            setattr(self, name, function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._native, name)


def replace(metered: Callable[[Any], Any]) -> None:
    """`metered` keeps a function's own bytecode off the firmware's bill."""
    for name in ("blit", "rect"):
        setattr(_Frame, name, metered(getattr(_Frame, name)))
    counted = {
        binascii: _Module(binascii, crc32=_crc32),
        cryptolib: _Module(cryptolib, aes=_Aes),
        framebuf: _Module(framebuf, FrameBuffer=_Frame),
        gc: _Module(gc, collect=_collect, threshold=_threshold),
        hashlib: _Module(hashlib, sha256=_Sha256),
    }
    real_import: Any = __import__  # the guest's own: `builtins.__import__` would read past it

    def counting_import(*arguments: Any) -> Any:
        global _imports
        _imports += 1
        try:
            module = real_import(*arguments)  # for most of these it searches the flash first
        finally:
            _imports -= 1
        return counted.get(module, module)

    builtins.__import__ = counting_import  # type: ignore[assignment]

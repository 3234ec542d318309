"""Packs compiled overlays into the one file that `touche.bundle` reads them from."""

import struct
from collections.abc import Mapping

from touche.bundle import SLOT, SLOTS, key_of
from touche_tools.device.linker.link import Linked
from touche_tools.errors import UserError

_MOST_OVERLAYS = SLOTS * 3 // 4  # in a fuller table a search takes many reads
_LARGEST_BYTES = 0xFFFF


def pack_bundle(overlays: Mapping[str, bytes], units: Mapping[str, Linked]) -> bytes:
    """Both are by name. Each overlay comes after those that it imports."""
    if len(overlays) > _MOST_OVERLAYS:
        raise UserError(f"{len(overlays)} overlays are too many: raise SLOTS in touche/bundle.py.")
    names: dict[int, str] = {}
    slots: dict[int, bytes] = {}
    start, contents = SLOTS * struct.calcsize(SLOT), b""
    for name, bytecode in overlays.items():
        slot = key = key_of(name)
        if names.setdefault(key, name) != name:
            raise UserError(f"The modules {names[key]} and {name} have one key: rename either.")
        if len(bytecode) > _LARGEST_BYTES:
            raise UserError(f"The overlay {name} is too large for a badge: divide it.")
        while slot % SLOTS in slots:
            slot += 1
        keys = [key_of(each) for each in units[name].imports]
        offset = start + len(contents)
        slots[slot % SLOTS] = struct.pack(
            SLOT, key, offset, len(bytecode), len(keys), units[name].is_transient
        )
        contents += struct.pack(f">{len(keys)}I", *keys) + bytecode
    free = struct.pack(SLOT, 0, 0, 0, 0, 0)
    return b"".join(slots.get(slot, free) for slot in range(SLOTS)) + contents


def unpack_bundle(bundle: bytes) -> list[bytes]:
    """The overlays' bytecode."""
    slots = struct.iter_unpack(SLOT, bundle[: SLOTS * struct.calcsize(SLOT)])
    return [bundle[at + 4 * imports :][:size] for _, at, size, imports, _ in slots if size]

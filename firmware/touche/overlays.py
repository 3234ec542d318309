"""The one loader of overlays: the code that is not resident. See docs/linker.md.

An overlay is kept while memory allows. Dropping one only forgets it: its code lives for as long as
some object uses it, and is read again when it is next asked for. Unlinked source has no bundle,
and there Python's own `import` keeps everything.
"""

from __future__ import annotations

import gc

from touche.bundle import key_of, open_bundle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.bundle import Entry

RESERVE_BYTES = 32 * 1024  # left free for an activity's own data
_HEAP_PER_BYTE = 2  # about what a byte of an .mpy file takes once it is loaded


class _Overlay:
    def __init__(self, entry: Entry, module: Any) -> None:
        self.entry = entry
        self.module = module
        self.used_in = _activity  # never earlier than for an overlay that imports this one


_bundle = open_bundle()
_kept: dict[int, _Overlay] = {}
_activity = 0  # counts them


def load(name: str) -> Any:
    """The module of this full name, for a name that is known only at run time."""
    if _bundle is None:
        return __import__(name, None, None, ("__name__",))
    return fetch(key_of(name))


def fetch(key: int) -> Any:
    """The linker turns each import of an overlay into a call of this."""
    if key in _kept and _kept[key].used_in == _activity:
        return _kept[key].module
    try:
        return _bring_in(key)
    except MemoryError:
        drop_all()
    return _bring_in(key)


def trim() -> None:
    """Between activities: drops the least recently used overlays until the reserve is free."""
    global _activity
    _activity += 1
    _make_room(0)


def drop_all() -> None:
    """Frees all that can be freed, to try again after a `MemoryError`."""
    _kept.clear()
    gc.collect()


def has_room(size: int) -> bool:
    """Whether a cache of `size` bytes would leave the reserve. Before saying no, it collects."""
    if _bundle is None or _shortfall(size) <= 0:
        return True
    gc.collect()
    return _shortfall(size) <= 0


def _bring_in(key: int) -> Any:
    assert _bundle
    entry = _kept[key].entry if key in _kept else _bundle.find(key)
    missing = []
    for each in entry.imports + (key,):
        if each in _kept:
            _kept[each].used_in = _activity
        else:
            missing.append((each, entry if each == key else _bundle.find(each)))
    if missing:
        _make_room(_HEAP_PER_BYTE * sum(found.size for _, found in missing))
    for each, found in missing:
        _kept[each] = _Overlay(found, _bundle.run(found))
    return _kept[key].module


def _make_room(size: int) -> None:
    """Spares what the present activity has used."""
    # The oldest go first, and of those an importer, which lies later in the bundle.
    unused = [
        (overlay.used_in, -overlay.entry.offset, key)
        for key, overlay in _kept.items()
        if overlay.used_in != _activity
    ]
    while unused and not has_room(size):
        unused.sort(reverse=True)
        wanted = _shortfall(size)
        while unused and wanted > 0:  # a collection is slow, so several go at once
            wanted -= _HEAP_PER_BYTE * _kept.pop(unused.pop()[2]).entry.size
        if not unused:
            gc.collect()


def _shortfall(size: int) -> int:
    return size + RESERVE_BYTES - gc.mem_free()

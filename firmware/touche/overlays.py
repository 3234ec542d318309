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

    from touche.bundle import Overlay

WARM = "touche/warm"  # the linker's overlay that only imports the sections of an attack
RESERVE_BYTES = 16 * 1024  # left free for an activity's own data
_HEAP_PER_BYTE = 2  # about what a byte of an .mpy file takes once it is loaded

_bundle = open_bundle()
_kept: dict[int, Overlay] = {}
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


def warm_up() -> None:
    """Loads the parts of the core that the linker has set aside, and that an attack needs."""
    if _bundle:
        fetch(key_of(WARM))


def trim() -> None:
    """Between activities: drops the least recently used overlays until the reserve is free."""
    global _activity
    _activity += 1
    _make_room(0, ())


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
    wanted = _kept.get(key) or _bundle.find(key)
    keys, missing = wanted.imports + (key,), []
    for each in keys:
        overlay = wanted if each == key else _kept.get(each) or _bundle.find(each)
        overlay.used_in = _activity
        if each not in _kept:
            missing.append((each, overlay))
    if missing:
        _make_room(_HEAP_PER_BYTE * sum(overlay.size for _, overlay in missing), keys)
    for each, overlay in missing:
        overlay.module = _bundle.run(overlay)
        _kept[each] = overlay
    return wanted.module


def _make_room(size: int, spared: tuple[int, ...]) -> None:
    if not _kept or has_room(size):
        return
    wanted = _shortfall(size)
    # The oldest go first, and of those an importer, which lies later in the bundle.
    for _, _, key in sorted((each.used_in, -each.offset, key) for key, each in _kept.items()):
        is_in_use = _kept[key].used_in == _activity and not _kept[key].is_transient
        if not (is_in_use or key in spared or any(key in x.imports for x in _kept.values())):
            wanted -= _HEAP_PER_BYTE * _kept.pop(key).size
            if wanted <= 0 and has_room(size):  # that collects, which is slow: so not each time
                return
    gc.collect()


def _shortfall(size: int) -> int:
    return size + RESERVE_BYTES - gc.mem_free()

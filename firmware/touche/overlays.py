"""The one loader of overlays: the code that is not resident. See docs/linker.md.

An overlay is kept while memory allows. Dropping one only forgets it: its code lives for as long as
some object uses it, and is read again when it is next asked for. Unlinked source has no bundle,
and there Python's own `import` keeps everything.
"""

from __future__ import annotations

import gc
from struct import calcsize

from touche.bundle import key_of, open_bundle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from touche.bundle import Overlay

    T = TypeVar("T")

# The linker's overlays that only import the sections that lead up to an alert, on either side.
ATTACKER, VICTIM = "touche/attacker", "touche/victim"
ANNEX = "touche/annex"  # and the one with the core's classes that a master's badge does not need
_RESERVE_BYTES = 25 * 1024  # left free for an activity's own data
_LEAST_BYTES = 15 * 1024  # and for this much, code that it has used may go too
_GAP_BYTES = 4 * 1024  # a heap with no gap so large is split up
_SPARE_BYTES = 3 * 1024  # two copies of the largest commit
_UNTOUCHED_BYTES = 9 * 1024  # that garbage is not to reach
_THRIFTY_BYTES = 6 * 1024  # the least between two collections
_HEAP_PER_BYTE = 2  # at most about what a byte of an .mpy file takes once it is loaded

_bundle = open_bundle()
_kept: dict[int, Overlay] = {}
_pinned: dict[int, Overlay] = {}  # some of those
_spare: list[None] = []  # one large gap, held back for a retry: the rest may be crumbs
_activity = 0  # counts them
_is_thrifty = False  # from a `MemoryError` until there is plenty of room, or a `repack`


def load(name: str) -> Any:
    """The module of this full name, for a name that is known only at run time."""
    if _bundle is None:
        return __import__(name, None, None, ("__name__",))
    return fetch(key_of(name))


def fetch(key: int) -> Any:
    """The linker turns each import of an overlay into a call of this."""
    if key in _kept and _kept[key].used_in == _activity:
        return _kept[key].module
    try:  # not by `retried`: a closure would cost every call of this an allocation
        return _bring_in(key)
    except MemoryError:
        drop_all()
    return _bring_in(key)


def pin(name: str) -> None:
    """For a module whose objects live for ever: dropped, it would only be loaded a second time."""
    if _bundle:
        key = key_of(name)
        fetch(key)
        for each in _kept[key].imports + (key,):
            _pinned[each] = _kept[each]


def retried(step: Callable[[], T]) -> T:
    """For a step that changes nothing. If memory runs out, it is done again in the spare gap,
    and then with all dropped."""
    while True:
        try:
            return step()
        except MemoryError:
            if not _spare:
                break
        _spare.clear()
        gc.collect()
    drop_all()
    return step()


def in_a_burst(step: Callable[[], T]) -> T:
    """As `retried`, for a step that leaves nothing but garbage: that may fill the whole heap."""
    if not _bundle or _is_thrifty:
        return retried(step)
    paced = gc.threshold()
    gc.threshold(-1)
    try:
        return retried(step)
    finally:
        gc.threshold(_THRIFTY_BYTES if _is_thrifty else paced)


def warm_up(part: str) -> None:
    """Loads the parts of the core that the linker has set aside, such as one side needs."""
    if _bundle:
        fetch(key_of(part))


def trim() -> None:
    """Between activities: whatever has been used so far may now give way."""
    global _activity
    _activity += 1


def drop_all() -> None:
    """Frees all that can be freed, to try again after a `MemoryError`, and turns thrifty."""
    global _is_thrifty
    _is_thrifty = True
    _spare.clear()  # it shrinks even if a stale word on the stack still points at it
    _kept.clear()
    _kept.update(_pinned)
    if _bundle:
        gc.threshold(_THRIFTY_BYTES)
    gc.collect()


def tidy() -> None:
    """For a moment when nobody waits: collects, and restores the reserve if it can."""
    global _is_thrifty, _spare
    gc.collect()
    if _bundle:
        _is_thrifty = _is_thrifty and gc.mem_free() < 2 * _RESERVE_BYTES
        if not _make_room(_RESERVE_BYTES, None):
            gc.collect()  # or the search's own garbage would set the pace
        _spare = _spare or _gap(_SPARE_BYTES)
        _pace_collections()


def make_room(size: int) -> None:
    """For so much data beside the reserve. Even code that was just used may go."""
    if _bundle:
        gc.collect()
        _make_room(size + _RESERVE_BYTES, ())
        _pace_collections()


def drop_unused() -> None:
    """All that the present activity has not used."""
    if _bundle:
        _make_room(gc.mem_alloc() + gc.mem_free(), None)


def repack() -> None:
    """Overlays that come and go leave only crumbs free. Loaded anew, they lie close together.

    So if the heap is split up, this drops all that the present activity has not used.
    """
    global _is_thrifty
    _is_thrifty = False
    if not _gap(_GAP_BYTES):
        drop_unused()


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
        size = _HEAP_PER_BYTE * sum(overlay.size for _, overlay in missing)
        has_room = gc.mem_free() >= size + _RESERVE_BYTES or _is_free(size + _RESERVE_BYTES)
        if not (has_room or _make_room(size + _RESERVE_BYTES, None)):
            _make_room(size + (_RESERVE_BYTES if _is_thrifty else _LEAST_BYTES), keys)
    for each, overlay in missing:
        gc.collect()  # so that it fills the low gaps, and does not split the large ones
        free = gc.mem_free()
        overlay.module = _bundle.run(overlay)
        overlay.size = max(overlay.size, (free - gc.mem_free()) // _HEAP_PER_BYTE)  # with its data
        _kept[each] = overlay
        _pace_collections()
    return wanted.module


def _gap(size: int) -> list[None]:
    """Takes so many bytes in one piece, or nothing."""
    try:
        return [None] * (size // calcsize("P"))
    except MemoryError:
        return []


def _pace_collections() -> None:
    """Garbage must not fill the heap, or what outlives it is strewn over the last large gaps.

    About half of what the threshold counts are calls' frames, which are given back at once.
    """
    spare = 0 if _is_thrifty else gc.mem_free() - _UNTOUCHED_BYTES
    gc.threshold(max(2 * spare, _THRIFTY_BYTES))


def _make_room(size: int, needed: tuple[int, ...] | None) -> bool:
    """Drops overlays that the present activity has not used; or any transient one not `needed`.

    It is called just after a collection. Those are slow, so it makes as few more as it can.
    """
    lacking, has_dropped = size - gc.mem_free(), False
    if lacking <= 0:
        return True
    # The oldest go first, and of those an importer, which lies later in the bundle.
    for used_in, _, key in sorted((x.used_in, -x.offset, key) for key, x in _kept.items()):
        is_spare = needed is not None and key not in needed and _kept[key].is_transient
        may_go = (used_in != _activity or is_spare) and key not in _pinned
        if may_go and not any(key in each.imports for each in _kept.values()):
            lacking, has_dropped = lacking - _HEAP_PER_BYTE * _kept.pop(key).size, True
            if lacking <= 0 and _is_free(size):
                return True
    return has_dropped and _is_free(size)


def _is_free(size: int) -> bool:
    gc.collect()
    return bool(gc.mem_free() >= size)

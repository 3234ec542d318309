"""Makes sense of a copy of a badge's data, as far as it is readable."""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from touche.rules.rulebook import health_of
from touche.store.formats import (
    FOLDER,
    HEADER,
    IDENTITY,
    JOURNAL,
    RULES,
    Damaged,
    TooNew,
    check_header,
    document_in,
    pack_entry,
    read_entry,
)
from touche.store.journal import SPAN, segment_path
from touche_tools.game.house_rules import Values
from touche_tools.game.keys import RootKey

Files = Mapping[str, bytes]
_IDENTITY_TYPES = {"number": int, "volume": int, "name": str, "sheet": dict, "keys": dict}


@dataclass
class Replay:
    """The last good state, which is what the badge itself would start from."""

    serial: int = 0
    state: Values = field(default_factory=dict)
    records: list[Values] = field(default_factory=list)
    damaged: bool = False


def identity_in(files: Files) -> Values | None:
    identity = _document(files, IDENTITY)
    is_sound = isinstance(identity, dict) and all(
        isinstance(identity.get(key), kind) for key, kind in _IDENTITY_TYPES.items()
    )
    return identity if is_sound else None


def rules_version_in(files: Files) -> int | None:
    with suppress(TypeError, LookupError, ValueError):
        return int(_document(files, RULES)[0]["edition"][0])
    return None


def health_in(files: Files) -> Values:
    """The settings of its newest rules; the usual ones if those cannot be read."""
    with suppress(TypeError, LookupError, ValueError):
        return health_of(_document(files, RULES)[0])
    return health_of({"common": {}})


def is_of_game(identity: Values, root: RootKey) -> bool:
    """Any player can read the game's key out of their badge, but no other badge's own."""
    keys = root.for_badge(identity["number"])
    return all(identity["keys"].get(key) == keys[key] for key in ("game", "badge"))


def segments_among(paths: list[str]) -> list[str]:
    journal = FOLDER + JOURNAL + "/"
    return sorted(path for path in paths if path.removeprefix(journal).isdigit())


def replay(files: Files) -> Replay:
    found = Replay()
    for path in segments_among([path for path in files if files[path]]):
        segment, state = io.BytesIO(files[path]), {}
        try:
            check_header(segment)
            while entry := read_entry(segment):
                found.serial, changes, record = entry
                state.update(changes)
                found.records += [record] if record else []
        except (Damaged, TooNew):
            found.damaged = True
        found.state = {k: v for k, v in state.items() if v is not None} or found.state
    return found


def as_restored(files: Files, changes: Values) -> dict[str, bytes]:
    """The same data, marked so that the badge asks a master about fights it has forgotten."""
    journal = replay(files)
    last = int(segments_among(list(files))[-1].rpartition("/")[2])
    changed = journal.state | {"restored": True, "sure": False} | changes
    state = {key: value for key, value in changed.items() if value is not None}
    segment = HEADER + pack_entry([journal.serial + 1, state, {"event": "restored"}])
    data = {path: content for path, content in files.items() if path.startswith(FOLDER + "/")}
    return data | {segment_path(FOLDER + JOURNAL, last + 1): segment}


def as_new_volume(files: Files, volume: int) -> dict[str, bytes]:
    """`as_restored`, as the start of a volume that takes the entries so far for collected."""
    identity = (identity_in(files) or {}) | {"volume": volume}
    last = int(segments_among(list(files))[-1].rpartition("/")[2])
    changes: Values = {"collected": (last + 1) * SPAN + len(HEADER), "wiped": None}
    if replay(files).state.get("retired"):
        changes |= {"retired": None, "off_game": None}
    return as_restored(files, changes) | {FOLDER + IDENTITY: HEADER + pack_entry(identity)}


def _document(files: Files, name: str) -> Any:
    with suppress(LookupError, TypeError, Damaged, TooNew):
        return document_in(io.BytesIO(files[FOLDER + name]), name)
    return None

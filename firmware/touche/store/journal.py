"""An append-only journal: one commit is one append, which littlefs makes whole or not at all.

A commit is [serial number, changes to a small `state`, entry]. The state stays in memory and the
entries do not. The journal is a folder of numbered segments. The first commit of each holds the
whole state, so a start reads only the last segment however long the game has run.
"""

from __future__ import annotations

import os

from touche import overlays
from touche.codec.cbor import Malformed, decode_at
from touche.store.formats import (
    HEADER,
    PREFIX_BYTES,
    VERSION,
    Damaged,
    cbor_of,
    check_header,
    pack_entry,
    read_entry,
    read_packed,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any, BinaryIO

    from touche.store.records import Entry, State

SEGMENT_BYTES = 11264  # with the commit that crosses this mark, three blocks of flash
MOST_SEGMENTS = 96
MOST_COLLECTED = 78  # fewer once a master has them, which leaves room for a whole new firmware
SPAN = 65536  # a commit's offset is its segment * SPAN + its place in that file
_ENOENT = 2


def segment_path(folder: str, segment: int) -> str:
    return "%s/%06d" % (folder, segment)


def segments_in(folder: str) -> list[int]:
    try:
        return sorted(int(name) for name in os.listdir(folder) if name.isdigit())
    except OSError:
        return []


class Journal:
    def __init__(self, folder: str) -> None:
        """Restores the last good state. Raises `Damaged` if there is none, or `TooNew`."""
        self.folder = folder
        self.state: Any = {}  # a `State`, and the open fights
        self.serial = 0
        self.revision = 0  # grows with every change, so that others know when to look again
        self.meanwhile: Callable[[], object] = int  # called between a commit's two slow steps
        self._segment = self._size = 0  # where the next commit goes
        self._oldest = 0  # segment; listing a full folder takes littlefs most of a second
        self._deferred: dict[str, object] = {}
        self._prepared: BinaryIO | None = None  # the last segment, open at its end
        self._load()

    def end(self) -> int:
        return self._segment * SPAN + self._size

    def next_offset(self) -> int:
        if self._size >= SEGMENT_BYTES:
            self._start_segment()
        return self._segment * SPAN + (self._size or len(HEADER))

    def commit(self, changes: Mapping[str, object], entry: Entry | None = None) -> None:
        """On `OSError` nothing has changed."""
        path = segment_path(self.folder, self.next_offset() // SPAN)
        stored = dict(self._deferred if self._size else self.state)
        stored.update(changes)
        header, commit = b"" if self._size else HEADER, (self.serial + 1, stored, entry)
        data = overlays.retried(lambda: header + pack_entry(commit))
        file, self._prepared = self._prepared or open(path, "ab"), None
        with file:
            file.write(data)
            self.meanwhile()
        self._deferred.clear()
        self.serial += 1
        self._size += len(data)
        self._apply(changes)

    def prepare(self) -> None:
        """Does the slow part of the next commit now, while nobody waits for it.

        An append makes littlefs erase a block and copy the file's last one there. Writing the last
        byte over itself sets that off, and nothing of it counts until the file is closed.
        """
        if self._prepared or not 0 < self._size < SEGMENT_BYTES:
            return
        try:
            self._prepared = file = open(segment_path(self.folder, self._segment), "r+b")
            file.seek(-1, 2)
            last = file.read(1)
            file.seek(-1, 2)
            file.write(last)
        except OSError:  # the commit will meet the same trouble, and report it
            self._unprepare()

    def defer(self, changes: Mapping[str, object]) -> None:
        """Changes that are safe to lose: they ride on the next commit."""
        self._deferred.update(changes)
        self._apply(changes)

    def reload(self) -> None:
        """After an error that may have come between a write and the change to the state."""
        self._unprepare()
        serial, deferred, self._deferred = self.serial, self._deferred, {}
        self.state.clear()
        self._load()
        if self.serial == serial:
            self.defer(deferred)

    def commit_at(self, offset: int) -> tuple[int, State, Entry]:
        """Raises `Damaged`."""
        try:
            with open(segment_path(self.folder, offset // SPAN), "rb") as file:
                file.seek(offset % SPAN)
                commit = read_entry(file)
        except OSError:
            commit = None
        if commit is None:
            raise Damaged("no commit at %d" % offset)
        return commit

    def entry_at(self, offset: int) -> Entry:
        """Raises `Damaged`."""
        return self.commit_at(offset)[2]

    def last_effects(self, most: int) -> Iterator[Entry]:
        """The latest first, as far back as the journal reaches."""
        offset = self.state.get("last_result")
        while offset and most:
            try:
                entry = self.entry_at(offset)
            except Damaged:
                return
            yield entry
            offset, most = entry.get("earlier"), most - 1

    def read_from(self, offset: int, least_bytes: int) -> tuple[int, list[bytes]]:
        """Whole commits as they are stored, and where they begin. Damage is passed over."""
        for segment in range(max(self._oldest, offset // SPAN), self._segments_end()):
            offset, commits = max(offset, segment * SPAN + len(HEADER)), []
            try:
                with open(segment_path(self.folder, segment), "rb") as file:
                    file.seek(offset % SPAN)
                    while least_bytes > 0 and (packed := read_packed(file)):
                        commits.append(packed)
                        least_bytes -= len(packed)
            except Damaged:
                pass
            except OSError as error:
                if error.errno != _ENOENT:
                    raise
            if commits:
                return offset, commits
        return offset, []

    def prune(self, keep_from: int) -> bool:
        """Drops the oldest segments beyond the cap, but none from that offset on.

        False if the journal stays over its cap.
        """
        end, collected = self._segments_end(), self.state.get("collected", 0)
        for segment in range(self._oldest, end - MOST_COLLECTED):
            is_over_cap = segment < end - MOST_SEGMENTS
            if segment >= (keep_from if is_over_cap else min(keep_from, collected)) // SPAN:
                return not is_over_cap
            try:
                os.remove(segment_path(self.folder, segment))
            except OSError as error:
                if error.errno != _ENOENT:
                    return not is_over_cap
            self._oldest = segment + 1
        return True

    def _segments_end(self) -> int:
        """The first number that has no commit yet."""
        return self._segment + bool(self._size)

    def _apply(self, changes: Mapping[str, object]) -> None:
        self.revision += 1
        for key, value in changes.items():
            if value is None:
                self.state.pop(key, None)
            else:
                self.state[key] = value

    def _unprepare(self) -> None:
        """Left to the collector, the file would be closed later, and undo the commits till then."""
        file, self._prepared = self._prepared, None
        try:
            if file:
                file.close()
        except OSError:
            pass

    def _start_segment(self) -> None:
        self._segment, self._size = self._segment + 1, 0

    def _load(self) -> None:
        damaged_at, segments = 0, segments_in(self.folder)
        for segment in reversed(segments):
            path = segment_path(self.folder, segment)
            size = os.stat(path)[6]
            if segment == segments[-1]:
                self._oldest, self._segment, self._size = segments[0], segment, size
            if not size:
                continue  # the power failed while this segment was being started
            try:
                may_go_on = self._replay(path) == VERSION  # a file has one format
            except Damaged:
                damaged_at, may_go_on = segment * SPAN, False  # it is evidence, and stays as it is
            if segment == self._segment and not may_go_on:
                self._start_segment()
            if self.state:
                if damaged_at:
                    self.defer({"doubtful": damaged_at})
                return
        raise Damaged("no readable journal")

    def _replay(self, path: str) -> int:
        """Returns the segment's format. The entries are half of the work, and are not decoded."""
        with open(path, "rb") as file:
            version = check_header(file)
            while packed := read_packed(file):
                commit = cbor_of(packed[PREFIX_BYTES:])
                try:
                    serial, end = decode_at(commit, 1)  # after the list's head
                    changes, _ = decode_at(commit, end, 1)
                except Malformed:
                    raise Damaged("a commit that is no CBOR")
                self.serial = serial
                self._apply(changes)
        if not self.state:
            raise Damaged("a header alone")
        return version

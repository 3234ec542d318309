"""Compresses pieces of a journal for the spool, as the chip has no deflate.

It is LZ77, made quick by trying for a match only at an escape byte, where one of the journal's
words begins. A chunk is copied into a window, and told as steps: a count of literal bytes, those
bytes, a match's length, and unless that is 0 its two-byte place in the window.
"""

from __future__ import annotations

from binascii import crc32

from touche.codec.cbor import encode
from touche.link.rpc import list_head
from touche.master.spool import HASHES, WINDOW_BYTES
from touche.store.formats import ESCAPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.master.spool import Window
    from touche.orders.service import Status

_CHUNK_BYTES = 512
_BATCH_BYTES = 2900  # and the piece that crosses this mark
_KEY_BYTES = 6  # also the shortest match
_LONGEST = 255


class Batch:
    """One `packed` parcel, and so one flash commit."""

    def __init__(self, status: Status, window: Window, file: int) -> None:
        self.file = file  # of the spool
        self.end = 0  # the offset after its last piece
        self._window = window
        goes_on = window.file == file
        if not goes_on:
            window.file = 0
            for at in range(0, WINDOW_BYTES, _CHUNK_BYTES):
                window.data[at : at + _CHUNK_BYTES] = bytes(_CHUNK_BYTES)
        head = ("packed", status["number"], status["volume"], goes_on)
        self._items = [encode(item) for item in head]

    def is_full(self) -> bool:
        return sum(map(len, self._items)) >= _BATCH_BYTES

    def add(self, offset: int, commits: bytes) -> None:
        window = self._window
        window.file = 0  # until this is stored
        for at in range(0, len(commits), _CHUNK_BYTES):
            chunk = commits[at : at + _CHUNK_BYTES]
            start = window.end if window.end + len(chunk) <= WINDOW_BYTES else 0
            window.end = start + len(chunk)
            window.data[start : window.end] = chunk
            steps = self._steps(commits, at, start, window.end)
            self._items.append(encode((offset + at, start, steps)))
        self.end = offset + len(commits)

    def encoded(self) -> list[bytes]:
        """The parcel, in parts."""
        return [list_head(len(self._items))] + self._items

    def _steps(self, commits: bytes, first: int, start: int, end: int) -> bytes:
        """For the window from `start` to `end`, which is `commits` from `first` on."""
        window, places, shift = self._window.data, self._window.places, first - start
        steps, told, at = [], start, start
        while told < end:
            source = length = 0
            if at + _KEY_BYTES <= end and window[at] == ESCAPE[0]:
                slot = crc32(commits[at + shift : at + shift + _KEY_BYTES]) % HASHES
                source, places[slot] = places[slot], at
                if not at <= source < end:  # the reader does not have that part yet
                    most = min(_LONGEST, end - at, WINDOW_BYTES - source)
                    while length < most and window[source + length] == window[at + length]:
                        length += 1
            if length >= _KEY_BYTES or at in (end, told + _LONGEST):
                length = length if length >= _KEY_BYTES else 0
                match = bytes((length, source >> 8, source & 255)) if length else b"\0"
                steps.append(bytes((at - told,)) + commits[told + shift : at + shift] + match)
                told = at = at + length
            else:
                escape = commits.find(ESCAPE, at + shift + 1)
                at = min(end if escape < 0 else escape - shift, end, told + _LONGEST)
        return b"".join(steps)

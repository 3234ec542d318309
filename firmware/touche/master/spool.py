"""The upload spool: what a master's badge has collected, until the laptop takes it."""

from __future__ import annotations

import os
from array import array
from binascii import crc32

from touche.codec.cbor import encode
from touche.store.journal import segment_path, segments_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.orders.order import Order
    from touche.orders.service import Status

SPOOL = "/satchel"
SPOOL_HEADER = b"TCH\x03"  # format 3 added `packed` parcels
BLOCK_BYTES = 4096
MOST_BLOCKS = 228  # of the 512 in 2 MiB; docs/orders.md has the budget
WINDOW_BYTES = 4096
HASHES = 256

_FILE_BYTES = 10 * BLOCK_BYTES  # and what crosses this mark before the next batch


class Window:
    """What a `Batch` leaves to the next. It is taken at the start, while the heap has gaps."""

    def __init__(self) -> None:
        self.data = bytearray(WINDOW_BYTES)
        self.places = array("H", bytes(2 * HASHES))  # where a key was last seen, by its hash
        self.end = 0  # of the last chunk
        self.file = 0  # whose reader will have the same window; 0 if there is none


class Spool:
    def __init__(self, data_folder: str) -> None:
        self.window = Window()
        self._folder = data_folder + SPOOL
        self._file = self._file_bytes = self._blocks = self.size = 0
        self._measure()

    def is_full(self) -> bool:
        return self._blocks >= MOST_BLOCKS

    def percent_full(self) -> int:
        return min(100, self._blocks * 100 // MOST_BLOCKS)

    def next_file(self) -> int:
        """That a new batch is to go into."""
        if self._file_bytes >= _FILE_BYTES:
            self._file, self._file_bytes = self._file + 1, 0
        return self._file

    # Each of these is False if the flash refuses.

    def put_status(self, now: int, status: Status) -> bool:
        return self._put([encode(("card", now, status))])

    def put_batch(self, file: int, parts: list[bytes]) -> bool:
        """Also False if the laptop has meanwhile taken the file that it builds on."""
        is_stored = file == self._file and self._put(parts)
        if is_stored:
            self.window.file = self._file
        return is_stored

    def put_receipt(self, status: Status, order: Order, answer: str) -> bool:
        parcel = "receipt", status["number"], status["volume"], order.official, order.number, answer
        return self._put([encode(parcel)])

    def _put(self, parts: list[bytes]) -> bool:
        """An entry as in any file, but with no shorthand: that would lengthen a journal's own."""
        checksum = 0
        for part in parts:
            checksum = crc32(part, checksum)
        prefix = sum(map(len, parts)).to_bytes(2, "big") + checksum.to_bytes(4, "big")
        parts.insert(0, prefix if self._file_bytes else SPOOL_HEADER + prefix)
        try:
            if not self.size and SPOOL[1:] not in os.listdir(self._folder[: -len(SPOOL)]):
                os.mkdir(self._folder)
            with open(segment_path(self._folder, self._file), "ab") as file:
                for part in parts:
                    file.write(part)
        except OSError:
            return False
        size = sum(map(len, parts))
        self._blocks += _blocks(self._file_bytes + size) - _blocks(self._file_bytes)
        self._file_bytes += size
        self.size += size
        return True

    def drop(self, path: str, size: int) -> bool:
        """False if the file has grown since the laptop read it."""
        for number in segments_in(self._folder):
            own = segment_path(self._folder, number)
            if own.endswith(path):
                if os.stat(own)[6] != size:
                    return False
                os.remove(own)
        self._measure()
        return True

    def _measure(self) -> None:
        """The next parcel begins a new file, as the last may be in an older format.

        A name is not used twice in one run, so a repeated `drop` cannot hit a newer file.
        """
        numbers = segments_in(self._folder)
        sizes = [os.stat(segment_path(self._folder, number))[6] for number in numbers]
        self._file, self._file_bytes = max(numbers + [self._file]) + 1, 0
        self.size, self._blocks = sum(sizes), sum(map(_blocks, sizes))


def _blocks(size: int) -> int:
    return -(-size // BLOCK_BYTES)

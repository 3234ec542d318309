"""The upload spool: what a master's badge has collected, until the laptop takes it."""

from __future__ import annotations

import os

from touche.store.formats import HEADER, pack_entry
from touche.store.journal import SEGMENT_BYTES, segment_path, segments_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.orders.order import Order
    from touche.orders.service import Status

SPOOL = "/satchel"
MOST_BYTES = 700 * 1024


class Spool:
    def __init__(self, data_folder: str) -> None:
        self._folder = data_folder + SPOOL
        self._file = self._file_bytes = self.size = 0
        self._measure()

    def is_full(self) -> bool:
        return self.size >= MOST_BYTES

    # Each of these is False if the flash refuses.

    def put_status(self, now: int, status: Status) -> bool:
        return self._put("card", now, status)

    def put_journal(self, status: Status, offset: int, commits: bytes) -> bool:
        return self._put("journal", status["number"], status["volume"], offset, commits)

    def put_receipt(self, status: Status, order: Order, answer: str) -> bool:
        badge, journal_id = status["number"], status["volume"]
        return self._put("receipt", badge, journal_id, order.official, order.number, answer)

    def _put(self, *parcel: object) -> bool:
        if self._file_bytes >= SEGMENT_BYTES:
            self._file, self._file_bytes = self._file + 1, 0
        data = (b"" if self._file_bytes else HEADER) + pack_entry(parcel)
        try:
            if self._folder.rpartition("/")[2] not in os.listdir(self._folder[: -len(SPOOL)]):
                os.mkdir(self._folder)
            with open(segment_path(self._folder, self._file), "ab") as file:
                file.write(data)
        except OSError:
            return False
        self._file_bytes += len(data)
        self.size += len(data)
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
        """A name is not used twice in one run, so a repeated `drop` cannot hit a newer file."""
        self._file, self._file_bytes, self.size = self._file + 1, 0, 0
        for number in segments_in(self._folder):
            size = os.stat(segment_path(self._folder, number))[6]
            self.size += size
            if number >= self._file - 1:
                self._file, self._file_bytes = number, size

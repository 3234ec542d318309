"""A badge's new data, as it comes in pieces from the laptop. A refusal is a `LookupError`."""

from __future__ import annotations

import os
from binascii import crc32

from touche.store import staging
from touche.store.formats import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


class Upload:
    """The file being sent stays open: closing it after each piece would cost an erase each."""

    def __init__(self) -> None:
        staging.begin()
        self._path = ""
        self._file: BinaryIO | None = None
        self._size = 0

    def put(self, path: str, offset: int, data: bytes) -> None:
        if path != self._path or self._file is None:
            if offset:
                raise LookupError("check")
            self.close()
            staged = _staged(path)
            folder = staged.rpartition("/")[0]
            if not staging.exists(folder):
                os.mkdir(folder)
            self._file, self._path, self._size = open(staged, "wb"), path, 0
        if offset == self._size:
            self._file.write(data)
            self._size += len(data)
        elif offset + len(data) != self._size:  # otherwise it is the last piece, sent again
            raise LookupError("check")

    def check(self, path: str) -> tuple[int, int]:
        """Its size, and its CRC-32."""
        self.close()
        size = checksum = 0
        with open(_staged(path), "rb") as file:
            while piece := file.read(512):
                size, checksum = size + len(piece), crc32(piece, checksum)
        return size, checksum

    def commit(self) -> None:
        self.close()
        staging.commit()

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()


def _staged(path: str) -> str:
    if not path.startswith(FOLDER + "/") or ".." in path:
        raise LookupError("argument")
    return staging.INCOMING + path[len(FOLDER) :]

"""An official's key for each badge: the masters' first, and then the characters' from number 1."""

from __future__ import annotations

import os

from touche.link.crypto import KEY_BYTES, MOST_OFFICIALS
from touche.store.formats import HEADER
from touche.store.key_table import place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

KEYS = "/keys"


class Keyring:
    def __init__(self, data_folder: str) -> None:
        self._path = data_folder + KEYS

    def key_for(self, number: int) -> bytes | None:
        """None for a character who joined after this badge last met the laptop."""
        try:
            with open(self._path, "rb") as file:
                file.seek(len(HEADER) + place_of(number) * KEY_BYTES)
                key: bytes = file.read(KEY_BYTES)
        except OSError:
            return None
        return key if len(key) == KEY_BYTES else None

    def keys(self) -> Iterator[bytes]:
        """Raises `OSError`."""
        with open(self._path, "rb") as file:
            file.seek(len(HEADER))
            while key := file.read(KEY_BYTES):
                yield key

    def last_number(self) -> int:
        return int(os.stat(self._path)[6] - len(HEADER)) // KEY_BYTES - MOST_OFFICIALS

    def add(self, first_number: int, keys: bytes) -> None:
        """Those that it holds already are passed over. Raises `ValueError`."""
        known = self.last_number() + 1 - first_number
        if known < 0 or len(keys) % KEY_BYTES:
            raise ValueError("keys out of place")
        with open(self._path, "ab") as file:
            file.write(keys[known * KEY_BYTES :])

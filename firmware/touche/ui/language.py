"""The badge's words. They stay in flash, one file for each language, and are read on demand.

A file is a hash table: `BUCKETS + 1` little-endian 32-bit offsets, then the buckets. A bucket
is a run of `ENTRY key TEXT text`, in UTF-8. `touche_tools.device.texts` compiles it.
"""

from __future__ import annotations

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LANGUAGES = ("ru", "en")
BUCKETS = 256
ENTRY = b"\x1e"
TEXT = b"\x1f"

_FOLDER = __file__[: __file__.rfind("language.")] + "texts/"
_language = LANGUAGES[0]
_file: Any = None  # kept open: finding a file takes far longer than reading a text


def set_language(language: str) -> None:
    global _language, _file
    if language not in LANGUAGES:
        raise ValueError("no such language: " + language)
    if _file:
        _file.close()
    _language, _file = language, None


def say(key: str, *args: object) -> str:
    """The text for `key`, with `args` in place of its `{}`.

    An unknown key is reported and stands for itself: a missing word must not end a fight.
    """
    text = _look_up(key.encode())
    if text is None:
        print("ui: no text", key)
        return key
    return text.decode().format(*args)


def knows(key: str) -> bool:
    return _look_up(key.encode()) is not None


def duration(seconds: int) -> str:
    if seconds < 60:
        return say("time.seconds", seconds)
    minutes = (seconds + 59) // 60
    return say("time.minutes", minutes) if minutes < 100 else say("time.hours", minutes // 60)


def bucket_of(key: bytes) -> int:
    checksum: int = crc32(key)
    return checksum % BUCKETS


def _look_up(key: bytes) -> bytes | None:
    global _file
    _file = _file or open(_FOLDER + _language + ".bin", "rb")
    _file.seek(4 * bucket_of(key))
    start, end = struct.unpack("<II", _file.read(8))
    _file.seek(start)
    bucket: bytes = _file.read(end - start) + ENTRY
    found = bucket.find(ENTRY + key + TEXT)
    if found < 0:
        return None
    start = found + len(key) + 2
    return bucket[start : bucket.find(ENTRY, start)]

"""The one shape of every stored file: a header with a version, then checksummed entries.

An entry is its length, its CRC-32, and CBOR whose commonest words are cut to two bytes, which saves
over a third of a journal. Such a body begins with the escape byte, as no CBOR does. After that, the
escape and 0 stand for the escape itself, and the escape and n for the n-th word.
"""

from __future__ import annotations

from binascii import crc32

from touche import overlays
from touche.codec.cbor import Malformed, decode_at, encode
from touche.rules.rulebook import OWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

VERSION = 2
HEADER = b"TCH" + bytes((VERSION,))
OWN_RULES_VERSION = 3  # of the file `rules` alone, in a game with its own: older firmware halts
PREFIX_BYTES = 6

FOLDER = "/data"
IDENTITY, RULES, JOURNAL = "/identity", "/rules", "/journal"
SELF_TEST_REPORT = "/selftest"
CRASH_LOG = "/crashes"  # the last few tracebacks, as text

_USUAL_BYTES = 2048  # a longer entry is first checked against the size of its file
ESCAPE = b"\xff"
# Add words only at the end. They are one string, as a list of them would take kilobytes.
# CBOR's own bytes, such as `e` before a text of five letters. Each begins above the highest n.
WORDS = (
    b"ebegun\xf4fdigest ebegun\xf5fdigest cdue\xf4efirst\x1a\x00 fforced eheard dkept dlast\x1a\x00"
    b" dpeer dsaid dside fstakes fstatusgplayingfsystem fstatusgsettledfsystem fsystem ealias"
    b" eclock vfight efight emoves\x83 hprevious estart\xa3fmarker erules dseedP iabilities"
    b" hstrength icondition\xa4hinjuries ftimers dused fvalues ddead\xf4estate estate"
    b" klast_result\x1a\x00 eabout\xa6 gearlier\x1a\x00 fresult gchanges ewound fending ffought"
    b" emarks fwinner etouch ftactic lwake_minutes lstun_minutes fallies farmour ebonus eevent "
)


class Damaged(Exception):
    """Stored data is missing or fails its check."""


class TooNew(Exception):
    """A later firmware wrote this file; guessing at it could lose data."""


def pack_entry(value: object) -> bytes:
    body = bytearray(encode(value))
    _shorten(body)
    return _prefix_of(body) + body


def _prefix_of(body: bytes | bytearray) -> bytes:
    return len(body).to_bytes(2, "big") + crc32(body).to_bytes(4, "big")


def value_of(body: bytes) -> Any:
    """What an entry's body holds. Raises `Malformed`."""
    return decode_at(cbor_of(body), 0)[0]


def cbor_of(body: bytes) -> bytes | bytearray:
    if body[:1] != ESCAPE:
        return body
    cbor = bytearray(memoryview(body)[1:])
    _swap_words(cbor, False)
    _replace(cbor, ESCAPE + b"\0", ESCAPE)
    return cbor


def _shorten(cbor: bytearray) -> None:
    _replace(cbor, ESCAPE, ESCAPE + b"\0")
    _swap_words(cbor, True)
    cbor[:0] = ESCAPE


def _swap_words(data: bytearray, to_signs: bool) -> None:
    sign, start = bytearray(ESCAPE + b"\0"), 0
    while (end := WORDS.find(b" ", start)) >= 0:  # a list of them all would take kilobytes
        word, start = WORDS[start:end], end + 1
        sign[1] += 1
        if (word if to_signs else sign) in data:
            _replace(data, word if to_signs else sign, sign if to_signs else word)


def _replace(data: bytearray, old: bytes | bytearray, new: bytes | bytearray) -> None:
    """In place: a heap in use has few gaps for copies of a whole entry."""
    at = data.find(old)
    while at >= 0:
        data[at : at + len(old)] = new
        at = data.find(old, at + len(new))


def check_header(file: BinaryIO, newest: int = VERSION) -> int:
    """Returns the file's format: this firmware reads every earlier one."""
    header = file.read(len(HEADER))
    if len(header) != len(HEADER) or header[:-1] != HEADER[:-1] or not header[-1]:
        raise Damaged("no header")
    if header[-1] > newest:
        raise TooNew("format %d" % header[-1])
    return header[-1]


def read_packed(file: BinaryIO) -> bytes:
    """The next entry as it is stored; nothing at the end of the file. Raises `Damaged`."""
    body = _read_body(file)
    return body and _prefix_of(body) + body


def _read_body(file: BinaryIO) -> bytes:
    prefix = file.read(PREFIX_BYTES)
    if not prefix:
        return b""
    size = int.from_bytes(prefix[:2], "big")
    if size > _USUAL_BYTES:  # a damaged length may ask for more than the heap has
        here = file.seek(0, 1)
        size = min(size, file.seek(0, 2) - here)
        file.seek(here)
    body = file.read(size)
    if not body or prefix != _prefix_of(body):
        raise Damaged("an entry fails its check")
    return body


def read_entry(file: BinaryIO) -> Any:
    """The next entry's value, or None at the end of the file. Raises `Damaged`."""
    body = _read_body(file)
    try:
        return overlays.retried(lambda: value_of(body)) if body else None
    except Malformed:
        raise Damaged("an entry that is no CBOR")


def read_document(path: str) -> Any:
    """A file of one entry. Raises `OSError` if there is none."""
    with open(path, "rb") as file:
        return document_in(file, path)


def document_in(file: BinaryIO, path: str) -> Any:
    version = check_header(file, OWN_RULES_VERSION if path.endswith(RULES) else VERSION)
    value = read_entry(file)
    for book in value if value and version == OWN_RULES_VERSION else ():
        if OWN in book:
            book[OWN] = [_read_body(file) for _ in range(book[OWN])]
            if not all(book[OWN]):
                raise Damaged("a game's own rules are cut short")
    if value is None:
        raise Damaged("an empty file")
    return value


def document_pieces(value: Any) -> list[bytes]:
    """A game's own rules follow the list of rulebooks, raw, and the list only counts their parts.

    Within it they would be copied several times, and the heap has few gaps of kilobytes.
    """
    parts = [part for book in value for part in book.get(OWN, ())] if type(value) is list else []
    if not parts:
        return [HEADER + pack_entry(value)]
    books = [book | {OWN: len(book[OWN])} if OWN in book else book for book in value]
    pieces = [HEADER[:-1] + bytes((OWN_RULES_VERSION,)) + pack_entry(books)]
    return pieces + [piece for part in parts for piece in (_prefix_of(part), part)]


def write_document(path: str, value: object) -> None:
    """Raises `OSError`."""
    pieces = overlays.retried(lambda: document_pieces(value))
    with open(path, "wb") as file:
        for piece in pieces:
            file.write(piece)

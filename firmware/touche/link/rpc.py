"""An official's requests and their replies: longer than a message, and tagged beyond the session.

Any player could learn the game key, and so the session's. A request's tag needs the official's own
key for that badge, and binds it to this session; a reply's binds it to its request too.
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, decode_at, encode, shaped
from touche.link.crypto import KEY_BYTES, hmac, same
from touche.link.messages import Fragment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from touche.link.session import Session

MOST_REQUEST_BYTES = 8000
_FRAGMENT_BYTES = 440  # such a message is two packets; sealing costs more by the frame than by size
_LONGEST_HEAD = 5
_BYTES = 0x40  # CBOR's type, in the head of a value

# Requests that any badge may make. They are tagged with the game key.
PLAYER, RELAYED = "player", ("bulletin", "tags")


class Request:
    def __init__(self, role: str, official: int, name: str, argument: Any) -> None:
        self.role = role
        self.official = official
        self.name = name
        self.argument = argument

    def pack(self) -> bytes:
        return encode((self.role, self.official, self.name, self.argument))

    @staticmethod
    def parse(content: object) -> Request:
        """Raises `Malformed`."""
        return Request(*shaped(content, str, int, str, object))


class Envelope:
    """A request's or a reply's bytes, and their tag. On the air it follows its length.

    Both ends keep it in parts for as long as they can: a badge's heap has few large gaps.
    """

    def __init__(self, parts: list[bytes], tag: bytes) -> None:
        self.parts = parts
        self.tag = tag

    @staticmethod
    def tagged(
        parts: list[bytes], key: bytes, session: Session, request_tag: bytes = b""
    ) -> Envelope:
        """The tag is `derive(key, "letter", tag_key, request_tag, body)`."""
        start = encode(("letter", session.tag_key, request_tag, b""))[:-1] + head_of(parts)
        return Envelope(parts, hmac(key, start, parts)[:KEY_BYTES])

    @staticmethod
    def parse(received: list[bytes], most_bytes: int = MOST_REQUEST_BYTES) -> Envelope | None:
        """None while fragments are missing. Raises `Malformed`."""
        size, held = int.from_bytes(b"".join(_cut(received, 0, 2)), "big"), sum(map(len, received))
        if size > most_bytes or held > 2 + size:
            raise Malformed("too long a request, or two at once")
        if held < 2 + size:
            return None
        if b"".join(_cut(received, 2, 3)) != list_head(2):
            raise Malformed("no body and tag")
        body, end = _bytes_at(received, 3)
        return Envelope(body, b"".join(_bytes_at(received, end)[0]))

    def content(self) -> Any:
        """Raises `Malformed`."""
        return decode_at(b"".join(self.parts), 0)[0]

    def journal_reply(self) -> list[Any]:
        """As `content`, but the commits stay in parts. Raises `Malformed`."""
        start = b"".join(_cut(self.parts, 0, 2 + _LONGEST_HEAD))
        if start[:2] != list_head(1) + list_head(3):
            return []
        offset, at = decode_at(start, 2)
        commits, at = _bytes_at(self.parts, at)
        following, _ = decode_at(b"".join(_cut(self.parts, at, at + _LONGEST_HEAD)), 0)
        return [shaped([offset, commits, following], int, list, int)]

    def is_genuine(self, key: bytes, session: Session, request_tag: bytes = b"") -> bool:
        return same(self.tag, Envelope.tagged(self.parts, key, session, request_tag).tag)

    def fragments(self) -> Iterator[Fragment]:
        parts = [list_head(2) + head_of(self.parts)] + self.parts + [encode(self.tag)]
        data = sum(map(len, parts)).to_bytes(2, "big")
        for part in parts:
            at = _FRAGMENT_BYTES - len(data)
            data += part[:at]
            while at < len(part):
                yield Fragment(data)
                data, at = part[at : at + _FRAGMENT_BYTES], at + _FRAGMENT_BYTES
        yield Fragment(data)


def head_of(parts: list[bytes]) -> bytes:
    """What CBOR puts before these, as one string of bytes."""
    size = encode(sum(map(len, parts)))
    return bytes((_BYTES | size[0],)) + size[1:]


def list_head(items: int) -> bytes:
    """What CBOR puts before so many items."""
    return encode([None] * items)[:-items]


def _cut(parts: list[bytes], start: int, end: int) -> list[bytes]:
    """A slice of them all, still in parts."""
    found = []
    for part in parts:
        if start < len(part) and end > max(0, start):
            found.append(part if start <= 0 and end >= len(part) else part[max(0, start) : end])
        start, end = start - len(part), end - len(part)
    return found


def _bytes_at(parts: list[bytes], at: int) -> tuple[list[bytes], int]:
    """The string of bytes that is encoded there, and where it ends. Raises `Malformed`."""
    head = b"".join(_cut(parts, at, at + _LONGEST_HEAD))
    if not head or head[0] & 0xE0 != _BYTES:
        raise Malformed("no bytes")
    size, start = decode_at(bytes((head[0] ^ _BYTES,)) + head[1:], 0)
    end = at + start + size
    if end > sum(map(len, parts)):
        raise Malformed("longer than its bytes")
    return _cut(parts, at + start, end), end


class Attendance:
    """The answer to `attend`: what a challenger's badge tells its witness of the present fight."""

    def __init__(
        self, fight_id: bytes, system: str, peer: int, alias: str, question: list[Any] | None
    ) -> None:
        self.fight_id = fight_id
        self.system = system
        self.peer = peer  # the other fighter
        self.alias = alias
        self.question = question  # for the witness: its topic, and its options

    def pack(self) -> list[Any]:
        return [self.fight_id, self.system, self.peer, self.alias, self.question]

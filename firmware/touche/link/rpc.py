"""An official's requests and their replies: longer than a message, and tagged beyond the session.

Any player could learn the game key, and so the session's. A request's tag needs the official's own
key for that badge, and binds it to this session; a reply's binds it to its request too.
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, decode_at, encode, shaped
from touche.link.crypto import derive, same
from touche.link.messages import Fragment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.link.session import Session

MOST_REQUEST_BYTES = 8000
_FRAGMENT_BYTES = 216  # such a message is one packet


class Request:
    def __init__(self, role: str, official: int, name: str, argument: Any) -> None:
        self.role = role
        self.official = official
        self.name = name
        self.argument = argument

    def pack(self) -> bytes:
        return encode((self.role, self.official, self.name, self.argument))

    @staticmethod
    def parse(body: bytes) -> Request:
        """Raises `Malformed`."""
        return Request(*shaped(decode_at(body, 0)[0], str, int, str, object))


class Envelope:
    """A request's or a reply's bytes, and their tag. On the air it follows its length."""

    def __init__(self, body: bytes, tag: bytes) -> None:
        self.body = body
        self.tag = tag

    @staticmethod
    def tagged(body: bytes, key: bytes, session: Session, request_tag: bytes = b"") -> Envelope:
        return Envelope(body, derive(key, "letter", session.tag_key, request_tag, body))

    @staticmethod
    def parse(received: bytes, most_bytes: int = MOST_REQUEST_BYTES) -> Envelope | None:
        """None while fragments are missing. Raises `Malformed`."""
        size = int.from_bytes(received[:2], "big")
        if size > most_bytes or len(received) > 2 + size:
            raise Malformed("too long a request, or two at once")
        if len(received) < 2 + size:
            return None
        return Envelope(*shaped(decode_at(received, 2)[0], bytes, bytes))

    def is_genuine(self, key: bytes, session: Session, request_tag: bytes = b"") -> bool:
        return same(self.tag, Envelope.tagged(self.body, key, session, request_tag).tag)

    def fragments(self) -> list[Fragment]:
        data = encode((self.body, self.tag))
        data = len(data).to_bytes(2, "big") + data
        starts = range(0, len(data), _FRAGMENT_BYTES)
        return [Fragment(data[at : at + _FRAGMENT_BYTES]) for at in starts]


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

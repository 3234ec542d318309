"""One connection's byte stream, turned into private, ordered messages.

Each end first sends a hello in the clear: its range of versions and a fresh nonce. Both hellos
and the game key give the session's keys. Every later frame is padded, encrypted (AES-128-CBC) and
then tagged (HMAC-SHA-256) under its direction and its number in the stream. So a frame that is
replayed, reflected, forged, lost or from another game fails its tag, and that ends the session:
recovery is always a new connection, never a retry within this one.
"""

from __future__ import annotations

from cryptolib import aes

from touche import overlays
from touche.codec.cbor import Malformed, decode_at, encode
from touche.link.crypto import derive, hmac, same

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OLDEST_VERSION = 1
NEWEST_VERSION = 1
NONCE_BYTES = 8
PADDING_BYTES = 224  # with its length and tag, such a frame is one packet at the usual MTU
MOST_MESSAGE_BYTES = 5 * PADDING_BYTES

_MAGIC = b"T"
_TAG_BYTES = 8
_AES_BLOCK = 16
_ECB, _CBC = 1, 2


class Session:
    def __init__(self, game_key: bytes, nonce: bytes, is_central: bool) -> None:
        self.is_central = is_central  # this end made the connection
        self.version = 0  # agreed once the other end's hello has arrived
        self.foreign = False  # its hello showed that there is none
        self.outgoing = b""  # what the radio has yet to take
        self._game_key = game_key
        self._hello = _MAGIC + bytes((OLDEST_VERSION, NEWEST_VERSION)) + nonce
        self._incoming = b""
        self._cipher_key = self.tag_key = b""
        self._sent = self._received = 0
        self._write(self._hello)

    def send(self, message: object, padded_to: int = 0) -> None:
        overlays.retried(lambda: self._write(self._sealed(message, padded_to)))
        self._sent += 1

    def _sealed(self, message: object, padded_to: int) -> bytes:
        plain = encode(message)
        size = max(len(plain), padded_to)
        plain += bytes(size + -size % PADDING_BYTES - len(plain))
        label = _label(self.is_central, self._sent)
        sealed = self._cipher(label).encrypt(plain)
        return sealed + hmac(self.tag_key, label + sealed)[:_TAG_BYTES]

    def receive(self, data: bytes) -> list[Any]:
        """The messages that these bytes complete. After `Malformed` the session is useless."""
        self._incoming += data
        messages = []
        while len(self._incoming) >= 2:
            end = 2 + (self._incoming[0] << 8 | self._incoming[1])
            if end > 2 + MOST_MESSAGE_BYTES + _TAG_BYTES:
                raise Malformed("an oversize frame")
            if len(self._incoming) < end:
                break
            frame, self._incoming = self._incoming[2:end], self._incoming[end:]
            if self.version:
                messages.append(self._opened(frame))
            else:
                self._agree(frame)
        return messages

    def taken(self, count: int) -> None:
        """The radio has taken so many bytes of `outgoing`."""
        self.outgoing = self.outgoing[count:]

    def _write(self, frame: bytes) -> None:
        self.outgoing += len(frame).to_bytes(2, "big") + frame

    def _agree(self, hello: bytes) -> None:
        if len(hello) < len(self._hello) or hello[:1] != _MAGIC:
            raise Malformed("no hello")
        version = min(NEWEST_VERSION, hello[2])
        if version < max(OLDEST_VERSION, hello[1]):
            self.foreign = True
            raise Malformed("no version in common")
        hellos = (self._hello, hello) if self.is_central else (hello, self._hello)
        self._cipher_key = derive(self._game_key, "cipher", hellos)
        self.tag_key = derive(self._game_key, "tag", hellos)
        self.version = version

    def _opened(self, frame: bytes) -> Any:
        sealed, tag = frame[:-_TAG_BYTES], frame[-_TAG_BYTES:]
        label = _label(not self.is_central, self._received)
        expected = hmac(self.tag_key, label + sealed)[:_TAG_BYTES]
        if not same(tag, expected) or len(sealed) % _AES_BLOCK:
            raise Malformed("a frame that fails its tag")
        self._received += 1
        return decode_at(self._cipher(label).decrypt(sealed), 0)[0]

    def _cipher(self, label: bytes) -> aes:
        # The encrypted label is an unpredictable IV (NIST SP 800-38A, appendix C).
        return aes(self._cipher_key, _CBC, aes(self._cipher_key, _ECB).encrypt(label))


def _label(from_central: bool, number: int) -> bytes:
    return bytes((from_central,)) + number.to_bytes(_AES_BLOCK - 1, "big")

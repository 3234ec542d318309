"""HMAC-SHA-256 (RFC 2104), which MicroPython lacks, and the keys and tags that rest on it.

    root (the masters' laptop only)
      game key                      every badge: adverts and sessions
      badge key (n)                 badge n only
        official's key (role, m)    official m, for badge n only; badge n derives it
      revocation token (m)          the laptop only, until official m is revoked

An official is a master or an organiser. Its badge holds one key for each badge and never a badge
key, so whatever is read out of one badge gives no power over another in any other role.
"""

from __future__ import annotations

from hashlib import sha256

from touche.codec.cbor import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, NotRequired, TypedDict

    class Keys(TypedDict):
        """A badge's own."""

        game: bytes
        badge: bytes
        locks: NotRequired[bytes]  # one for each official's revocation; they stay in flash


KEY_BYTES = 16
MOST_OFFICIALS = 64
_BLOCK = 64
_LOCK_BYTES = 8


def hmac(key: bytes, message: bytes, rest: Sequence[bytes] = ()) -> bytes:
    """A long message may go on in the parts of `rest`."""
    if len(key) > _BLOCK:
        key = sha256(key).digest()
    inner = sha256(_masked(key, b"\x36"))
    inner.update(message)
    for part in rest:
        inner.update(part)
    outer = sha256(_masked(key, b"\x5c"))
    outer.update(inner.digest())
    return outer.digest()


def _masked(key: bytes, pad: bytes) -> bytes:
    """As one long number, so that the loop over its bytes runs in C."""
    masked = int.from_bytes(key, "big") ^ int.from_bytes(pad * len(key), "big")
    return masked.to_bytes(len(key), "big") + pad * (_BLOCK - len(key))


def derive(key: bytes, purpose: str, *details: Any) -> bytes:
    """A key or tag for one purpose. The canonical encoding keeps any two inputs apart."""
    return hmac(key, encode((purpose,) + details))[:KEY_BYTES]


def digest(*values: Any) -> bytes:
    return sha256(encode(values)).digest()[:KEY_BYTES]


def same(tag: bytes, expected: bytes) -> bool:
    """Compares without stopping at the first difference."""
    difference = len(tag) ^ len(expected)
    for mine, theirs in zip(tag, expected):
        difference |= mine ^ theirs
    return not difference


def official_key(badge_key: bytes, role: str, official: int) -> bytes:
    return derive(badge_key, "official", role, official)


def sign(key: bytes, subject: Any) -> bytes:
    """An official's tag on `subject`, for the one badge that `key` belongs to."""
    return derive(key, "signed", subject)


def revocation_lock(official: int, token: bytes) -> bytes:
    """What every badge holds, so that anyone can pass a revocation on and nobody can invent one."""
    return digest("revoked", official, token)[:_LOCK_BYTES]


def is_signed(keys: Keys, role: str, official: int, subject: Any, tag: bytes) -> bool:
    return same(tag, sign(official_key(keys["badge"], role, official), subject))


def revokes(keys: Keys, official: int, token: bytes) -> bool:
    if not 0 <= official < MOST_OFFICIALS:
        return False
    lock = keys["locks"][official * _LOCK_BYTES : (official + 1) * _LOCK_BYTES]
    return same(lock, revocation_lock(official, token))

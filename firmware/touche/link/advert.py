"""What a badge tells everyone near: its number, alias and marker, and nothing of its sheet."""

from __future__ import annotations

from touche.codec.alphabet import ALIAS_LETTERS, from_codes, to_codes
from touche.link.crypto import derive, same
from touche.rules.character import MARKERS
from touche.rules.phases import PHASES
from touche.rules.requests import A, B

_FLAGS = b"\x02\x01\x06"
# Manufacturer data of the company id set aside for tests, then our own format number.
_HEADER = b"\xff\xff\xff\x01"
_BODY = len(_FLAGS) + 1 + len(_HEADER)
_TAG_BYTES = 3
_ALIAS = _BODY + _TAG_BYTES + 4
_PHASES = ("",) + PHASES


class Advert:
    """`handle` spares a central the discovery of our one characteristic.

    `joinable` lists the sides of the badge's present fight that a bystander may join.
    `phase` is empty if the badge would take no bulletin: it is in a fight, or its firmware is old.
    """

    def __init__(
        self, number: int, alias: str, marker: str, handle: int, joinable: str, phase: str = ""
    ) -> None:
        self.number = number
        self.alias = alias
        self.marker = marker
        self.handle = handle
        self.joinable = joinable
        self.phase = phase

    def pack(self, game_key: bytes) -> bytes:
        bits = MARKERS.index(self.marker) | (A in self.joinable) << 2 | (B in self.joinable) << 3
        bits |= _PHASES.index(self.phase) << 4
        body = self.number.to_bytes(2, "big") + bytes((self.handle, bits))
        body += to_codes(self.alias[:ALIAS_LETTERS])
        data = _HEADER + derive(game_key, "advert", body)[:_TAG_BYTES] + body
        return _FLAGS + bytes((len(data),)) + data


def looks_like_badge(payload: bytes | memoryview) -> bool:
    """Cheap enough for the interrupt handler, which hears every phone in the hall."""
    return len(payload) >= _ALIAS and bytes(payload[_BODY - len(_HEADER) : _BODY]) == _HEADER


def claimed_number(payload: bytes) -> int:
    return payload[_ALIAS - 4] << 8 | payload[_ALIAS - 3]


def claimed_phase(payload: bytes) -> str:
    index = payload[_ALIAS - 1] >> 4 & 7
    return _PHASES[index] if index < len(_PHASES) else ""


def unpack(payload: bytes, game_key: bytes) -> Advert | None:
    """None for anything but an advert of this game."""
    if not looks_like_badge(payload):
        return None
    tag, body = payload[_BODY : _BODY + _TAG_BYTES], payload[_BODY + _TAG_BYTES :]
    bits = body[3]
    if not same(tag, derive(game_key, "advert", body)[:_TAG_BYTES]) or bits & 3 >= len(MARKERS):
        return None
    joinable = (A if bits & 4 else "") + (B if bits & 8 else "")
    alias = from_codes(payload[_ALIAS:])
    return Advert(
        claimed_number(payload), alias, MARKERS[bits & 3], body[2], joinable, claimed_phase(payload)
    )

"""The numbers that a contest or an effect reads, each in its slot, and the terms that it opens on.

A side is a list of numbers. It travels from `STATE` on, two bytes to a number, so that its length
tells nothing.
"""

from __future__ import annotations

import struct

from touche.codec.cbor import decode_at, encode
from touche.rules.fields import CUSTOM, DERIVED
from touche.rules.own.book import ALL_ITEMS, ATTRIBUTE, ITEM, MOST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any, Protocol

    from touche.rules.fields import Field

    class Numbered(Protocol):
        def number(self, kind: str, name: str) -> int: ...


# What the fight sets, and what every side has. A layout's `keys` follow.
ATTACKER, MOVE, EDGE, POWER, WINS, LEAD, ROLL, ROUND = 0, 1, 2, 3, 4, 5, 6, 7
STATE, HITS, MOST_HITS, PROTECTION, RESTRAINTS, FIRST_KEY = 8, 9, 10, 11, 12, 13
NAMES = "attacker move edge power wins lead roll round state hits most_hits protection restraints"

# The bits of `traits`.
FORCED, FLEEING, ON_HELPLESS, GROUP, NEEDS_FOE = 1, 2, 4, 8, 16
MOST_ON_A_SIDE = 3  # of a `GROUP`, besides the fighter
_MOST_NAMED = 3  # items among the stakes, which every commit of a fight repeats


class Layout:
    def __init__(self, packed: bytes) -> None:
        """Only what comes before the alert is decoded; the rest is in `body`."""
        keys, self._risked, self.traits, self.alert, self.needs, self.body = decode_at(packed, 0)[0]
        self._keys = keys  # one string, as a list of them would take kilobytes
        self._format = ">%dh" % (FIRST_KEY - STATE + keys.count("\n"))
        self.size = struct.calcsize(self._format)

    def name(self, slot: int) -> str:
        if slot < FIRST_KEY:
            return NAMES.split(" ", slot + 1)[slot]
        return str(self._keys.split("\n", slot - FIRST_KEY + 1)[slot - FIRST_KEY][1:])

    def _each_key(self) -> Iterator[str]:
        start = 0
        while (end := self._keys.find("\n", start)) > 0:
            yield self._keys[start:end]
            start = end + 1

    def slots(self, kind: str) -> list[int]:
        return [slot for slot, key in enumerate(self._each_key(), FIRST_KEY) if key[0] == kind]

    def field(self) -> Field:
        """A fighter's `numbers`."""
        return DERIVED, None, ((CUSTOM, None, (self.fits, "this contest's numbers")), self.pack)

    def fits(self, packed: object) -> bool:
        return isinstance(packed, bytes) and len(packed) == self.size

    def pack(self, character: Numbered) -> bytes:
        numbers = [character.number(ATTRIBUTE, name) for name in NAMES.split()[STATE:]]
        numbers += [character.number(key[0], key[1:]) for key in self._each_key()]
        return struct.pack(self._format, *[max(-MOST, min(each, MOST)) for each in numbers])

    def unpack(self, packed: bytes) -> list[int]:
        return [0] * STATE + list(struct.unpack(self._format, packed))

    def named(self, fighter: Mapping[str, Any]) -> dict[str, int]:
        numbers = self.unpack(fighter["numbers"])
        return {self.name(slot): numbers[slot] for slot in range(STATE, len(numbers))}

    def stakes(self, fighter: Mapping[str, Any]) -> list[str]:
        """The items that the fighter may lose, and the counters that may fall."""
        numbers = self.unpack(fighter["numbers"])
        risked, items = [slot for slot in self._risked if numbers[slot]], self.slots(ITEM)
        if len([slot for slot in risked if slot in items]) <= _MOST_NAMED:
            return [self.name(slot) for slot in risked]
        return [self.name(slot) for slot in risked if slot not in items] + [ALL_ITEMS]


def of_items(names: list[str]) -> bytes:
    """The packed layout of these items and no more."""
    return encode(["".join([ITEM + name + "\n" for name in names]), b"", 0, "", b"", b""])

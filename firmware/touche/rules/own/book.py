"""A game's own rules as a rulebook holds them: packed, and decoded one entry at a time.

They are three byte strings. The first lists the keys between line breaks, each a kind's letter
and a name. The second has each entry's offset in the third, in two bytes. An entry is a CBOR list
of its kind's `FIELDS`, less any at the end that have their defaults.
"""

from __future__ import annotations

from touche.codec.cbor import decode_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Values

ATTRIBUTE, COUNTER, ITEM, CONDITION, CONTEST, STATE, GAME = "a", "n", "i", "c", "f", "s", "g"
ABILITY = "b"  # has no entries, but a formula may ask whether one is held

DEAD = 1  # as what a state `becomes`
MOST = 9999  # of any number on a sheet, either way from 0
ALL_ITEMS = "any"  # as a stake; no item can have this name
FIGHT, DAY, NEVER = "fight", "day", "never"  # when a counter is refilled

FIELDS: dict[str, tuple[tuple[str, Any], ...]] = {
    ATTRIBUTE: (("default", 0), ("max", MOST), ("min", 0)),
    COUNTER: (("default", 0), ("refill", NEVER)),
    ITEM: (("adds", {}), ("use", None)),  # an effect is a packed `Layout`
    CONDITION: (
        ("adds", {}),
        ("helpless", False),
        ("minutes", 0),
        ("prompt", ""),
        ("ends", None),
        ("self_inflicted", False),
    ),
    CONTEST: (("pack", b""), ("menu", True)),
    STATE: (
        ("name", ""),  # none on the usual ladder, whose words the badge has
        ("prompt", ""),
        ("helpless", False),
        ("minutes", 0),
        ("becomes", 0),
        ("timer", ""),
    ),
    GAME: (
        ("lowest", 0),
        ("hits", False),
        ("respawn_minutes", 0),
        ("quick", ""),
        ("self_inflicted", False),
        ("handing_over", True),
        ("searching", True),
    ),
}


class OwnRules:
    def __init__(self, packed: Sequence[bytes]) -> None:
        self.packed = packed

    def names(self, kind: str) -> list[str]:
        """In the game file's order."""
        return [key[1:] for key in self.packed[0].decode().split("\n") if key[:1] == kind]

    def get(self, kind: str, name: str) -> Any:
        """The entry's fields by name, or None."""
        keys, offsets, entries = self.packed
        found = keys.find(("\n" + kind + name + "\n").encode())
        if found < 0:
            return None
        at = 2 * keys.count(b"\n", 0, found)
        given, _ = decode_at(entries, offsets[at] << 8 | offsets[at + 1])
        entry = dict(FIELDS[kind])
        for (field, _), value in zip(FIELDS[kind], given):
            entry[field] = value
        return entry

    def game(self) -> Values:
        return self.get(GAME, "")

    def state(self, number: int) -> Values:
        return self.get(STATE, str(-number))

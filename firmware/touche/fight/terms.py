"""A fight's opening terms, which are each side's first move.

a: [system, revision, rulebook's edition, preset, b's number, official or None, party]
b: party, which is [badge number, alias, marker, sheet]
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, shaped
from touche.codec.letters import ALIAS_LETTERS
from touche.rules.character import MARKERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Offer:
    def __init__(self, move: Any) -> None:
        """Raises `Malformed`."""
        items = shaped(move, str, int, list, str, int, object, list)
        self.system, self.revision, self.edition, self.preset, self.target = items[:5]
        self.official = None if items[5] is None else shaped(items[5], str, int)
        self.party = party_of(items[6])


def party_of(move: Any) -> list[Any]:
    party = shaped(move, int, str, str, dict)
    if len(party[1]) > ALIAS_LETTERS or party[2] not in MARKERS:
        raise Malformed("too long an alias, or an unknown marker")
    return party

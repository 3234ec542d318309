"""An order, and the tag that makes it good for one badge only."""

from __future__ import annotations

from touche.codec.cbor import decode_at, encode, shaped
from touche.link.crypto import MOST_OFFICIALS, derive, is_signed, sign
from touche.rules import systems
from touche.rules.character import STRONGEST
from touche.rules.requests import MASTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias, TypedDict

    from touche.link.crypto import Keys
    from touche.rules.character import Change
    from touche.store.records import Entry, Rulebook

    SealedOrder: TypeAlias = list[bytes]  # its bytes, and their tag

    class Ruling(TypedDict):
        """The argument of a `ruling`. The same one goes to both sides."""

        fight: bytes
        rank: list[int]  # [clock, official]: the highest stands
        system: str
        a: int  # the badges' numbers
        b: int
        winner: str | None
        changes: dict[str, list[Change]] | None  # by side; None voids the fight


CONSOLE = "console"
CONSOLE_NUMBER = MOST_OFFICIALS
BROADCASTS = ("rules", "phase", "day")  # orders for everyone; their argument is [rank, value]
PAPER = "paper"  # the system of a fight that was fought without badges
# A text for the player follows this in an order's `name`, where every release passes it on and
# shows it. No name has two spaces in a row.
TEXT_MARK = ":  "

# What a badge answers to an order that it does not refuse.
DONE, KNOWN = "done", "known"


class Order:
    def __init__(
        self,
        journal_id: int,
        role: str,
        official: int,
        number: int,
        clock: int,
        name: str,
        kind: str,
        argument: Any,
    ) -> None:
        self.journal_id = journal_id  # of the badge that it is for
        self.role = role
        self.official = official
        self.number = number  # each official's only grow
        self.clock = clock
        self.name = name  # whose order it is, for the player
        self.kind = kind
        self.argument = argument
        self.countersign = b""  # a laptop's, which only another laptop can check

    def pack(self) -> list[Any]:
        whose = [self.journal_id, self.role, self.official, self.number]
        return whose + [self.clock, self.name, self.kind, self.argument]

    def seal(self, key: bytes) -> SealedOrder:
        """`key` is the official's for the badge that is to obey."""
        body = encode(self.pack()) + self.countersign
        return [body, sign(key, ("order", body))]

    @staticmethod
    def inside(sealed: object) -> Order:
        """Whoever sealed it. Raises `Malformed`."""
        body, _ = shaped(sealed, bytes, bytes)
        items, end = decode_at(body, 0)
        order = Order(*shaped(items, int, str, int, int, int, str, str, object))
        order.countersign = body[end:]
        return order

    @staticmethod
    def unseal(keys: Keys, sealed: SealedOrder) -> Order | None:
        """None if no master sealed it for this badge. Raises `Malformed`."""
        order, (body, tag) = Order.inside(sealed), sealed
        genuine = is_signed(keys, order.role, order.official, ("order", body), tag)
        return order if genuine and order.role in (MASTER, CONSOLE) else None

    @staticmethod
    def obeyed_in(entry: Entry) -> Order | None:
        return Order(*entry["order"]) if "order" in entry and "refused" not in entry else None


def ruling_in(entry: Entry) -> Ruling | None:
    order = Order.obeyed_in(entry)
    return order.argument if order and order.kind == "ruling" else None


def wrap_key(old_badge_key: bytes, journal_id: int, key: bytes) -> bytes:
    """Hides a new character's key from the master who carries it. Wrapping again unwraps."""
    pad = derive(old_badge_key, "wrap", journal_id)
    return bytes(mine ^ theirs for mine, theirs in zip(key, pad))


def strongest(book: Rulebook) -> int:
    """The most strength with which every preset of the touch fight can still be fought."""
    name, ceiling = systems.QUICK[0], "max_strength"
    if "own" in book and name not in book["systems"]:
        return STRONGEST  # only contests read it
    _, usual, _ = systems.load(name).settings[ceiling]
    presets = book["systems"].get(name) or {"": {}}
    return int(min(each.get(ceiling, usual) for each in presets.values()))

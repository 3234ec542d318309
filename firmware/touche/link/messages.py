"""The messages inside a session, and a fight's opening terms. docs/protocol.md explains them.

On the air a message is a list: its kind, and then its `items`, which have exactly its `TYPES`.
"""

from __future__ import annotations

from touche.codec.alphabet import ALIAS_LETTERS
from touche.codec.cbor import Malformed, shaped
from touche.rules.character import MARKERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from touche.rules.requests import Values

    Edition: TypeAlias = list[Any]  # a rulebook's version, and a digest of it
    Revocation: TypeAlias = list[Any]  # an official's number, and the token that revokes them
    Official: TypeAlias = list[Any]  # role and number

FIGHT_ID_BYTES = 8
NO_FIGHT = bytes(FIGHT_ID_BYTES)  # its `Queued` holds a link open, and its `Refuse` asks to let go
UNKNOWN = -1  # as a `Sync`'s offset: "tell me how much of my log you have"
UNSYNCED = -1  # as a `Greeting`'s clock
CROSSED = "crossed"  # the refusal of an offer that met one going the other way
STOP = "stop"  # the topic of a witness's stop


class Message:
    TYPES: tuple[type, ...] = ()

    def items(self) -> list[Any]:
        return []

    def has_sheet(self) -> bool:
        """Such a message is padded, so that its length tells nothing."""
        return False

    def pack(self) -> list[Any]:
        return [_KINDS.index(type(self))] + self.items()


class Greeting(Message):
    """First in each direction."""

    TYPES = (int, list, int, list, bool)

    def __init__(
        self,
        number: int,
        editions: list[Edition],
        clock: int,
        revocations: list[Revocation],
        in_practice: bool,
    ) -> None:
        self.number = number
        self.editions = editions
        self.clock = clock
        self.revocations = revocations
        self.in_practice = in_practice

    def items(self) -> list[Any]:
        return [self.number, self.editions, self.clock, self.revocations, self.in_practice]


class Ping(Message):
    pass


class AboutFight(Message):
    fight_id: bytes


class Offer(AboutFight):
    TYPES = (bytes, bytes, bool)

    def __init__(self, fight_id: bytes, moves: bytes, forced: bool) -> None:
        self.fight_id = fight_id
        self.moves = moves  # the `Terms`, and the answer to the system's first ask
        self.forced = forced

    def items(self) -> list[Any]:
        return [self.fight_id, self.moves, self.forced]

    def has_sheet(self) -> bool:
        return True


class Queued(AboutFight):
    """The offer waits behind another fight."""

    TYPES = (bytes,)

    def __init__(self, fight_id: bytes) -> None:
        self.fight_id = fight_id

    def items(self) -> list[Any]:
        return [self.fight_id]


class Refuse(AboutFight):
    TYPES = (bytes, str)

    def __init__(self, fight_id: bytes, reason: str) -> None:
        self.fight_id = fight_id
        self.reason = reason

    def items(self) -> list[Any]:
        return [self.fight_id, self.reason]


class Sync(AboutFight):
    """The sender's moves from `offset` on, and how far it has come with the receiver's."""

    TYPES = (bytes, int, int, bytes, bytes, bool)

    def __init__(
        self, fight_id: bytes, kept: int, offset: int, moves: bytes, digest: bytes, present: bool
    ) -> None:
        self.fight_id = fight_id
        self.kept = kept  # how much of the receiver's log the sender has stored
        self.offset = offset
        self.moves = moves
        self.digest = digest  # of the sender's result, once it has one
        self.present = present  # the sender's player is in this fight

    def items(self) -> list[Any]:
        return [self.fight_id, self.kept, self.offset, self.moves, self.digest, self.present]

    def has_sheet(self) -> bool:
        return self.offset == 0 and bool(self.moves)


class Testimony(AboutFight):
    TYPES = (bytes, list)

    def __init__(self, fight_id: bytes, statement: list[Any]) -> None:
        self.fight_id = fight_id
        self.statement = statement  # see `testimony`

    def items(self) -> list[Any]:
        return [self.fight_id, self.statement]


class Fragment(Message):
    """A piece of an official's request, or of its reply; see `rpc`."""

    TYPES = (bytes,)

    def __init__(self, data: bytes) -> None:
        self.data = data

    def items(self) -> list[Any]:
        return [self.data]


_KINDS: tuple[type[Message], ...] = (
    Greeting,
    Ping,
    Offer,
    Queued,
    Refuse,
    Sync,
    Testimony,
    Fragment,
)


def parse(packed: Any) -> Message:
    """Raises `Malformed`."""
    if not isinstance(packed, list) or not packed or type(packed[0]) is not int:
        raise Malformed("not a message")
    if not 0 <= packed[0] < len(_KINDS):
        raise Malformed("an unknown kind of message")
    kind = _KINDS[packed[0]]
    message = kind(*shaped(packed[1:], *kind.TYPES))
    if isinstance(message, AboutFight) and len(message.fight_id) != FIGHT_ID_BYTES:
        raise Malformed("not a fight's id")
    return message


class Party:
    """Who a fighter is. It is `b`'s first move, and the end of `a`'s."""

    def __init__(self, number: int, alias: str, marker: str, sheet: Values) -> None:
        self.number = number
        self.alias = alias
        self.marker = marker
        self.sheet = sheet

    def pack(self) -> list[Any]:
        return [self.number, self.alias, self.marker, self.sheet]

    @staticmethod
    def parse(move: object) -> Party:
        """Raises `Malformed`."""
        party = Party(*shaped(move, int, str, str, dict))
        if len(party.alias) > ALIAS_LETTERS or party.marker not in MARKERS:
            raise Malformed("too long an alias, or an unknown marker")
        return party


class Terms:
    """`a`'s first move."""

    def __init__(
        self,
        system: str,
        revision: int,
        edition: Edition,
        preset: str,
        target: int,
        official: Official | None,
        party: Party,
    ) -> None:
        self.system = system
        self.revision = revision
        self.edition = edition
        self.preset = preset
        self.target = target  # `b`'s number
        self.official = official  # who witnesses
        self.party = party

    def pack(self) -> list[Any]:
        rules = [self.system, self.revision, self.edition, self.preset]
        return rules + [self.target, self.official, self.party.pack()]

    @staticmethod
    def parse(move: object) -> Terms:
        """Raises `Malformed`."""
        system, revision, edition, preset, target, official, party = shaped(
            move, str, int, list, str, int, object, list
        )
        official = None if official is None else shaped(official, str, int)
        return Terms(system, revision, edition, preset, target, official, Party.parse(party))

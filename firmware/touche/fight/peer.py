"""Another badge at the end of one connection: its greeting, and how long we put up with it."""

from __future__ import annotations

from touche.codec.cbor import Malformed
from touche.link.messages import (
    NO_FIGHT,
    UNSYNCED,
    AboutFight,
    Fragment,
    Greeting,
    Ping,
    Queued,
    parse,
)
from touche.link.session import Session
from touche.rules.phases import PRACTICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.link.messages import Edition, Message, Official
    from touche.store.character import CharacterStore
    from touche.store.records import Rulebook

_PING_MS = 1500
_HOLD_MS = 600  # less than either end lingers
_SILENCE_MS = 5000
# The central disconnects first, so that the two ends do not cut off each other's last words.
_CENTRAL_LINGER_MS = 1000
_PERIPHERAL_LINGER_MS = 3000
_MOST_FRAGMENTS = 48
_MOST_BUFFERED_BYTES = 9000  # either way: the longest request


class Peer:
    def __init__(self, store: CharacterStore, nonce: bytes, is_central: bool) -> None:
        """`is_central` if this badge made the connection."""
        self.session = Session(store.identity["keys"]["game"], nonce, is_central)
        self.number = 0  # known once it has greeted us
        self.close_reason: str | None = None  # why the connection should now be closed
        self.is_waiting = False  # its player waits for us, outside our current fight
        self.voided = 0  # fights that it has asked about, and that this badge never heard of
        self.fragments: list[bytes] = []  # of a request or a reply, so far
        self.is_client = False  # this badge is the official, so those are a reply's
        self.official: Official | None = None  # if it is here to witness
        self.bulletin: Any = None  # the `Bulletin` that it is handing over
        self._store = store
        self._editions: list[Edition] = []  # of the rulebooks that it holds
        self._in_practice = False
        self._silent_ms = self._idle_ms = self._unsent_ms = 0

    def rulebook(self) -> Rulebook | None:
        """The newest that both badges hold."""
        # Wounds from practice are cleared, so a badge in practice fights only its like.
        is_alike = self._in_practice == (self._store.phase() == PRACTICE)
        return self._store.rulebook_among(self._editions) if is_alike else None

    def hold(self) -> None:
        """Keeps the connection open, though there is nothing to say yet."""
        if self._unsent_ms > _HOLD_MS and not self.close_reason:
            self.send(Queued(NO_FIGHT))

    def close(self, reason: str) -> None:
        self.close_reason = self.close_reason or reason

    def send(self, message: Message) -> None:
        padding = self._store.identity["opening_bytes"] if message.has_sheet() else 0
        self.session.send(message.pack(), padding)
        self._unsent_ms = 0
        if not isinstance(message, Ping):
            self._idle_ms = 0

    def receive(self, data: bytes) -> list[Greeting | AboutFight]:
        """What these bytes complete, less what is only the link's own. Raises `Malformed`."""
        was_agreed = self.session.version
        messages = [parse(packed) for packed in self.session.receive(data)]
        if self.session.version and not was_agreed:
            self._greet()
        for message in messages:
            if isinstance(message, Greeting) == bool(self.number):
                raise Malformed("a greeting out of turn")
            if isinstance(message, Greeting):
                self._be_greeted(message)
            elif isinstance(message, Fragment):
                self.fragments.append(message.data)
                size = sum(map(len, self.fragments))
                if size > _MOST_BUFFERED_BYTES or len(self.fragments) > _MOST_FRAGMENTS:
                    raise Malformed("too long a request")
            self._silent_ms = 0
            if not isinstance(message, Ping):
                self._idle_ms = 0
        return [each for each in messages if isinstance(each, (Greeting, AboutFight))]

    def tick(self, elapsed_ms: int, patience_ms: int) -> None:
        """`patience_ms` is how long a fight may leave this connection without news."""
        self._silent_ms += elapsed_ms
        self._idle_ms += elapsed_ms
        self._unsent_ms += elapsed_ms
        is_first_to_leave = self.session.is_central and self.number
        linger_ms = _CENTRAL_LINGER_MS if is_first_to_leave else _PERIPHERAL_LINGER_MS
        is_deaf = len(self.session.outgoing) > _MOST_BUFFERED_BYTES
        if is_deaf or self._silent_ms > _SILENCE_MS or self._idle_ms > max(linger_ms, patience_ms):
            self.close("done")
        elif patience_ms and self._unsent_ms > _PING_MS:
            self.send(Ping())

    def _greet(self) -> None:
        store = self._store
        clock = store.now if store.clock_synced else UNSYNCED
        revoked, in_practice = store.state.get("revoked", []), store.phase() == PRACTICE
        self.send(Greeting(store.number, store.editions, clock, revoked, in_practice))

    def _be_greeted(self, greeting: Greeting) -> None:
        store = self._store
        if greeting.number <= 0 or greeting.number == store.number:
            raise Malformed("no other badge's number")
        self.number = greeting.number
        self._editions, self._in_practice = greeting.editions, greeting.in_practice
        if greeting.clock != UNSYNCED:
            store.hear_clock(greeting.clock)
        store.hear_revocations(greeting.revocations)

"""Runs an official's script against another badge: it carries the requests and their answers."""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.link.rpc import Envelope, Request
from touche.master.keyring import Keyring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.fight.arena import Arena
    from touche.fight.peer import Peer
    from touche.rules.requests import Steps

_PATIENCE_MS = 6000  # for the connection, and for each answer
_PAUSE_MS = 1000  # when the script yields None


class RequestClient:
    """Once `turn` is True, it has the script's `result`, or a `failure` that has a text."""

    def __init__(self, arena: Arena, number: int, script: Steps) -> None:
        self.result: Any = None
        self.target = number  # the badge that it needs a link to; 0 once it is over
        self._key = Keyring(arena.store.folder).key_for(number) or b""
        self.failure = None if self._key else "no_key"
        self._arena = arena
        self._script = script
        self._peer: Peer | None = None
        self._name, self._tag = "", b""  # of the request that awaits its answer
        self._waited_ms = 0

    def turn(self, elapsed_ms: int) -> bool:
        self._waited_ms += elapsed_ms
        try:
            self.failure = self.failure or self._step()
            if not self.failure:
                return False
        except StopIteration as end:
            self.result = end.value
        except OSError:
            self.failure = "full"
        except (ValueError, TypeError, LookupError):  # an answer of the wrong shape
            self.failure = "lost"
        self.target = 0
        if self._peer:
            self._peer.close("done")
        return True

    def _step(self) -> str | None:
        """Returns a failure, if there is one."""
        peer = self._arena.peers.get(self.target)
        if self._waited_ms > _PATIENCE_MS or (self._peer and peer is not self._peer):
            return "lost"
        if peer is None or peer.close_reason or not peer.session.is_central:
            return None
        if self._peer is None and peer.is_client:
            peer.close("done")  # a script that was broken off may yet get its answer
        elif self._peer is None:
            self._peer, peer.is_client, peer.is_waiting = peer, True, True
            self._ask(peer, None)
        elif not self._tag:
            if self._waited_ms >= _PAUSE_MS:
                self._ask(peer, None)
        elif envelope := Envelope.parse(peer.fragments):
            peer.fragments = b""
            if not envelope.is_genuine(self._key, peer.session, self._tag):
                return "lost"
            reply = decode_at(envelope.body, 0)[0]
            if not reply:
                return "busy"
            if self._name == "card" and reply[0]["number"] != self.target:
                return "lost"  # or it could pass its journal off as another's
            self._ask(peer, reply[0])
        return None

    def _ask(self, peer: Peer, answer: object) -> None:
        wanted, self._tag, self._waited_ms = self._script.send(answer), b"", 0
        if wanted:
            me = self._arena.store.identity["office"]
            request = Request(me["role"], me["official"], *wanted)
            envelope = Envelope.tagged(request.pack(), self._key, peer.session)
            self._name, self._tag = request.name, envelope.tag
            for fragment in envelope.fragments():
                peer.send(fragment)

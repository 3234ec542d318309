"""Runs a script against another badge: it carries the requests and their answers."""

from __future__ import annotations

from touche.link.rpc import PLAYER, RELAYED, Envelope, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.fight.arena import Arena
    from touche.fight.peer import Peer
    from touche.rules.requests import Steps

_PATIENCE_MS = 6000  # for the connection, and for each answer
_PAUSE_MS = 1000  # when the script yields None
_GIVE_WAY_MS = 1500  # to a link that the other badge has made


class RequestClient:
    """Once `turn` is True, it has the script's `result`, or a `failure` that has a text."""

    def __init__(self, arena: Arena, number: int, script: Steps, is_official: bool = True) -> None:
        self.result: Any = None
        self.target = number  # the badge that it needs a link to; 0 once it is over
        self._key = (_key_for(arena, number) if is_official else None) or b""
        self.failure = "no_key" if is_official and not self._key else None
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
        self.close()
        return True

    def close(self) -> None:
        self.target = 0
        if self._peer:
            self._peer.close("done")

    def _step(self) -> str | None:
        """Returns a failure, if there is one."""
        peer = self._arena.peers.get(self.target)
        if self._waited_ms > _PATIENCE_MS or (self._peer and peer is not self._peer):
            return "lost"
        if peer is None or peer.close_reason:
            return None
        if not peer.session.is_central:
            if self._waited_ms > _GIVE_WAY_MS and not self._arena.patience_with(peer):
                peer.close("done")  # it may only be aiming at us, for as long as it likes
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
            peer.fragments = []
            if not envelope.is_genuine(self._key_of(self._name), peer.session, self._tag):
                return "lost"
            reply = envelope.journal_reply() if self._name == "journal" else envelope.content()
            if not reply:
                return "busy"
            if self._name == "card" and reply[0]["number"] != self.target:
                return "lost"  # or it could pass its journal off as another's
            self._ask(peer, reply[0])
        return None

    def _ask(self, peer: Peer, answer: object) -> None:
        wanted, self._tag, self._waited_ms = self._script.send(answer), b"", 0
        if wanted:
            self._name, argument = wanted
            if self._name in RELAYED:
                request = Request(PLAYER, 0, self._name, argument)
            else:
                me = self._arena.store.identity["office"]
                request = Request(me["role"], me["official"], self._name, argument)
            envelope = Envelope.tagged([request.pack()], self._key_of(self._name), peer.session)
            self._tag = envelope.tag
            for fragment in envelope.fragments():
                peer.send(fragment)

    def _key_of(self, name: str) -> bytes:
        return self._arena.store.identity["keys"]["game"] if name in RELAYED else self._key


def _key_for(arena: Arena, number: int) -> bytes | None:
    from touche.master.keyring import Keyring

    return Keyring(arena.store.folder).key_for(number)

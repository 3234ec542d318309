"""Answers an official's requests, by radio or by cable, and tells the player what came of them."""

from __future__ import annotations

from touche.codec.cbor import Malformed, encode, shaped
from touche.fight.news import Obeyed
from touche.link.crypto import official_key
from touche.link.messages import Testimony
from touche.link.rpc import (
    MOST_REQUEST_BYTES,
    RELAYED,
    Attendance,
    Envelope,
    Request,
    head_of,
    list_head,
)
from touche.orders.order import DONE
from touche.rules.requests import FIGHTERS, MASTER, A, Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.fight.peer import Peer

_PIECE_BYTES = 2900  # of the journal: four make a segment
_MOST_BYTES_IN_A_FIGHT = 200  # which needs the memory


class RequestServer:
    def __init__(self, badge: Badge) -> None:
        self._badge = badge

    def serve(self, peer: Peer, is_busy: bool) -> None:
        """Once a request is whole. The reply is the answer in a list; an empty one is "not now"."""
        is_fighting = self._badge.arena.current is not None
        try:
            most_bytes = _MOST_BYTES_IN_A_FIGHT if is_fighting else MOST_REQUEST_BYTES
            envelope = Envelope.parse(peer.fragments, most_bytes)
            if envelope is None:
                return
            peer.fragments, request = [], Request.parse(envelope.content())
            key = self._key_of(request)
            if not envelope.is_genuine(key, peer.session):
                raise Malformed("no official's request")
            # A master's badge is nearly always on its way to someone, and must hear another's news.
            reply = self._reply(peer, request, is_fighting or (is_busy and not self._badge.office))
        except Malformed:
            peer.close("garbled")
            return
        for fragment in Envelope.tagged(reply, key, peer.session, envelope.tag).fragments():
            peer.send(fragment)
            self._badge.network.flush()  # it is on the air while the next is sealed

    def answer_cable(self, name: str, argument: Any) -> Any:
        """It needs no tag: whoever has a cable owns the badge. Raises `ValueError` or `OSError`."""
        store, office = self._badge.store, self._badge.office
        if name == "keys":  # an organiser has those too
            from touche.master.keyring import Keyring

            Keyring(store.folder).add(*shaped(argument, int, bytes))
            return None
        if office and name in ("drop", "seek", "errands"):
            return office.answer_laptop(name, argument)
        answer = self._answer(name, argument)
        if office and name == "card":
            answer["office"] = store.identity["office"].copy()
            answer["office"].pop("code", None)
            answer["keys"], answer["satchel"] = office.keyring.last_number(), office.spool.size
        return answer

    def _key_of(self, request: Request) -> bytes:
        """Raises `Malformed`."""
        store = self._badge.store
        if request.name in RELAYED:
            return store.identity["keys"]["game"]
        if store.is_revoked(request.official):
            raise Malformed("a revoked official's request")
        return official_key(store.identity["keys"]["badge"], request.role, request.official)

    def _reply(self, peer: Peer, request: Request, is_busy: bool) -> list[bytes]:
        """Encoded, in parts. Raises `Malformed`."""
        name, argument = request.name, request.argument
        if name == "attend":
            return [encode([self._attend(peer, request)])]
        if request.role != MASTER and name not in RELAYED:
            raise Malformed("only masters may ask that")
        if is_busy:
            return [encode([])]
        if name in RELAYED:
            from touche.badge.relay import Listener

            last_effect = self._badge.store.state.get("last_result")
            answer = Listener(self._badge, peer).answer(name, argument)
            self._follow_up(last_effect, DONE)
            return [encode([answer])]
        if name == "journal":
            from touche.orders.service import Service

            (offset,) = shaped([argument], int)
            offset, commits, following = Service(self._badge.store).piece(offset, _PIECE_BYTES)
            start = list_head(1) + list_head(3) + encode(offset) + head_of(commits)
            return [start] + commits + [encode(following)]
        return [encode([self._answer(name, argument)])]

    def _answer(self, name: str, argument: Any) -> Any:
        badge = self._badge
        last_effect = badge.store.state.get("last_result")
        if name == "obey":  # which takes more memory than any other request
            badge.arena.make_way()
            from touche.orders.executor import Executor

            answer: Any = Executor(badge.store).obey(argument)
        else:
            from touche.orders.service import Service

            answer = Service(badge.store, badge.power.battery_mv).answer(name, argument)
        self._follow_up(last_effect, answer)
        return answer

    def _follow_up(self, last_effect: int | None, answer: object) -> None:
        """If the request has added an effect after that one."""
        badge, state = self._badge, self._badge.store.state
        if last_effect != state.get("last_result"):
            badge.arena.review()
            if badge.office:
                badge.office.round.announce()
            elif answer == DONE:
                badge.arena.inbox.tell(Obeyed(state["last_result"]))

    def _attend(self, peer: Peer, request: Request) -> list[Any] | None:
        """An `Attendance`; None outside a fight, and [] in one that does not name this official."""
        arena, fight = self._badge.arena, self._badge.arena.current
        official = [request.role, request.official]
        if not peer.official:
            peer.official = official
            self._badge.screen.touch()
        if fight is None:
            return None
        witness = fight.exchange.witness
        if not (witness and [witness.role, witness.number] == official and fight.side == A):
            return []
        if request.argument is not None:
            arena.hear_testimony(peer, Testimony(*shaped(request.argument, bytes, list)))
        ask, question = fight.ask(), None
        if isinstance(ask, Choose) and ask.party not in FIGHTERS:
            question = [ask.name, ask.options]
        system, alias = fight.record["system"], fight.record["alias"]
        return Attendance(fight.id, system, fight.peer, alias, question).pack()

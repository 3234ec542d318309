"""Answers an official's requests, by radio or by cable, and tells the player what came of them."""

from __future__ import annotations

from touche.codec.cbor import Malformed, encode, shaped
from touche.fight.news import Obeyed
from touche.link.crypto import official_key
from touche.link.messages import Testimony
from touche.link.rpc import MOST_REQUEST_BYTES, Attendance, Envelope, Request
from touche.rules.requests import FIGHTERS, MASTER, A, Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.fight.peer import Peer

_MOST_BYTES_IN_A_FIGHT = 200  # which needs the memory


class RequestServer:
    def __init__(self, badge: Badge) -> None:
        self._badge = badge

    def serve(self, peer: Peer, is_busy: bool) -> None:
        """Once a request is whole. The reply is the answer in a list; an empty one is "not now"."""
        store, is_fighting = self._badge.store, self._badge.arena.current is not None
        try:
            most_bytes = _MOST_BYTES_IN_A_FIGHT if is_fighting else MOST_REQUEST_BYTES
            envelope = Envelope.parse(peer.fragments, most_bytes)
            if envelope is None:
                return
            peer.fragments, request = b"", Request.parse(envelope.body)
            key = official_key(store.identity["keys"]["badge"], request.role, request.official)
            if not envelope.is_genuine(key, peer.session) or store.is_revoked(request.official):
                raise Malformed("no official's request")
            if request.name == "attend":
                reply = [self._attend(peer, request)]
            elif request.role != MASTER:
                raise Malformed("only masters may ask that")
            elif is_fighting or is_busy:
                reply = []
            else:
                reply = [self._answer(request.name, request.argument)]
        except Malformed:
            peer.close("garbled")
            return
        for fragment in Envelope.tagged(encode(reply), key, peer.session, envelope.tag).fragments():
            peer.send(fragment)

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

    def _answer(self, name: str, argument: Any) -> Any:
        from touche.orders.service import Service

        badge, state = self._badge, self._badge.store.state
        last_effect = state.get("last_result")
        answer = Service(badge.store, badge.power.battery_mv).answer(name, argument)
        if last_effect != state.get("last_result"):
            badge.arena.review()
            if badge.office:
                badge.office.round.seek(0)  # it has a broadcast order to pass on
            elif answer == "done":
                badge.arena.inbox.tell(Obeyed(state["last_result"]))
        return answer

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

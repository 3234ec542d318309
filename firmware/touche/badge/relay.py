"""A badge that has just heard of a phase from a `Bulletin` passes it on for a minute."""

from __future__ import annotations

from touche.badge.rpc_client import RequestClient
from touche.badge.scanner import ANY_DBM
from touche.codec.cbor import Malformed, shaped
from touche.link.advert import claimed_number, claimed_phase
from touche.orders.bulletin import Bulletin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.peer import Peer

_LASTS_MS = 60_000  # scanning is costly
_RETRY_MS = 4000


class Listener:
    """Takes a bulletin in, request by request. Only the last shows whether it is genuine."""

    def __init__(self, badge: Badge, peer: Peer) -> None:
        self._badge = badge
        self._peer = peer

    def answer(self, request: str, argument: object) -> bool:
        """Whether to go on. Raises `Malformed`."""
        peer = self._peer
        if request == "bulletin":
            peer.bulletin = Bulletin(*shaped([argument], bytes))
            return self._wants(peer.bulletin)
        bulletin, (page, is_last) = peer.bulletin, shaped(argument, bytes, bool)
        if bulletin is None:
            raise Malformed("tags out of turn")
        bulletin.add_page(page)
        if is_last and self._wants(bulletin):
            peer.bulletin = None
            self._obey(bulletin)
        return not is_last and self._wants(bulletin)

    def _wants(self, bulletin: Bulletin) -> bool:
        """A master tells the phase first, and then gives the bulletin to pass on."""
        badge, held = self._badge, self._badge.store.ranks().get("phase", 0)
        is_to_pass_on = bulletin.rank == held and not (badge.relay or badge.office)
        return (bulletin.rank > held or is_to_pass_on) and bulletin.is_in_force(badge.store)

    def _obey(self, bulletin: Bulletin) -> None:
        from touche.orders.executor import Executor

        badge, store = self._badge, self._badge.store
        if not bulletin.is_signed_for(store):
            raise Malformed("a forged bulletin")
        bulletin.order.journal_id = store.identity["volume"]
        Executor(store).carry_out(bulletin.order)
        if store.ranks().get("phase") == bulletin.rank and not badge.office:  # which has its round
            badge.relay = Relay(badge, bulletin)


class Relay:
    def __init__(self, badge: Badge, bulletin: Bulletin) -> None:
        self._badge = badge
        self._bulletin = bulletin
        self._age_ms = 0
        self._due_ms: dict[int, int] = {}  # the age at which to try a badge again, by its number
        self._client: RequestClient | None = None

    def turn(self, elapsed_ms: int, watches: bool, target: int) -> tuple[bool, int]:
        """Takes what the player wants of the radio, which goes first. Returns what it is to do."""
        badge, bulletin, client = self._badge, self._bulletin, self._client
        self._age_ms += elapsed_ms
        is_stale = badge.store.state["decrees"]["phase"][0] != bulletin.rank
        if self._age_ms > _LASTS_MS or is_stale or badge.arena.current:
            badge.relay = None
        if watches or target or badge.relay is None:
            if client:
                client.close()
            self._client = None
            return watches, target
        if client is None:
            self._client = self._call_someone()
        elif (number := client.target) and client.turn(elapsed_ms):
            self._due_ms[number] = self._age_ms + (_RETRY_MS if client.failure else _LASTS_MS)
            self._client = None
        return (False, self._client.target) if self._client else (True, 0)

    def _call_someone(self) -> RequestClient | None:
        network = self._badge.network
        # Only the loudest few are kept, so those who are not wanted must not be among them.
        reports = network.radio.reports
        reports[:] = [each for each in reports if self._wants(each[2])]
        for each in network.scanner.nearest_first(ANY_DBM, True):
            if self._wants(each.payload):
                script = self._bulletin.hand_over()
                return RequestClient(self._badge.arena, each.advert.number, script, False)
        return None

    def _wants(self, advert: bytes) -> bool:
        if claimed_phase(advert) in ("", self._badge.store.phase()):
            return False
        number = claimed_number(advert)
        return self._due_ms.get(number, 0) <= self._age_ms and bool(self._bulletin.tag_for(number))

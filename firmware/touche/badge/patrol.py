"""A master's badge syncs with whoever is near, with no presses."""

from __future__ import annotations

from touche.badge.rpc_client import RequestClient
from touche.link.advert import claimed_number
from touche.master.sync import BadgeSync

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.badge.scanner import Neighbour
    from touche.master.office import Office

_WEAKEST_DBM = -85  # a fainter link would mostly fail
_LOOK_MS = 1200
_REST_MS = 3000  # scanning is most of this badge's power
_AGAIN_SECONDS = 300
_RETRY_SECONDS = 15


class Patrol:
    def __init__(self, badge: Badge, office: Office) -> None:
        self.watches = False
        self.target = 0
        self._badge = badge
        self._office = office
        self._round = office.round
        self._sync: tuple[RequestClient, Neighbour] | None = None
        self._calls = office.round.calls
        self._looked_ms = self._rest_ms = 0

    def turn(self, elapsed_ms: int) -> None:
        if self._sync:
            self._go_on(elapsed_ms, *self._sync)
            return
        if self._calls != self._round.calls:
            self._calls, self._rest_ms = self._round.calls, 0
        self._rest_ms = max(0, self._rest_ms - elapsed_ms)
        self.watches = not self._rest_ms
        if self.watches:
            self._look(elapsed_ms)

    def _look(self, elapsed_ms: int) -> None:
        network, is_due = self._badge.network, self._round.is_due
        # Only the loudest few are kept, so those who are not due must not be among them.
        reports = network.radio.reports
        reports[:] = [each for each in reports if is_due(claimed_number(each[2]), each[0])]
        for each in network.scanner.nearest_first(_WEAKEST_DBM, True):
            if is_due(each.advert.number, each.address):
                self.watches, self.target = False, each.advert.number
                self._round.put_off(self.target, each.address, _RETRY_SECONDS)
                script = BadgeSync(self._office).whole()
                self._sync = RequestClient(self._badge.arena, self.target, script), each
                return
        self._looked_ms += elapsed_ms
        if self._looked_ms > _LOOK_MS:
            self._rest_ms, self._looked_ms = _REST_MS, 0

    def _go_on(self, elapsed_ms: int, client: RequestClient, whom: Neighbour) -> None:
        if client.turn(elapsed_ms):
            self._round.note_sync(not client.failure)
            # It stays due if there is more to collect, or the laptop has sought someone meanwhile.
            if client.result and self._calls == self._round.calls:
                self._round.put_off(whom.advert.number, whom.address, _AGAIN_SECONDS)
            self._sync, self.target, self._looked_ms = None, 0, 0

"""A master's badge syncs with whoever is near, with no presses."""

from __future__ import annotations

import gc

from touche import overlays
from touche.badge.rpc_client import RequestClient
from touche.link.advert import claimed_number
from touche.master.sync import BadgeSync
from touche.store.records import FIRST_MASTER_BADGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.badge.scanner import Neighbour
    from touche.master.office import Office

_WEAKEST_DBM = -85  # a fainter link is too slow for a journal
_WEAKEST_TO_TELL_DBM = -91  # a fainter one mostly fails; players will reach such a badge
_LOOK_MS = 1200
_MASTERS_FIRST_MS = 400  # of an announcement's first look: each of them will pass it on too
_SECOND_TRIES = 2  # to tell a master, whose own call may have crossed ours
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
        self._sync: tuple[RequestClient, BadgeSync, Neighbour] | None = None
        self._calls = office.round.calls
        self._looked_ms = self._rest_ms = 0
        self._masters_ms, self._second_tries = _MASTERS_FIRST_MS, _SECOND_TRIES

    def turn(self, elapsed_ms: int) -> None:
        if self._sync:
            self._go_on(elapsed_ms, *self._sync)
            return
        if self._calls != self._round.calls:
            self._calls, self._rest_ms, self._looked_ms = self._round.calls, 0, 0
            self._masters_ms = _MASTERS_FIRST_MS
        self._rest_ms = max(0, self._rest_ms - elapsed_ms)
        self.watches = not self._rest_ms
        if self.watches:
            self._look(elapsed_ms)

    def _look(self, elapsed_ms: int) -> None:
        network, is_announcing = self._badge.network, self._round.is_announcing
        # Only the loudest few are kept, so those who are not wanted must not be among them.
        reports = network.radio.reports
        reports[:] = [each for each in reports if self._wants(claimed_number(each[2]), each[0])]
        for each in network.scanner.nearest_first(
            _WEAKEST_TO_TELL_DBM if is_announcing else _WEAKEST_DBM, True
        ):
            if self._wants(each.advert.number, each.address):
                self._begin(each)
                return
        if network.radio.scanning:
            self._masters_ms = max(0, self._masters_ms - elapsed_ms)
        self._looked_ms += elapsed_ms
        if self._looked_ms > _LOOK_MS:
            self._rest_ms, self._looked_ms = 0 if is_announcing else _REST_MS, 0
            self._round.is_announcing, self._second_tries = False, _SECOND_TRIES

    def _wants(self, number: int, address: bytes) -> bool:
        if self._masters_ms and self._round.is_announcing and number < FIRST_MASTER_BADGE:
            return False
        return self._round.is_due(number, address)

    def _begin(self, whom: Neighbour) -> None:
        overlays.trim()  # a master stays in one activity for hours
        overlays.load("touche.badge.patrol")  # which goes on using this
        overlays.repack()
        self.watches, self.target = False, whom.advert.number
        seconds = 0 if self._round.is_announcing else _RETRY_SECONDS
        self._round.put_off(self.target, whom.address, seconds)
        sync = BadgeSync(self._office)
        is_behind = whom.advert.phase not in ("", self._badge.store.phase())
        script = sync.whole(can_relay=is_behind and self.target < FIRST_MASTER_BADGE)
        self._sync = RequestClient(self._badge.arena, self.target, script), sync, whom

    def _go_on(
        self, elapsed_ms: int, client: RequestClient, sync: BadgeSync, whom: Neighbour
    ) -> None:
        sync.collects = sync.collects and not self._round.is_announcing
        if sync.pack_piece():  # the last turn has sent the request for the next
            gc.collect()  # while it waits; and what lives on then fills the heap's small gaps
        if client.turn(elapsed_ms):
            self._round.note_sync(not client.failure)
            is_untold_master = self._round.is_announcing and self.target >= FIRST_MASTER_BADGE
            # It stays due if there is more to collect, or the laptop has sought someone meanwhile.
            if client.result and self._calls == self._round.calls:
                self._round.put_off(whom.advert.number, whom.address, _AGAIN_SECONDS)
            elif client.failure and is_untold_master and self._second_tries:
                self._second_tries -= 1
                self._round.seek(self.target)
            self._sync, self.target, self._looked_ms = None, 0, 0

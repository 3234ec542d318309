"""Reaches the badge that the player has picked, and makes the offer."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.fight.admission import Plan, Refused
from touche.fight.news import Refusal
from touche.rules.character import stricter
from touche.rules.systems import CONTEST
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.link.advert import Advert
    from touche.ui.display import Picture

_HURRY_MS = 600  # most connections are made by then, and need no picture
_GIVE_UP_MS = 8000


class Reach(Activity):
    """From the last press until the offer is stored and sent."""

    keeps_lit = True

    def __init__(self, badge: Badge, plan: Plan, advert: Advert) -> None:
        super().__init__(badge)
        self.target = advert.number
        self._plan = plan
        self._advert = advert
        self._waited_ms = 0

    def tick(self, elapsed_ms: int) -> None:
        arena, advert = self.badge.arena, self._advert
        self._waited_ms += elapsed_ms
        self.hurries = self._waited_ms < _HURRY_MS
        peer = arena.peers.get(advert.number)
        if peer and not peer.close_reason:
            self.badge.network.scanner.forget_all_but(advert.number)
            try:
                arena.offer(self._plan, peer, advert.alias, advert.marker)
            except Refused as refusal:
                self._fail(refusal.reason, True)
        elif self.badge.network.is_incompatible(advert.number):
            self._fail("version", False)
        elif self._waited_ms > _GIVE_UP_MS:
            self._fail("unreachable", False)

    def picture(self) -> Picture:
        plan, advert = self._plan, self._advert
        title = plan.preset if plan.system == CONTEST else say("start." + plan.system)
        name = wording.alias_of(advert.alias, advert.number)
        marker = stricter(self.store.state["marker"], advert.marker)
        return notice(
            "radio", "plain", title, say("call.text"), None, True, name=name, marker=marker
        )

    def _fail(self, reason: str, is_ours: bool) -> None:
        self.target = 0
        self.badge.arena.inbox.tell(Refusal(None, reason, is_ours))

"""From the last press until the offer is stored: reaching the other badge."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.rules.character import stricter
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activity import Picture
    from touche.badge.badge import Badge
    from touche.fight.plan import Plan
    from touche.link.advert import Advert

_HURRY_MS = 600  # most calls are over by then, and need no picture
_GIVE_UP_MS = 8000


class Call(Activity):
    keeps_lit = True

    def __init__(self, badge: Badge, plan: Plan, target: Advert) -> None:
        super().__init__(badge)
        self._plan = plan
        self._target = target
        self._waited_ms = 0
        badge.network.failure = None

    def tick(self, elapsed_ms: int) -> None:
        arena = self.badge.arena
        self._waited_ms += elapsed_ms
        self.hurries = self._waited_ms < _HURRY_MS
        target, peer = self._target, arena.fights.peers.get(self._target.number)
        if peer and not peer.parting:
            from touche.fight.offering import offer

            if reason := offer(arena, self._plan, peer, target.alias, target.marker):
                self._fail(reason, mine=True)
        elif self.badge.network.failure == "version":
            self._fail("version", mine=False)
        elif self._waited_ms > _GIVE_UP_MS:
            self._fail("unreachable", mine=False)

    def picture(self) -> Picture:
        return notice(
            "radio",
            "plain",
            say("start." + self._plan.system),
            say("call.text"),
            None,
            True,
            name=wording.alias_of(self._target.alias, self._target.number),
            marker=stricter(self.badge.life.get("marker"), self._target.marker),
        )

    def _fail(self, reason: str, mine: bool) -> None:
        self.badge.network.target = 0
        self.badge.arena.fights.tell("refused", {"id": None, "reason": reason, "mine": mine})


ACTIVITY = Call

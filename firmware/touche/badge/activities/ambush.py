"""An ambush: the target is chosen beforehand, and one press attacks once it is near."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.attack import Nearby
from touche.badge.activities.reach import Reach
from touche.badge.activity import Activity, notice
from touche.rules.character import stricter
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.admission import Plan
    from touche.link.advert import Advert
    from touche.ui.display import Picture


class Aim(Nearby):
    def __init__(self, badge: Badge, plan: Plan) -> None:
        super().__init__(badge, "aim")
        self._plan = plan

    def pick(self, advert: Advert, side: str) -> None:
        self.go(Ambush(self.badge, self._plan, advert))


class Ambush(Activity):
    refresh_ms = 250
    keeps_lit = True  # a press on a dark screen would only wake it
    dimmed = True
    watches = True

    def __init__(self, badge: Badge, plan: Plan, advert: Advert) -> None:
        super().__init__(badge)
        self._plan = plan
        self._advert = advert
        self._left_ms = self.store.field["aim_minutes"] * 60_000

    def tick(self, elapsed_ms: int) -> None:
        self._left_ms -= elapsed_ms
        if self._left_ms <= 0:
            self.go_home()

    def picture(self) -> Picture:
        heard = self.badge.network.scanner.get(self._advert.number)
        is_near = heard is not None and heard.dbm >= self.store.field["near_dbm"]
        if heard:
            self._advert = heard.advert
        self.aim = self._advert.number if is_near else 0
        return notice(
            "aim",
            "warn" if is_near else "plain",
            say("menu.aim"),
            say("aim.near" if is_near else "aim.far"),
            say("button.attack") if is_near else None,
            True,
            name=wording.alias_of(self._advert.alias, self._advert.number),
            marker=stricter(self.store.state["marker"], self._advert.marker),
        )

    def on_ok(self) -> None:
        self.go(Reach(self.badge, self._plan, self._advert))

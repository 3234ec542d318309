"""Who is near, nearest first; `ok` starts the fight with the one whose name is shown."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.fight.plan import Plan
from touche.rules.character import MARKERS
from touche.rules.requests import A, B
from touche.rules.systems import CHAMPION, JOIN, QUICK
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activity import Picture
    from touche.badge.badge import Badge

_JOIN_ICONS = {"": None, B: "shield", A: "sword"}
_LEAD_DB = 3  # how much louder a neighbour must be to take over the selection
_DB_PER_BAR = 8


class Target(Activity):
    refresh_ms = 250
    watches = True

    def __init__(
        self, badge: Badge, name: str, preset: str, first: Any, aiming: bool = False
    ) -> None:
        super().__init__(badge)
        self._plan = Plan(name, preset, first)
        self._aiming = aiming
        self._action = "aim" if aiming else name if knows("target." + name) else "any"
        self._markers = ("green",) if name == "live" else MARKERS
        self._barred = first if name == CHAMPION else 0  # the challenger
        self._choices: list[tuple[int, str]] = []  # (badge number, the side to join or "")
        self._chosen: tuple[int, str] | None = None
        self._by_hand = False

    def question(self) -> Any:
        return self._chosen

    def picture(self) -> Picture:
        life = self.badge.life
        weakest = life.field["near_dbm"]
        may_join = (
            self._plan.system == QUICK[0]
            and JOIN in life.rulebooks[0]["systems"]
            and not self._aiming
        )
        self._choices, rows = [], []
        search = self.badge.network.search
        for each in search.nearby.nearest_first(weakest) if search else ():
            advert, bars = each.advert, min(3, 1 + (each.dbm - weakest) // _DB_PER_BAR)
            if advert.marker not in self._markers or advert.number == self._barred:
                continue
            alias = wording.alias_of(advert.alias, advert.number)
            for side in ("", B, A):
                if not side or (may_join and side in advert.joinable):
                    self._choices.append((advert.number, side))
                    rows.append((alias, advert.number, advert.marker, bars, _JOIN_ICONS[side]))
        self._select()
        side = self._chosen[1] if self._chosen else ""
        action = "join." + side if side else self._action
        data = {
            "title": say("target." + action),
            "rows": rows,
            "selected": self._choices.index(self._chosen) if self._chosen else 0,
            "empty": say("target.nobody"),
        }
        next_label = say("button.another") if len(rows) > 1 else None
        return "nearby", (next_label, say("go." + action) if rows else None, True), data

    def on_next(self) -> None:
        assert self._chosen
        self._chosen = self._choices[(self._choices.index(self._chosen) + 1) % len(self._choices)]
        self._by_hand = True

    def on_ok(self) -> None:
        assert self._chosen
        neighbour = self.heard(self._chosen[0])
        if neighbour:
            plan = Plan(JOIN, first=self._chosen[1]) if self._chosen[1] else self._plan
            self.badge.go("aim" if self._aiming else "call", plan, neighbour.advert)

    def _select(self) -> None:
        """Follows the nearest badge until the player picks one."""
        if self._chosen not in self._choices:
            self._chosen, self._by_hand = self._choices[0] if self._choices else None, False
        elif self._chosen and not self._by_hand:
            nearest, chosen = self.heard(self._choices[0][0]), self.heard(self._chosen[0])
            if nearest and chosen and nearest.dbm >= chosen.dbm + _LEAD_DB:
                self._chosen = self._choices[0]


ACTIVITY = Target

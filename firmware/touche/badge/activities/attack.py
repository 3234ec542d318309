"""The way into a fight: picking whom, perhaps lying in wait, and reaching their badge."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.fight.admission import Plan, Refused
from touche.fight.news import Refusal
from touche.rules import systems
from touche.rules.character import stricter
from touche.rules.requests import A, B
from touche.rules.systems import CHAMPION, JOIN, QUICK
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.link.advert import Advert
    from touche.ui.display import Picture

_JOIN_ICONS = {"": None, B: "shield", A: "sword"}
_LEAD_DB = 3  # how much louder a neighbour must be to take over the selection
_DB_PER_BAR = 8
_LIKELY_REPORTS = 4
_HURRY_MS = 600  # most connections are made by then, and need no picture
_GIVE_UP_MS = 8000


class Nearby(Activity):
    """Who is near, nearest first. `ok` picks the one whose name is shown."""

    refresh_ms = 250
    watches = True

    def __init__(self, badge: Badge, purpose: str) -> None:
        """`purpose` ends the keys of its title and of its button's label."""
        super().__init__(badge)
        self._purpose = purpose
        self._choices: list[tuple[int, str]] = []  # (badge number, the side to join or "")
        self._chosen: tuple[int, str] | None = None
        self._by_hand = False

    def ways_to(self, advert: Advert) -> list[str]:
        """A row for each: "" is that badge itself, and a side is of the fight that it is in."""
        return [""]

    def pick(self, advert: Advert, side: str) -> None:
        raise NotImplementedError

    def question(self) -> object:
        return self._chosen

    def picture(self) -> Picture:
        weakest = self.store.field["near_dbm"]
        self._choices, rows = [], []
        for each in self.badge.network.scanner.nearest_first(weakest):
            advert, bars = each.advert, min(3, 1 + (each.dbm - weakest) // _DB_PER_BAR)
            alias = wording.alias_of(advert.alias, advert.number)
            for side in self.ways_to(advert):
                self._choices.append((advert.number, side))
                rows.append((alias, advert.number, advert.marker, bars, _JOIN_ICONS[side]))
        self._select()
        _, side = self._chosen or (0, "")
        purpose = "join." + side if side else self._purpose
        data = {
            "title": say("target." + purpose),
            "rows": rows,
            "selected": self._choices.index(self._chosen) if self._chosen else 0,
            "empty": say("target.nobody"),
        }
        next_label = say("button.another") if len(rows) > 1 else None
        return "nearby", (next_label, say("go." + purpose) if rows else None, True), data

    def on_next(self) -> None:
        assert self._chosen
        self._chosen = self._choices[(self._choices.index(self._chosen) + 1) % len(self._choices)]
        self._by_hand = True

    def on_ok(self) -> None:
        assert self._chosen
        number, side = self._chosen
        if neighbour := self.badge.network.scanner.get(number):
            self.pick(neighbour.advert, side)

    def _select(self) -> None:
        """Follows the nearest badge until the player picks one."""
        if self._chosen not in self._choices:
            self._chosen, self._by_hand = self._choices[0] if self._choices else None, False
        elif self._chosen and not self._by_hand:
            heard = self.badge.network.scanner.get
            nearest, chosen = heard(self._choices[0][0]), heard(self._chosen[0])
            if nearest and chosen and nearest.dbm >= chosen.dbm + _LEAD_DB:
                self._chosen = self._choices[0]


class Target(Nearby):
    """Whom to fight."""

    def __init__(self, badge: Badge, plan: Plan) -> None:
        super().__init__(badge, plan.system if knows("target." + plan.system) else "any")
        self._plan = plan
        self._marker = systems.load(plan.system).marker
        self._may_join = plan.system == QUICK[0] and JOIN in self.store.rulebook["systems"]

    def ways_to(self, advert: Advert) -> list[str]:
        is_the_challenger = self._plan.system == CHAMPION and advert.number == self._plan.first
        if is_the_challenger or self._marker not in ("", advert.marker):
            return []
        return [""] + [side for side in (B, A) if self._may_join and side in advert.joinable]

    def tick(self, elapsed_ms: int) -> None:
        """Connecting stops the scan, so in a crowd the name must first be a likely one."""
        number, side = self._chosen or (0, "")
        heard = self.badge.network.scanner.get(number)
        is_likely = heard and (len(self._choices) == 1 or heard.reports >= _LIKELY_REPORTS)
        self.aim = number if is_likely and not side else 0

    def pick(self, advert: Advert, side: str) -> None:
        self.go(Reach(self.badge, Plan(JOIN, first=side) if side else self._plan, advert))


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
            try:
                arena.offer(self._plan, peer, advert.alias, advert.marker)
            except Refused as refusal:
                self._fail(refusal.reason, True)
        elif self.badge.network.is_incompatible(advert.number):
            self._fail("version", False)
        elif self._waited_ms > _GIVE_UP_MS:
            self._fail("unreachable", False)

    def picture(self) -> Picture:
        title, advert = say("start." + self._plan.system), self._advert
        name = wording.alias_of(advert.alias, advert.number)
        marker = stricter(self.store.state["marker"], advert.marker)
        return notice(
            "radio", "plain", title, say("call.text"), None, True, name=name, marker=marker
        )

    def _fail(self, reason: str, is_ours: bool) -> None:
        self.target = 0
        self.badge.arena.inbox.tell(Refusal(None, reason, is_ours))

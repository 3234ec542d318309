"""The way into a fight: picking whom."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.fight.admission import Plan
from touche.rules import systems
from touche.rules.character import stricter
from touche.rules.requests import A, B
from touche.rules.systems import CHAMPION, CONTEST, JOIN, QUICK
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.badge.scanner import Neighbour
    from touche.link.advert import Advert
    from touche.ui.display import Picture

_JOIN_ICONS = {"": None, B: "shield", A: "sword"}
_LEAD_DB = 3  # how much louder a neighbour must be to take over the selection
_SLACK_DB = 4  # how far below the limit a listed neighbour's signal may waver
_DB_PER_BAR = 8
# In a crowd the faint ones come and go, and the steps would never come round to the first again.
_MOST_LISTED = 20
_ALWAYS_LISTED = 4  # of the nearest, even after so many
_LIKELY_REPORTS = 4
_DEAF_MS = 700  # a badge that does not answer must not keep the list from hearing the others
_LISTEN_MS = 1000  # after such a call


class Nearby(Activity):
    """Who is near, nearest first until the player steps. `ok` picks the one that is selected."""

    refresh_ms = 250
    watches = True
    steps = True
    is_official = False  # will touch nobody, and so is shown each player's own marker

    def __init__(self, badge: Badge, purpose: str) -> None:
        """`purpose` ends the keys of its title and of its button's label."""
        super().__init__(badge)
        self._purpose = purpose
        self._choices: list[tuple[int, str]] = []  # (badge number, the side to join or "")
        self._chosen: tuple[int, str] | None = None
        self._changes = 0  # of the selection, that the list has made by itself
        self._order: list[int] = []  # of all who have been listed, from the first step on

    def ways_to(self, advert: Advert) -> list[str]:
        """A row for each: "" is that badge itself, and a side is of the fight that it is in."""
        return [""]

    def pick(self, advert: Advert, side: str) -> None:
        raise NotImplementedError

    def question(self) -> object:
        return self._changes

    def picture(self) -> Picture:
        weakest = self.store.field["near_dbm"]
        self._choices, rows = [], []
        for each in self._listed(weakest):
            advert, bars = each.advert, min(3, 1 + max(0, each.dbm - weakest) // _DB_PER_BAR)
            alias = wording.alias_of(advert.alias, advert.number)
            marker = advert.marker
            if not self.is_official:
                marker = stricter(self.store.state["marker"], marker)
            for side in self.ways_to(advert):
                self._choices.append((advert.number, side))
                rows.append((alias, advert.number, marker, bars, _JOIN_ICONS[side]))
        self._select()
        number, side = self._chosen or (0, "")
        self.badge.network.scanner.keep(number, bool(self._order))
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
        self._order = self._order or [number for number, _ in self._choices]

    def on_ok(self) -> None:
        assert self._chosen
        number, side = self._chosen
        if neighbour := self.badge.network.scanner.get(number):
            self.pick(neighbour.advert, side)

    def _listed(self, weakest_dbm: int) -> list[Neighbour]:
        """From the first step on, everyone keeps their place, and newcomers go last."""
        order = self._order
        kept = order or ([self._chosen[0]] if self._chosen else [])
        near = [
            each
            for each in self.badge.network.scanner.nearest_first(weakest_dbm - _SLACK_DB)
            if each.dbm >= weakest_dbm or each.advert.number in kept
        ]
        if not order:
            return near
        for place, each in enumerate(near):
            is_welcome = len(order) < _MOST_LISTED or place < _ALWAYS_LISTED
            if is_welcome and each.advert.number not in order:
                order.append(each.advert.number)
        near = [each for each in near if each.advert.number in order]
        return sorted(near, key=lambda each: order.index(each.advert.number))

    def _select(self) -> None:
        """Follows the nearest badge until the player steps."""
        chosen, first = self._chosen, self._choices[0] if self._choices else None
        self.is_awaited = not self._changes  # only the first name is no surprise
        if chosen and first and chosen in self._choices:
            heard = self.badge.network.scanner.get
            nearest, selected = heard(first[0]), heard(chosen[0])
            if self._order or not (nearest and selected) or nearest.dbm < selected.dbm + _LEAD_DB:
                return
        elif chosen and self._order:  # it has gone: the next step goes on from its place
            passed = self._order[: self._order.index(chosen[0]) + 1]
            first = ([first] + [each for each in self._choices if each[0] in passed])[-1]
        if first != chosen:
            self._chosen, self._changes = first, self._changes + 1


class Target(Nearby):
    """Whom to fight."""

    _listen_ms = 0  # before it calls early again

    def __init__(self, badge: Badge, plan: Plan) -> None:
        super().__init__(badge, plan.system if knows("target." + plan.system) else "any")
        self._plan = plan
        self._marker = systems.load(plan.system).marker
        self.is_quick = plan.system in (QUICK[0], CONTEST)

    def ways_to(self, advert: Advert) -> list[str]:
        is_the_challenger = self._plan.system == CHAMPION and advert.number == self._plan.first
        if is_the_challenger or self._marker not in ("", advert.marker):
            return []
        return [""] + [side for side in (B, A) if self.is_quick and side in advert.joinable]

    def tick(self, elapsed_ms: int) -> None:
        """Connecting stops the scan, so in a crowd the name must first be a likely one."""
        number, side = self._chosen or (0, "")
        heard = self.badge.network.scanner.get(number)
        is_likely = heard and (len(self._choices) == 1 or heard.reports >= _LIKELY_REPORTS)
        is_linked = number in self.badge.arena.peers
        if self.aim and heard and heard.age_ms > _DEAF_MS and not is_linked:
            self._listen_ms = _LISTEN_MS
        self._listen_ms = max(0, self._listen_ms - elapsed_ms)
        self.aim = number if is_likely and not side and (is_linked or not self._listen_ms) else 0

    def pick(self, advert: Advert, side: str) -> None:
        from touche.badge.activities.reach import Reach

        self.go(Reach(self.badge, Plan(JOIN, first=side) if side else self._plan, advert))

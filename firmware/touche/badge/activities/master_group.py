"""A master's order to everyone near, such as an explosion in the tavern.

It is one ordinary order for each badge. They share a clock, which makes them a group to the laptop.
"""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.confirm import confirmation
from touche.badge.activities.menu import Menu, Tree
from touche.badge.activity import Activity, notice
from touche.badge.rpc_client import RequestClient
from touche.link.advert import claimed_number
from touche.master.courier import Courier
from touche.orders.order import DONE, KNOWN
from touche.rules.character import WORST_WOUND
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.badge.own.corrections import Corrections
    from touche.master.office import Office
    from touche.orders.order import SealedOrder
    from touche.rules.requests import Steps
    from touche.ui.display import Picture

# Two buttons cannot type, so the texts are ready-made. The console takes any.
_TEXTS = ("blast", "fire", "trap", "collapse", "gas", "magic", "come")
_ICONS = {"wound": "wounded", "heal": "heal", "condition": "drop", "lift": "drop", "gain": "bag"}
_ROOM_DBM = -85  # a fainter link would mostly fail
_MOST_LISTED = 40
_STEADY_REPORTS = 3  # before a signal's level is believed
_SPARED = "spared"  # as the answer of someone who is off-game


class GroupOrder:
    def __init__(self, office: Office, kind: str, argument: object, label: str, text: str) -> None:
        self.office = office
        self.label = label  # what it does, in words
        self._kind = kind
        self._argument = argument
        self._text = text
        self._clock = office.store.now
        self._sealed: dict[int, SealedOrder] = {}  # a second try sends the same, so it counts once

    def script(self) -> Steps:
        """For one badge. Returns its answer."""
        courier = Courier(self.office)
        status = yield "card", None
        if status["off_game"]:
            return _SPARED
        yield from courier.tell_time(status)
        yield from courier.tell_broadcasts(status)  # or the end of practice would undo the order
        if status["number"] not in self._sealed:
            self._sealed[status["number"]] = self.office.issue(
                status, self._kind, self._argument, self._text, self._clock
            )
        return (yield from courier.deliver(status, self._sealed[status["number"]]))


class GroupOrders(Tree):
    """The path is the kind, and then the order itself: its kind, its argument and its label."""

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge)
        self._office = office
        self._own: Corrections | None = None
        if self.store.character().own:
            from touche.badge.own.corrections import Corrections

            self._own = Corrections(self.store.character())

    def rows(self) -> list[Row]:
        if not self.path:
            self.title = "menu.group"
            kinds = ["wound", "heal"] + (self._own.kinds_for_all() if self._own else [])
            rows: list[Row] = [(_ICONS[kind], say("do." + kind), None, kind) for kind in kinds]
            kill, text = say("do.kill"), say("do.text")
            rows.append(("skull", kill, None, ("kill", None, kill)))
            return rows + [("sheet", text, None, ("changes", [], text))]
        if isinstance(self.path[-1], tuple):
            self.title = "do.text"
            texts = [say("tell." + key) for key in _TEXTS]
            is_all_text = self.path[-1][1] == []
            rows = [] if is_all_text else [(None, say("tell.nothing"), None, "")]
            return rows + [(None, text, None, text) for text in texts]
        return self._orders(self.path[0])

    def choose(self, meaning: Any) -> None:
        self._office.keep_open()
        if self.path and isinstance(self.path[-1], tuple):
            kind, argument, label = self.path[-1]
            order = GroupOrder(
                self._office, kind, argument, label if argument != [] else meaning, meaning
            )
            self.go(Gathering(self.badge, order))
        else:
            self.enter(meaning)

    def _orders(self, kind: str) -> list[Row]:
        self.title = "do." + kind
        if not self._own:
            labels = [(n, say("order." + kind, n)) for n in range(1, WORST_WOUND + 1)]
            return [(None, label, None, (kind, n, label)) for n, label in labels]
        from touche.badge.own.changes import change_in_words

        own = self.store.character().own
        assert own
        return [
            (None, label, None, ("changes", [change], change_in_words(own, change)))
            for _, label, _, change in self._own.rows_for_all(kind)
        ]


class Gathering(Menu):
    """Everyone who is heard. Those within reach are ticked, and choosing a name changes that."""

    title = "group.title"
    watches = True

    def __init__(self, badge: Badge, order: GroupOrder) -> None:
        super().__init__(badge)
        self._order = order
        self._heard: list[tuple[int, str]] = []  # badges' numbers, and aliases
        self._ticked: set[int] = set()
        self._is_confirming = False

    def tick(self, elapsed_ms: int) -> None:
        """Until the master steps into the list, which then holds still."""
        self.watches = self.watches and not (self.selected or self._is_confirming)
        network, listed = self.badge.network, [number for number, _ in self._heard]
        # The scanner keeps only the loudest few, so those who are listed must make way.
        reports = network.radio.reports
        reports[:] = [each for each in reports if claimed_number(each[2]) not in listed]
        for each in network.scanner.nearest_first(_ROOM_DBM) if self.watches else ():
            number = each.advert.number
            is_new = number not in listed and each.reports >= _STEADY_REPORTS
            if is_new and len(self._heard) < _MOST_LISTED:
                self._heard.append((number, wording.alias_of(each.advert.alias, number)))
                if each.dbm >= self.store.field["near_dbm"]:
                    self._ticked.add(number)
                self.badge.screen.touch()

    def rows(self) -> list[Row]:
        ticked, heard = self._ticked, self._heard
        rows: list[Row] = [
            ("radio", say("group.send"), "%d/%d" % (len(ticked), len(heard)), "send")
        ]
        rows.append(("aim", say("group.all"), None, "all"))
        return rows + [
            ("marker_green" if n in ticked else None, alias, None, n) for n, alias in heard
        ]

    def hint(self, meaning: Any) -> str | None:
        return say("group.hint") if self.watches else None

    def picture(self) -> Picture:
        if self._is_confirming:
            return confirmation(say("group.sure", len(self._ticked)), self._order.label)
        return super().picture()

    def on_next(self) -> None:
        if self._is_confirming:
            whom = [each for each in self._heard if each[0] in self._ticked]
            self.go(Sending(self.badge, self._order, whom))
        else:
            super().on_next()

    def choose(self, meaning: Any) -> None:
        self._order.office.keep_open()
        if meaning == "send":
            self._is_confirming = bool(self._ticked) and not self._is_confirming
        elif meaning == "all":
            self._ticked, self.selected = {number for number, _ in self._heard}, 0
        else:
            self._ticked ^= {meaning}


class Sending(Activity):
    """To one badge after another. It ends on those who were missed, and may try them again."""

    def __init__(self, badge: Badge, order: GroupOrder, whom: list[tuple[int, str]]) -> None:
        super().__init__(badge)
        self._order = order
        self._count = len(whom)
        self._left = whom
        self._missed: list[tuple[int, str]] = []
        self._spared = self._first = 0
        self._client: RequestClient | None = None

    def question(self) -> bool:
        return bool(self._left)

    def tick(self, elapsed_ms: int) -> None:
        office = self._order.office
        if self._left and not self._client:
            office.keep_open()
            self._client = RequestClient(self.badge.arena, self._left[0][0], self._order.script())
        elif self._client and self._client.turn(elapsed_ms):
            answer, whom = self._client.result, self._left.pop(0)
            self._spared += answer == _SPARED
            if answer not in (DONE, KNOWN, _SPARED):
                self._missed.append(whom)
            office.round.seek(whom[0])
            self._client = None
            self.badge.screen.touch()
        self.keeps_lit, self.target = bool(self._left), self._client.target if self._client else 0

    def picture(self) -> Picture:
        count = self._count - self._spared
        title = say("group.done", count - len(self._left) - len(self._missed), count)
        if self._left:
            return notice(
                "radio", "plain", title, say("call.text"), None, True, name=self._left[0][1]
            )
        if not self._missed:
            return notice("master", "good", title, self._order.label, say("button.ok"), False)
        rows = [(say("group.missed"), "")] + [(" " + alias, "") for _, alias in self._missed]
        data = {"name": title, "rows": rows, "first": self._first % len(rows)}
        return "sheet", (say("button.more"), say("button.again"), True), data

    def on_next(self) -> None:
        self._first += 1

    def on_ok(self) -> None:
        self._left, self._missed, self._first = self._missed, [], 0
        if not self._left:
            self.go_home()

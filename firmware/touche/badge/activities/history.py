"""The last fights and orders, and the fights that are not settled yet."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.menu import Menu
from touche.badge.activities.news import verdict_on
from touche.badge.activities.order_news import in_words
from touche.badge.activity import notice
from touche.orders.order import TEXT_MARK, Order
from touche.rules.requests import A, B
from touche.rules.systems import PEACEFUL
from touche.store.records import FOR_MASTER, PLAYING
from touche.ui.language import duration, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.orders.order import Ruling
    from touche.store.records import Entry, Opponent
    from touche.ui.display import Picture

_MOST_ROWS = 8
_FARTHEST_BACK = 24


class History(Menu):
    """A row's meaning is the lines of its page."""

    title = "menu.history"

    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._rows: list[Row] = []
        self._ruled: dict[bytes, tuple[int, list[int]]] = {}  # by fight: its row, and the rank
        self._nameless: set[bytes] = set()  # those of them whose own entry is still to be found
        self._opened: list[str] | None = None
        self._is_read = False

    def _read(self) -> None:
        """Not before the menu that has led here has given its memory back."""
        self._is_read = True
        for record in sorted(self.store.fights.all(), key=lambda record: -record["first"]):
            if record["status"] == FOR_MASTER:
                self._add("master", record, [say("news.master")])
            elif record["status"] == PLAYING:
                self._add("wait", record, [say("news.unsettled")])
        for entry in self.store.journal.last_effects(_FARTHEST_BACK):
            if "result" in entry and entry["fight"] in self._ruled:
                self._name(entry["fight"], entry["about"])
            elif len(self._rows) < _MOST_ROWS:
                self._add_effect(entry)
            elif not self._nameless:
                break

    def _add_effect(self, entry: Entry) -> None:
        if "result" in entry:
            about = entry["about"]
            verdict = verdict_on(self.store, entry["result"], about["side"])
            lines = [verdict.title(), verdict.effect(), self._ago(about["clock"])]
            if about["system"] in PEACEFUL and lines[1] == say("effect.none"):
                del lines[1]  # nobody expects a wound of bandaging
            self._add(verdict.icon, about, lines, entry["result"].get("contest"))
        elif order := Order.obeyed_in(entry):
            who, _, _ = order.name.partition(TEXT_MARK)
            lines = [in_words(self.store, order), who, self._ago(entry["at"])]
            if order.kind == "ruling":
                self._add_ruling(order.argument, lines)
            else:
                self._rows.append(("master", say("order.title"), None, lines))
        elif entry.get("event") in ("used", "self_inflicted") and (
            own := self.store.character().own
        ):
            from touche.badge.own.changes import Changes

            lines = Changes(own, entry["effect"]).lines[:3] + [self._ago(entry["at"])]
            self._rows.append(("sheet", say("deed." + entry["event"]), None, lines))

    def _add_ruling(self, ruling: Ruling, lines: list[str]) -> None:
        """It takes its fight's place. Until that is found, the opponent is only a number."""
        side, peer = (A, ruling["b"]) if ruling["a"] == self.store.number else (B, ruling["a"])
        changes = ruling["changes"][side] if ruling["changes"] else []
        wound = sum(change[1] for change in changes if change[0] == "wound")
        lines.insert(1, say("effect.wound" if wound else "effect.none", wound))
        fight = ruling["fight"]
        if fight not in self._ruled:
            about: Any = {"side": side, "peer": peer, "alias": "", "forced": True}
            self._ruled[fight] = len(self._rows), ruling["rank"]
            self._nameless.add(fight)
            self._rows.append(("master", wording.opponent(self.store, about), None, lines))
        elif ruling["rank"] > self._ruled[fight][1]:  # the highest stands, whichever came last
            place, _ = self._ruled[fight]
            self._ruled[fight] = place, ruling["rank"]
            self._rows[place] = self._rows[place][:3] + (lines,)

    def _name(self, fight: bytes, about: Opponent) -> None:
        place, _ = self._ruled[fight]
        icon, _, _, lines = self._rows[place]
        self._rows[place] = icon, wording.opponent(self.store, about), None, lines
        self._nameless.discard(fight)

    def rows(self) -> list[Row]:
        if not self._is_read:
            self._read()
        return self._rows

    def hint(self, meaning: list[str]) -> str | None:
        return meaning[0]

    def picture(self) -> Picture:
        if not self.rows():
            return notice("history", "plain", say(self.title), say("history.empty"), None, True)
        if self._opened is None:
            return super().picture()
        _, name, _, _ = self._rows[self.selected]
        data = {"name": name, "rows": [(line, "") for line in self._opened], "first": 0}
        return "sheet", (None, say("button.ok"), True), data

    def choose(self, meaning: list[str]) -> None:
        self._opened = None if self._opened else meaning

    def on_back(self) -> None:
        if self._opened is None:
            super().on_back()
        self._opened = None

    def _ago(self, clock: int) -> str:
        return say("time.ago", duration(max(0, self.store.now - clock)))

    def _add(self, icon: str, about: Opponent, lines: list[str], contest: object = None) -> None:
        name = wording.opponent(self.store, about)
        self._rows.append((icon, name, None, lines + [contest or say("start." + about["system"])]))

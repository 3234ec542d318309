"""Tells the player what a master has done, and who."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.orders.order import TEXT_MARK, Order
from touche.store.formats import Damaged
from touche.ui.language import duration, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.news import Obeyed
    from touche.store.character import CharacterStore
    from touche.ui.display import Picture

_FARTHEST_BACK = 12  # effects, in search of a name
_NAME_LETTERS = 16  # that fit beside the button's label


def in_words(store: CharacterStore, order: Order) -> str:
    own = store.character().own
    if order.kind == "changes" and not order.argument:
        return say("order.text")
    if order.kind == "changes" and own:
        from touche.badge.own.changes import Changes

        lines = Changes(own, order.argument).lines
        if len(lines) == 1:
            return lines[0]
    if order.kind == "ruling" and not order.argument["changes"]:
        return say("order.void")
    if order.kind == "phase":
        _, value = order.argument
        return say("phase." + value[0])
    # Strength is secret, so its number never shows.
    return say("order." + order.kind, order.argument[0] if order.kind == "day" else order.argument)


class OrderNews(Activity):
    def __init__(self, badge: Badge, news: Obeyed) -> None:
        super().__init__(badge)
        self._news = news
        self._who, self._what = "", say("order.changes")
        self._hurts = False
        self._opponent: str | None = None  # in the fight that it rules on
        try:
            entry = self.store.journal.entry_at(news.offset)
        except Damaged:
            return  # the next start finds the damage, and says so
        order, planned = Order.obeyed_in(entry), self.store.state.get("planned")
        if order is None:
            self._what = say("phase." + entry["value"])
            return
        self._who, self._what = order.name, in_words(self.store, order)
        self._hurts = order.kind in ("wound", "kill")
        if order.kind == "ruling":
            self._opponent = self._opponent_in(order.argument["fight"])
        if order.kind != "phase":
            return
        self._what = say("phase." + entry.get("value", self.store.phase()))
        if planned and "value" not in entry:  # the phase is as it was, so the news is what is next
            left = duration(self.store.next_phase_in() or 0)
            self._what = say("order.soon", say("phase." + planned[1]), left)

    def picture(self) -> Picture:
        self._news.mark_seen()
        data = wording.health(self.store.character())
        who, _, text = self._who.partition(TEXT_MARK)
        data["verdict"], data["act"] = (who, text) if text else (say("order.title"), who)
        data["effect"], data["name"] = self._what, self._opponent
        if self._hurts and not (text or self.store.character().own) and len(who) <= _NAME_LETTERS:
            data["name"] = who  # the bottom line is then what to act out, as after a fight
            data["act"] = say("act.dead" if data["dead"] else "act.%d" % -data["state"])
        data["icon"], data["tone"] = "master", "warn"
        return "result", (None, say("button.ok"), False), data

    def on_ok(self) -> None:
        self.badge.arena.inbox.dismiss(self._news)

    def _opponent_in(self, fight: bytes) -> str | None:
        for entry in self.store.journal.last_effects(_FARTHEST_BACK):
            if "result" in entry and entry["fight"] == fight:
                return say("result.foe", wording.opponent(self.store, entry["about"]))
        return None

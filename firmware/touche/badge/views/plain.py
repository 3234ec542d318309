"""How any fight looks with no screens of its own: an alert, menus, pages of text, and notices."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import notice
from touche.badge.views.choice import Choice
from touche.rules.requests import B, Choose, Number, Pick, Stay
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.fight.fight import Fight
    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture

_LAST_CALL_SECONDS = 8  # a page that is still on the screen then gives way to the choice


class View:
    keeps_lit = False  # also while the player has nothing to answer

    def __init__(self, badge: Badge, fight: Fight) -> None:
        self.badge = badge
        self.fight = fight
        self.opponent = wording.opponent(badge.store, fight.record)
        self._facts: Values | None = None  # those of the page
        self._page: Any = None
        self.begin(None)

    def begin(self, ask: Ask | None) -> None:
        """The fight has come to this ask, or waits."""
        self.options: list[Any] = []
        if isinstance(ask, Choose):
            self.options = [each for each in ask.options if ask.allows(each)]
        self.selected = 0
        self.taken: list[Any] = []  # for a system's own view of a pick
        self._is_alert = ask is not None and ask.name in ("window", "challenge")
        self._choice: Choice | None = None

    def question(self) -> Any:
        """What is on the screen besides the ask: the oldest page that the player has not read."""
        shown, unread = self.fight.exchange.shown, self.fight.exchange.unread
        while unread and shown[unread[0]] is not self._facts:
            key = "show.%s.%s" % (self.fight.record["system"], unread[0])
            if knows(key):
                self._facts = shown[unread[0]]
                self._page = self.page(key, self._facts, self.fight.side)
            else:
                del unread[0]
        if not unread:
            self._facts = self._page = None
        return self._page

    def asking(self, ask: Ask, seconds: int) -> Picture:
        if isinstance(ask, Stay) or seconds <= min(_LAST_CALL_SECONDS, ask.seconds // 2):
            self.fight.exchange.unread.clear()
        return self._unread_page(seconds) or self.choosing(ask, seconds)

    def waiting(self) -> Picture:
        return self._unread_page(None) or self.idling()

    def on_next(self, ask: Any) -> Any:
        """Like `on_ok`, returns the answer if this press gives one."""
        if self._is_alert:
            return "decline" if "decline" in self.options else "flee"
        self.selected = (self.selected + 1) % len(self.options)
        return None

    def on_ok(self, ask: Any) -> Any:
        if self.question():
            del self.fight.exchange.unread[0]
            return None
        return self.take(ask)

    def at_time_out(self, ask: Ask) -> Any:
        """A victim who has got as far as an ability has chosen it. None is silence."""
        if isinstance(ask, Stay):
            return True
        option = self.options[self.selected] if ask.name == "window" else None
        return option if option in self.fight.fighters[B].get("abilities", ()) else None

    # A system's own view replaces these four, and `on_next`.

    @staticmethod
    def page(key: str, facts: Values, side: str) -> tuple[str, Values]:
        """The screen and the data for a `Show` that has the text `key`."""
        return "page", wording.page(key, facts, side)

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if self._is_alert:
            return self._alert(ask, seconds)
        if isinstance(ask, Stay):
            title, text = say("stay." + ask.name), say("stay.%s.text" % ask.name)
            more = {"seconds": seconds, "total": ask.seconds, "name": self.opponent}
            return notice("wait", "warn", title, text, None, ask.party != B, None, **more)
        return self._menu(ask).picture(self.selected, seconds)

    def idling(self) -> Picture:
        fight = self.fight
        key = "wait.%s.%s" % (fight.record["system"], fight.side)
        text = say("wait.turn" if fight.has_begun() else key if knows(key) else "wait.answer")
        title, more = say("wait.title"), {"name": self.opponent, "marker": fight.marker}
        return notice("wait", "plain", title, text, None, fight.is_interruptible(), None, **more)

    def take(self, ask: Ask) -> Any:
        if self._is_alert:
            self._is_alert = "accept" in self.options
            return "accept" if self._is_alert else None
        menu = self._menu(ask)
        answer = menu.take(self.selected)
        self.options, self.selected = menu.options, menu.selected
        return answer

    def _alert(self, ask: Ask, seconds: int) -> Picture:
        """A challenge, or the victim's window."""
        fight, options, system = self.fight, self.options, self.fight.record["system"]
        data = {"name": self.opponent, "marker": fight.marker, "seconds": seconds}
        data["total"] = ask.seconds
        if "accept" in options:
            has_champion = "champion" in options
            data["title"] = fight.preset or say("challenge." + system)
            data["hint"] = say("hint.champion") if has_champion else None
            return "alert", (say("button.decline"), say("button.accept"), has_champion), data
        key, may_flee = "alert." + system, "flee" in options
        data["title"] = say(key if knows(key) else "alert.title" if may_flee else "alert.caught")
        return (
            "alert",
            (say("button.flee") if may_flee else None, say("button.answer"), False),
            data,
        )

    def _unread_page(self, seconds: int | None) -> Picture | None:
        page = self.question()
        return page and (
            page[0],
            (None, say("button.go_on"), False),
            dict(page[1], seconds=seconds),
        )

    def _menu(self, ask: Ask) -> Choice:
        if self._choice is None:
            store, fight = self.badge.store, self.fight
            if isinstance(ask, Pick):
                from touche.badge.views.picking import Picking

                self._choice = Picking(store, fight, ask)
            elif isinstance(ask, Number):
                from touche.badge.views.counting import Counting

                self._choice = Counting(store, fight, ask)
            else:
                self._choice = Choice(store, fight, ask, self.options)
                return self._choice
            self.options, self.selected = self._choice.options, self._choice.selected
        return self._choice

"""What players do to their own characters. Each deed is confirmed, and is one commit."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.confirm import confirmation
from touche.badge.activity import Activity
from touche.badge.own.changes import Changes, change_in_words, prompt_after
from touche.badge.own.deeds import Deeds
from touche.fight.news import Refusal
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.rules.character import Change
    from touche.store.records import Entry
    from touche.ui.display import Picture

_DICE_BYTES = 16


class _Deed(Activity):
    """`next` is yes. Time has passed by then, so a deed asks again whether it is allowed."""

    event = ""

    def __init__(self, badge: Badge, name: str, menu: type[Activity]) -> None:
        super().__init__(badge)
        self._name = name
        self._menu = menu  # that has led here

    def picture(self) -> Picture:
        return confirmation(say("confirm." + self.event), self._name)

    def on_ok(self) -> None:
        self.go(self._menu(self.badge))

    def record(self, value: Any, changes: list[Change], title: str, told: list[Change]) -> None:
        store, draft = self.store, self.store.draft()
        draft.correct(changes, store.health)
        entry: Entry = {"event": self.event, "value": value, "effect": changes}
        entry["at"] = store.character().now
        try:
            store.commit_effect({"condition": draft.condition}, entry)
        except OSError:
            self.badge.arena.inbox.tell(Refusal(None, "full", True))
        else:
            self.go(Done(self.badge, title, told))


class Use(_Deed):
    event = "used"

    def on_next(self) -> None:
        deeds, item = Deeds(self.store), self._name
        if deeds.is_able() and item in deeds.character.free_items():
            changes = deeds.character.using(item, lambda: self.badge.random(_DICE_BYTES))
            self.record(item, changes, item, changes[1:] or changes)  # the first is its loss
        else:
            self.on_ok()


class Suffer(_Deed):
    event = "self_inflicted"

    def __init__(self, badge: Badge, change: Change, menu: type[Activity]) -> None:
        super().__init__(badge, change_in_words(Deeds(badge.store).own, change), menu)
        self._change = change

    def on_next(self) -> None:
        if self._change in Deeds(self.store).mishaps():
            changes = [self._change]
            self.record(self._change[1], changes, say("mishap.done"), changes)
        else:
            self.on_ok()


class Done(Activity):
    def __init__(self, badge: Badge, title: str, changes: list[Change]) -> None:
        super().__init__(badge)
        character: Any = self.store.character()
        self._changes = Changes(character.own, changes)
        self._pages = self._changes.pages()
        self._title = title
        self._prompt = prompt_after(character, changes)

    def picture(self) -> Picture:
        if self._pages:
            return "page", (None, say("button.go_on"), False), self._pages[0]
        data = wording.health(self.store.character())
        data["verdict"], data["effect"] = self._title, self._changes.in_a_line()
        data["act"] = self._prompt or say("act.dead" if data["dead"] else "act.deed")
        data["icon"], data["tone"] = "sheet", "plain"
        return "result", (None, say("button.ok"), False), data

    def on_ok(self) -> None:
        if self._pages:
            del self._pages[0]
        else:
            self.go_home()

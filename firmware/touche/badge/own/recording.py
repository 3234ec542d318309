"""What players do to their own characters. Each deed is confirmed, and is one commit."""

from __future__ import annotations

from touche.badge.activities.confirm import confirmation
from touche.badge.activity import Activity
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
        try:
            self._commit({"event": self.event, "value": value, "effect": changes})
        except OSError:
            self.badge.arena.inbox.tell(Refusal(None, "full", True))
        else:
            from touche.badge.own.done import Done

            self.go(Done(self.badge, title, told))

    def _commit(self, entry: Entry) -> None:
        """Raises `OSError`."""
        character = self.store.character()
        draft, entry["at"] = character.draft(self.store.clock_synced), character.now
        draft.correct(entry["effect"], self.store.health)
        self.store.commit_effect({"condition": draft.condition}, entry)


class Use(_Deed):
    event = "used"

    def on_next(self) -> None:
        if changes := self._changes():
            item = self._name
            self.record(item, changes, item, changes[1:] or changes)  # the first is its loss
        else:
            self.on_ok()

    def _changes(self) -> list[Change]:
        deeds = Deeds(self.store)
        if not (deeds.is_able() and self._name in deeds.character.free_items()):
            return []
        return deeds.character.using(self._name, lambda: self.badge.random(_DICE_BYTES))


class Suffer(_Deed):
    event = "self_inflicted"

    def __init__(self, badge: Badge, change: Change, menu: type[Activity]) -> None:
        from touche.badge.own.changes import change_in_words

        super().__init__(badge, change_in_words(Deeds(badge.store).own, change), menu)
        self._change = change

    def on_next(self) -> None:
        if self._change in Deeds(self.store).mishaps():
            changes = [self._change]
            self.record(self._change[1], changes, say("mishap.done"), changes)
        else:
            self.on_ok()

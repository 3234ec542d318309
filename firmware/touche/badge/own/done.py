"""What a player has just done to their own character."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.badge.own.changes import Changes, prompt_after
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.rules.character import Change
    from touche.ui.display import Picture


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

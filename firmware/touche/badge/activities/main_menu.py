"""Everything that is not the plain attack."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities._fight_rows import fight_rows
from touche.badge.activities._menu import Menu
from touche.fight.arena import RESUME
from touche.rules.character import helpless
from touche.store.records import PLAYING
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities._menu import Row

_PAGES = ("dice", "sheet", "history", "settings")


class MainMenu(Menu):
    title = "menu.title"

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            ("wait", say("menu.resume"), None, ("resume", head))
            for head in self.badge.arena.records.heads()
            if head["status"] == PLAYING and head["begun"]
        ]
        life = self.badge.life
        if life.identity["monsters"]:
            rows.append(("wolf", say("menu.monsters"), None, ("monsters",)))
        if not helpless(wording.health(life)):
            rows += fight_rows(life)
            if "office" in life.identity:
                rows.append(("master", say("menu.witness"), None, ("whom", "witness", "witness")))
        rows.append(("heart", say("menu.card"), None, ("card",)))
        return rows + [(page, say("menu." + page), None, (page,)) for page in _PAGES]

    def hint(self, meaning: Any) -> str | None:
        return wording.opponent(self.badge.life, meaning[1]) if meaning[0] == "resume" else None

    def choose(self, meaning: Any) -> None:
        if meaning[0] == "resume":
            self.badge.arena.chores.append((RESUME, None, [meaning[1]["id"]]))
        else:
            self.badge.go(*meaning)


ACTIVITY = MainMenu

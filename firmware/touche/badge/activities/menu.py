"""A list to step through with `next` and choose from with `ok`."""

from __future__ import annotations

from touche.badge.activity import Activity
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from touche.ui.display import Picture

    Row: TypeAlias = tuple[str | None, str, str | None, Any]  # icon, label, detail, its meaning


class Menu(Activity):
    """The last row always leads back, for those who have not found the hold."""

    title = ""  # a text's key
    selected = 0
    _has_stepped = False  # and nothing else has happened since the last picture
    steps = True
    refresh_ms = 60_000  # wording the rows outlasts a tap, and a commit brings them up to date

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def choose(self, meaning: Any) -> None:
        raise NotImplementedError

    def hint(self, meaning: Any) -> str | None:
        return None

    def heading(self) -> str:
        return say(self.title)

    def picture(self) -> Picture:
        if not self._has_stepped:  # wording the rows takes as long as drawing them
            self._shown = self.rows() + [("back", say("menu.back"), None, None)]
            self._title = self.heading()
            self._buttons = say("button.next"), say("button.choose"), True
        rows, self._has_stepped = self._shown, False
        self.selected %= len(rows)
        _, _, _, meaning = self._shown[self.selected]
        if len(rows) == 2:  # what is to be confirmed stays in view
            _, _, _, meaning = rows[0]
        data = {
            "title": self._title,
            "rows": [row[:3] for row in rows],
            "selected": self.selected,
            "hint": None if meaning is None else self.hint(meaning),
        }
        return "menu", self._buttons, data

    def on_next(self) -> None:
        self.selected = (self.selected + 1) % len(self._shown)
        self._has_stepped = True

    def on_ok(self) -> None:
        self._has_stepped = False
        _, _, _, meaning = self._shown[self.selected]
        if meaning is None:
            self.on_back()
        else:
            self.choose(meaning)


class Tree(Menu):
    """A menu whose rows lead to further rows."""

    path: tuple[Any, ...] = ()  # the meanings of the rows that were chosen on the way here

    def enter(self, meaning: Any, is_grave: bool = False) -> None:
        """Before what cannot be undone the way back is selected, so a double press is harmless."""
        self.path, self.selected = self.path + (meaning,), -1 if is_grave else 0

    def leave(self) -> None:
        self.go_home()

    def on_back(self) -> None:
        if not self.path:
            self.leave()
        self.path, self.selected = self.path[:-1], 0

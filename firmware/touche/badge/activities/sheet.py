"""The character's own sheet. Strength shows only while `ok` is held."""

from __future__ import annotations

from touche.badge.activities import _options as options
from touche.badge.activity import Activity
from touche.rules import systems
from touche.rules.fields import FLAG, LIST, WHOLE
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activity import Picture
    from touche.badge.badge import Badge
    from touche.rules.requests import Values

_SECRET = "strength"
_ROWS_A_PAGE = 3


class Sheet(Activity):
    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._first = 0
        self._showing = False
        self._defaults: Values = {}
        self._rows: list[tuple[str, str]] = []
        self._unread = list(badge.life.rulebooks[0]["systems"])

    def tick(self, elapsed_ms: int) -> None:
        if self._unread:  # one system for each turn: together they would not fit in memory
            name, written = self._unread.pop(), self.badge.life.identity["sheet"]
            for key, (kind, default, _) in systems.load(name).fighter.items():
                # The skirmish has a dozen skills, so it lists only those that were given.
                if kind in (WHOLE, FLAG, LIST) and (name != "skirmish" or key in written):
                    self._defaults[key] = default
            if not self._unread:
                self._rows, self.badge.redraw = _plain_rows(self.badge, self._defaults), True
        if self._showing and not self.badge.gestures.down:
            self._showing, self.badge.redraw = False, True

    def picture(self) -> Picture:
        life, rows = self.badge.life, self._rows[:]
        if _SECRET in self._defaults:
            strength = life.character().value(_SECRET, self._defaults[_SECRET])
            rows.insert(0, (say("sheet." + _SECRET), str(strength) if self._showing else "?"))
        at = 1 if _SECRET in self._defaults else 0
        for name in sorted(life.identity["sheet"]["abilities"], reverse=True):
            uses = options.row(self.badge, name)[2] or ""
            rows[at:at] = [(name, uses), (" " + (options.hint(self.badge, name) or ""), "")]
        if self._first >= len(rows):
            self._first = 0
        data = {"name": life.identity["name"], "rows": rows, "first": self._first}
        return "sheet", (say("button.more"), say("button.strength") if at else None, True), data

    def on_next(self) -> None:
        self._first += _ROWS_A_PAGE

    def on_ok(self) -> None:
        self._first, self._showing = 0, True


def _plain_rows(badge: Badge, defaults: Values) -> list[tuple[str, str]]:
    """Numbers and flags, and then the lists, with a row for each kind of word in one."""
    from touche.badge.views._words import word

    character, rows, lists = badge.life.character(badge.arena.records.reserved()), [], []
    for key in sorted(defaults):
        label, value = say("sheet." + key), character.value(key, defaults[key])
        if isinstance(value, list):
            lists.append((label, ""))
            for item in sorted(set(value)):
                lists.append((" " + word(key, item, ""), "×%d" % value.count(item)))
        elif key != _SECRET:
            value = max(0, value - character.used(key)) if key == "arrows" else value
            rows.append((label, word(key, value, "")))
    if "skirmish" in badge.life.rulebooks[0]["systems"]:
        rows += systems.load("skirmish").gear_rows(character)
    return rows + lists


ACTIVITY = Sheet

"""The character's own sheet. Strength and attributes show only while `ok` is held."""

from __future__ import annotations

from touche import overlays
from touche.badge import wording
from touche.badge.activity import Activity
from touche.rules import systems
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.rules.requests import Values
    from touche.ui.display import Picture

_SECRET = "strength"
_ROWS_A_PAGE = 3


def field_rows(key: str, value: object) -> list[tuple[str, str]]:
    """A list takes a row for each kind of word in it."""
    label = say("sheet." + key)
    if isinstance(value, dict):
        return [(label, str(value.get("name", "")))]
    if isinstance(value, list):
        items = sorted({item for item in value if isinstance(item, (str, int))})
        rows = [(" " + wording.word(key, item, ""), "×%d" % value.count(item)) for item in items]
        return [(label, "")] + rows
    return [(label, wording.word(key, value, ""))]


class Sheet(Activity):
    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._first = 0
        self._is_revealing = False
        self._values: Values = {}
        self._gear: list[tuple[str, str]] = []
        self._rows: list[tuple[str, str]] = []
        self._secrets: list[tuple[str, int]] = []
        self._unread = list(self.store.rulebook["systems"])
        if not self._unread:
            self._finish()

    def tick(self, elapsed_ms: int) -> None:
        if self._unread:  # one system for each turn: together they may not fit in memory
            self._read(self._unread.pop())
            overlays.trim()
            if not self._unread:
                self._finish()
                self.badge.screen.touch()
        if self._is_revealing and not self.badge.gestures.holds_ok():
            self._is_revealing = False
            self.badge.screen.touch()

    def picture(self) -> Picture:
        store, secrets = self.store, self._secrets
        rows = [(label, str(value) if self._is_revealing else "?") for label, value in secrets]
        for name in sorted(store.identity["sheet"]["abilities"]):
            if hint := wording.ability_hint(store, name):
                rows += [(name, wording.uses_left(store, name)), (" " + hint, "")]
            else:
                rows.append((name, ""))  # a mere word
        rows += self._rows
        if self._first >= len(rows):
            self._first = 0
        data = {"name": store.identity["name"], "rows": rows, "first": self._first}
        ok = say("button.show" if secrets[1:] else "button.strength") if secrets else None
        return "sheet", (say("button.more"), ok, True), data

    def on_next(self) -> None:
        self._first += _ROWS_A_PAGE

    def on_ok(self) -> None:
        self._is_revealing = True
        if self._first >= len(self._secrets):
            self._first = 0

    def _read(self, name: str) -> None:
        system, character = systems.load(name), self.store.character(self.store.fights.reserved())
        self._values.update(system.listed(character))
        self._gear += system.gear_rows(character)

    def _finish(self) -> None:
        character = self.store.character()
        if character.own:
            from touche.badge.own.standing import secrets_of

            self._secrets = secrets_of(character)
        elif _SECRET in self._values:
            self._secrets = [(say("sheet." + _SECRET), self._values[_SECRET])]
        self._rows = self._plain_rows()

    def _plain_rows(self) -> list[tuple[str, str]]:
        """Numbers and flags, then gear, and then the lists."""
        rows, lists = [], []
        for key in sorted(self._values):
            if isinstance(self._values[key], list):
                lists += field_rows(key, self._values[key])
            elif key != _SECRET:
                rows += field_rows(key, self._values[key])
        return rows + self._gear + lists

"""An ask as a menu."""

from __future__ import annotations

from touche.badge import wording
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from touche.fight.fight import Fight
    from touche.rules.requests import Ask
    from touche.store.character import CharacterStore
    from touche.ui.display import Picture

    Row: TypeAlias = tuple[str | None, str, str | None]  # icon, label, detail

_NEAR = 3  # no panel shows a row further than this from the selected one


class Choice:
    """One of a `Choose`'s options. Only the rows in view are worded: a deck has many."""

    def __init__(self, store: CharacterStore, fight: Fight, ask: Ask, options: list[Any]) -> None:
        self.options = options
        self.selected = 0
        self._store = store
        self._ask = ask
        self._abilities = fight.fighters[ask.party].get("abilities", ())
        # Systems share the window, so there each may have its own words.
        self._topic = fight.record["system"] if ask.name == "window" else ask.name
        self._rows: dict[int, Row] = {}

    def take(self, selected: int) -> object:
        """The answer, if that row completes one. Otherwise `options` and `selected` may change."""
        self.selected = selected
        return self.options[selected]

    def row(self, option: Any) -> Row:
        if option in self._abilities:
            return "star", option, wording.uses_left(self._store, option)
        label = wording.word(self._topic, option, self._ask.party)
        return wording.OPTION_ICONS.get(option), label, None

    def reword(self) -> None:
        self._rows = {}

    def picture(self, selected: int, seconds: int) -> Picture:
        ask, options, key = self._ask, self.options, "hint." + self._ask.name
        near = range(max(0, selected - _NEAR), min(len(options), selected + _NEAR + 1))
        self._rows = {at: self._rows.get(at) or self.row(options[at]) for at in near}
        hint = " ".join(wording.lines(key, ask.facts or {}, ask.party)) if knows(key) else None
        if options[selected] in self._abilities:
            hint = wording.ability_hint(self._store, options[selected])
        data = {
            "title": say("ask." + ask.name),
            "rows": [self._rows.get(at, (None,)) for at in range(len(options))],
            "selected": selected,
            "seconds": seconds,
            "hint": hint,
        }
        return "menu", (say("button.next"), say("button.choose"), False), data

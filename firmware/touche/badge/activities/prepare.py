"""What the starter of a fight chooses before picking a target, such as an ability."""

from __future__ import annotations

from touche.badge.activities import _options as options
from touche.badge.activities._menu import Menu
from touche.rules import systems
from touche.rules.requests import A, Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities._menu import Row
    from touche.badge.badge import Badge
    from touche.rules.requests import Ask


class Prepare(Menu):
    def __init__(self, badge: Badge, name: str, preset: str, aiming: bool) -> None:
        super().__init__(badge)
        self._fight = (name, preset)
        self._aiming = aiming
        ask = _first_ask(badge, name, preset)
        self._options = list(ask.options) if isinstance(ask, Choose) else []
        self.title = "ask." + ask.name if ask else ""

    def tick(self, elapsed_ms: int) -> None:
        if len(self._options) < 2:
            self.choose(self._options[0] if self._options else None)

    def rows(self) -> list[Row]:
        return [options.row(self.badge, option) + (option,) for option in self._options]

    def hint(self, meaning: Any) -> str | None:
        return options.hint(self.badge, meaning)

    def choose(self, meaning: Any) -> None:
        self.badge.go("target", self._fight[0], self._fight[1], meaning, self._aiming)


def _first_ask(badge: Badge, name: str, preset: str) -> Ask | None:
    from touche.rules.fields import Invalid

    system, life = systems.load(name), badge.life
    settings = system.settings_for(life.rulebooks[0]["systems"][name][preset])
    sheet = system.sheet_for(life.character(badge.arena.records.reserved()), 0)
    try:
        return system.first_ask(system.fighter_for(sheet, settings, A), settings)
    except Invalid:
        return None  # new rules no longer allow this sheet, and the offer will say so


ACTIVITY = Prepare

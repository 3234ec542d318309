"""What a game's own rules let a player set about at this moment."""

from __future__ import annotations

from touche.fight.admission import Plan
from touche.rules import systems
from touche.rules.character import helpless
from touche.rules.own.book import CONDITION, COUNTER, ITEM
from touche.rules.phases import TIMERS_STAND, TRUCE
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.rules.character import Change
    from touche.rules.own.character import OwnCharacter
    from touche.store.character import CharacterStore

_MOST_WOUND = 9  # in one record


class Deeds:
    def __init__(self, store: CharacterStore) -> None:
        character: Any = store.character(store.fights.reserved())
        self.character: OwnCharacter = character
        self.own = self.character.own
        self._phase = store.phase()
        self._health = self.character.health()

    def is_able(self) -> bool:
        return not (self._phase in TIMERS_STAND or helpless(self._health))

    def may_start(self, system: str) -> bool:
        keeps_peace = self._phase == TRUCE or self.character.is_noncombatant()
        return self.is_able() and (not keeps_peace or system in systems.PEACEFUL)

    def mishaps(self) -> list[Change]:
        """Those that the game lets a player record. None makes anything better."""
        own, health = self.own, self._health
        if self._phase in TIMERS_STAND or health["dead"]:
            return []
        game, held = own.game(), self.character.conditions()
        most = min(health["hits"] or health["state"] - game["lowest"], _MOST_WOUND)
        wounds = [["wound", n + 1] for n in range(most * game["self_inflicted"])]
        return wounds + [
            ["condition", name]
            for name in own.names(CONDITION)
            if own.get(CONDITION, name)["self_inflicted"] and name not in held
        ]

    def menu_rows(self, open_items: object, open_mishaps: object) -> list[Row]:
        """For the main menu. A row means a `Plan`, or one of these two."""
        own = self.own
        rows: list[Row] = []
        if self.may_start(systems.CONTEST):
            from touche.rules.own.offers import contests_for

            names = contests_for(self.character)
            rows += [("sword", name, None, Plan(systems.CONTEST, name)) for name in names]
        if own.names(ITEM) or own.names(COUNTER):
            rows.append(("bag", say("menu.items"), None, open_items))
        if own.names(ITEM) and own.game()["searching"] and self.may_start("search"):
            rows.append(("hold", say("start.search"), None, Plan("search")))
        if self.mishaps():
            rows.append(("wounded", say("menu.mishap"), None, open_mishaps))
        return rows

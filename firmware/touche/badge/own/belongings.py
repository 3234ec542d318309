"""The menus of a player's items and counters, and of the mishaps that they may record."""

from __future__ import annotations

from touche.badge.activities.menu import Menu, Tree
from touche.badge.own.deeds import Deeds
from touche.badge.own.pages import cut, term_name
from touche.fight.admission import Plan
from touche.rules.own.book import COUNTER, ITEM
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.rules.character import Change

_HINT_LETTERS = 42
_ROW_LETTERS = 20


def _row(icon: str, name: str, amount: str, meaning: object) -> Row:
    return icon, cut(name, _ROW_LETTERS - len(amount)), amount, meaning


class Belongings(Tree):
    """The path is an item. A counter's row means its name in a tuple, and leads nowhere."""

    def heading(self) -> str:
        return str(self.path[0]) if self.path else say("menu.items")

    def rows(self) -> list[Row]:
        if self.path:
            return self._ways(self.path[0])
        character = Deeds(self.store).character
        items, counters = character.items(), character.counters()
        rows: list[Row] = [_row("bag", name, "×%d" % items[name], name) for name in sorted(items)]
        return rows + [
            _row("star", name, "%d/%d" % counters[name], (name,)) for name in sorted(counters)
        ]

    def hint(self, meaning: Any) -> str | None:
        character = Deeds(self.store).character
        own = character.own
        if isinstance(meaning, tuple):
            return say("refill." + own.get(COUNTER, meaning[0])["refill"])
        if self.path:
            return None
        if meaning not in character.free_items():
            return say("item.staked")
        item = own.get(ITEM, meaning)
        hint = say("item.usable") if item["use"] else ""
        for name in sorted(item["adds"]):
            longer = (hint and hint + ", ") + "%s %+d" % (term_name(name), item["adds"][name])
            hint = longer if len(longer) <= _HINT_LETTERS else hint
        return hint or None

    def choose(self, meaning: Any) -> None:
        if isinstance(meaning, Plan):
            from touche.badge.activities.attack import Target

            self.go(Target(self.badge, meaning))
        elif self.path:
            from touche.badge.own.recording import Use

            self.go(Use(self.badge, self.path[0], Belongings))
        elif isinstance(meaning, str) and self._ways(meaning):
            self.enter(meaning)

    def _ways(self, item: str) -> list[Row]:
        deeds = Deeds(self.store)
        rows: list[Row] = []
        if item not in deeds.character.free_items():
            return []
        if deeds.own.get(ITEM, item)["use"]:
            if deeds.is_able():
                rows.append(("heart", say("item.use"), None, item))
            if deeds.may_start("dose"):
                rows.append(("heal", say("start.dose"), None, Plan("dose", item)))
        if deeds.own.game()["handing_over"] and deeds.may_start("give"):
            rows.append(("arrow", say("start.give"), None, Plan("give", item)))
        return rows


class Mishaps(Menu):
    """A trap or a dart, which no badge has seen. A row's meaning is its change."""

    title = "menu.mishap"

    def rows(self) -> list[Row]:
        return [
            ("wounded", say("effect.wound", change[1]), None, change)
            if change[0] == "wound"
            else ("drop", change[1], None, change)
            for change in Deeds(self.store).mishaps()
        ]

    def hint(self, meaning: Change) -> str | None:
        return say("mishap.hint")

    def choose(self, meaning: Change) -> None:
        from touche.badge.own.recording import Suffer

        self.go(Suffer(self.badge, meaning, Mishaps))

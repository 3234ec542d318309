"""How a contest, a gift, an item's use and a search look. Their options are the masters' words."""

from __future__ import annotations

from touche.badge.activity import notice
from touche.badge.views.choice import Choice
from touche.badge.views.plain import View
from touche.rules.systems import CONTEST
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.badge.views.choice import Row
    from touche.fight.fight import Fight
    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture

_OPENINGS = ("window", "challenge")
_HINT_LETTERS = 42
_SHORT_LETTERS = 15  # of a name that leaves room for its count


class OwnChoice(Choice):
    def row(self, option: Any) -> Row:
        items = (self._ask.facts or {}).get("items")
        if items is None:
            return "skull" if option in _fatal(self._ask) else None, option, None
        if option in items:
            return "bag", option, "×%d" % items[option] if len(option) <= _SHORT_LETTERS else None
        return "back", say("option.take.leave"), None

    def picture(self, selected: int, seconds: int) -> Picture:
        screen, buttons, data = super().picture(selected, seconds)
        facts = self._ask.facts or {}
        if self._ask.name == "move":
            costs, left = facts["costs"][self.options[selected]], facts["counters"]
            hint = ", ".join([say("move.cost", costs[n], left[n], n) for n in sorted(costs)])
            data["hint"] = (hint if len(hint) <= _HINT_LETTERS else say("move.costly")) or None
        elif facts.get("items") == {}:
            data["hint"] = say("search.empty")
        return screen, buttons, data


class OwnView(View):
    def __init__(self, badge: Badge, fight: Fight) -> None:
        super().__init__(badge, fight)
        self._pages: list[Values] = []  # of the last round, as far as they are unread

    def begin(self, ask: Ask | None) -> None:
        super().begin(ask)
        self._doubted: str | None = None  # a fatal option that awaits its confirmation
        if ask and ask.name not in _OPENINGS:
            self._choice = OwnChoice(self.badge.store, self.fight, ask, self.options)

    def question(self) -> Any:
        exchange = self.fight.exchange
        facts = exchange.shown["round"] if "round" in exchange.unread else None
        if facts is not self._facts:
            from touche.badge.own.pages import round_pages

            self._facts, self._pages = facts, round_pages(facts) if facts else []
        return ("page", self._pages[0]) if self._pages else None

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if self._doubted:
            from touche.badge.activities.confirm import confirmation

            return confirmation(say("confirm.fatal"), self._doubted, seconds=seconds)
        screen, buttons, data = super().choosing(ask, seconds)
        fight, system = self.fight, self.fight.record["system"]
        if screen == "alert" and system == CONTEST:
            data["title"] = fight.settings["layout"].alert or fight.preset
        elif screen == "alert":  # an item is no cause for alarm
            (no, yes, _), more = buttons, {"name": fight.preset, "seconds": seconds}
            return notice(
                "bag", "plain", say("offer." + system), self.opponent, yes, False, no, **more
            )
        return screen, buttons, data

    def on_next(self, ask: Any) -> Any:
        return self._doubted or super().on_next(ask)

    def on_ok(self, ask: Any) -> Any:
        if self.question():
            del self._pages[0]
        elif self._doubted:
            self._doubted = None
        elif (answer := self.take(ask)) in _fatal(ask):
            self._doubted = answer
        else:
            return answer
        return None


def _fatal(ask: Ask) -> list[str]:
    return list((ask.facts or {}).get("fatal", ()))

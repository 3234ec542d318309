"""The duel's screens: a choice over the board, and each round's dice and effect."""

from __future__ import annotations

from touche.badge.views.plain import View
from touche.rules.requests import A, other
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.rules.systems.tactic.rules import Board, Round
    from touche.ui.display import Picture

_ICONS = {"crab": "crab", "wolf": "wolf", "cat": "cat", "concede": "flag"}
_LAST_CALL_SECONDS = 8  # a round that is still on the screen then gives way to the choice


class Duel(View):
    _read: Values | None = None  # the last round that the player has looked at

    def question(self) -> Any:
        latest = self.fight.exchange.shown.get("round")
        return None if latest is self._read else latest

    def asking(self, ask: Ask, seconds: int) -> Picture:
        if seconds <= min(_LAST_CALL_SECONDS, ask.seconds // 2):
            self._read = self.fight.exchange.shown.get("round")
        rows = [(_ICONS.get(option), say("option." + option)) for option in self.options]
        return self._duel_page(say("ask." + ask.name), rows, seconds)

    def waiting(self) -> Picture:
        return self._duel_page(say("duel.waiting"), [], None)

    def on_ok(self, ask: Ask) -> Any:
        if self.question():
            self._read = self.question()
            return None
        return self.options[self.selected]

    def _duel_page(self, title: str, rows: list[Any], seconds: int | None) -> Picture:
        shown: Any = self.fight.exchange.shown
        side = self.fight.side
        if self.question():
            return _round(shown["round"], side, self.opponent, seconds)
        data = {
            "board": _board(
                shown["round" if _is_mid_round(shown) else "board"], side, self.opponent
            ),
            "title": title,
            "options": rows,
            "selected": self.selected,
            "seconds": seconds,
        }
        if not rows:
            return "duel_choice", (None, None, False), data
        return "duel_choice", (say("button.next"), say("button.choose"), False), data


def last_page(shown: Values, side: str, opponent: str) -> Picture | None:
    """The round that ended the duel, which the player has not seen yet."""
    return _round(shown["round"], side, opponent, None) if _is_mid_round(shown) else None


def _is_mid_round(shown: Values) -> bool:
    return "round" in shown and bool(shown["round"]["round"] == shown["board"]["round"])


def _board(facts: Board, side: str, opponent: str) -> Values:
    return {
        "round": facts["round"],
        "attacking": facts["attacker"] == side,
        "balance": facts["balance"] if side == A else -facts["balance"],
        "carry": facts["carry"],
        "my_boxes": facts["boxes"][side],
        "their_boxes": facts["boxes"][other(side)],
        "opponent": opponent,
    }


def _round(facts: Round, side: str, opponent: str, seconds: int | None) -> Picture:
    role = "attack" if facts["attacker"] == side else "defence"
    data: Values = {
        "board": _board(facts, side, opponent),
        "effect": say("duel.%s.%s" % (facts["effect"], role), facts["amount"]),
        "seconds": seconds,
    }
    for whose, of in (("mine", side), ("theirs", other(side))):
        data[whose] = (facts["tactics"][of], facts["dice"][of], facts["totals"][of])
    return "duel_round", (None, say("button.go_on"), False), data


VIEW = Duel

"""The duel's screens: a choice over the board, and each round's dice and effect."""

from __future__ import annotations

from touche import overlays
from touche.badge.views.plain import View
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.rules.systems.tactic.rules import Round
    from touche.ui.display import Picture

_LAST_CALL_SECONDS = 8  # a round that is still on the screen then gives way to the choice


class Duel(View):
    _read: Values | None = None  # the last round that the player has looked at

    def question(self) -> Any:
        latest = self.fight.exchange.shown.get("round")
        return None if latest is self._read else latest

    def asking(self, ask: Ask, seconds: int) -> Picture:
        if seconds <= min(_LAST_CALL_SECONDS, ask.seconds // 2):
            self._read = self.fight.exchange.shown.get("round")
        if seconds < ask.seconds:  # while the player thinks, and not when they wait for the round
            overlays.load("touche.ui.screens.duel_round")
        screen, buttons, data = self._duel_page("ask." + ask.name, seconds)
        if self.fight.is_late and self.question() and seconds == ask.seconds:
            buttons = None, None, False  # a press that missed the last choice leaves the round
        return screen, buttons, data

    def waiting(self) -> Picture:
        return self._duel_page("duel.waiting", None)

    def on_ok(self, ask: Ask) -> Any:
        if self.question():
            self._read = self.question()
            return None
        return self.options[self.selected]

    def at_time_out(self, ask: Any) -> Any:
        """A player who has moved the highlight is there, and gets what it stands on."""
        option = self.options[self.selected] if self.selected else None
        return None if option == "concede" else option

    def _duel_page(self, key: str, seconds: int | None) -> Picture:
        shown: Any = self.fight.exchange.shown
        side = self.fight.side
        if self.question():
            return _round(shown["round"], side, self.opponent, seconds)
        data = {
            "board": shown["round" if _is_mid_round(shown) else "board"],
            "side": side,
            "name": self.opponent,
            "title": say(key),
            "options": self.options if seconds is not None else [],
            "selected": self.selected,
            "seconds": seconds,
        }
        if seconds is None:
            return "duel_choice", (None, None, False), data
        return "duel_choice", (say("button.next"), say("button.choose"), False), data


def last_page(shown: Values, side: str, opponent: str) -> Picture | None:
    """The round that ended the duel, which the player has not seen yet."""
    return _round(shown["round"], side, opponent, None) if _is_mid_round(shown) else None


def _is_mid_round(shown: Values) -> bool:
    return "round" in shown and bool(shown["round"]["round"] == shown["board"]["round"])


def _round(facts: Round, side: str, opponent: str, seconds: int | None) -> Picture:
    data = {"board": facts, "side": side, "name": opponent, "seconds": seconds}
    return "duel_round", (None, say("button.go_on"), False), data


VIEW = Duel

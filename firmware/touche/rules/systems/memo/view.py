"""The memo board: first a row, then a card in it. Past the row's end, `next` leaves the row."""

from __future__ import annotations

from touche.badge.views.plain import View
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture


class Board(View):
    _row = "a"  # a cell's name begins with its row's; "stop" is a last row of its own

    def begin(self, ask: Ask | None) -> None:
        super().begin(ask)
        self._turning = ask is not None and ask.name == "cell"
        self._card: int | None = None  # its place in the row, once the row is chosen
        if self._turning and not self._in_row():
            self._next_row()

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if not self._turning:
            return super().choosing(ask, seconds)
        data, cells = self._board(True), self._in_row()
        data["seconds"] = seconds
        data["chosen"] = cells if self._card is None else [cells[self._card]]
        ok = "button.choose" if self._card is None else "memo.turn"
        if "stop" in cells:
            ok = "button.choose" if self._card is None else "memo.sure"
        return "memo_board", (say("button.next"), say(ok), False), data

    def idling(self) -> Picture:
        if "turn" not in self.fight.exchange.shown:
            return super().idling()
        return "memo_board", (None, None, False), self._board(False)

    def on_next(self, ask: Ask) -> Any:
        if not self._turning:
            return super().on_next(ask)
        if self._card is None:
            self._next_row()
        else:
            self._card = self._card + 1 if self._card + 1 < len(self._in_row()) else None
        return None

    def take(self, ask: Ask) -> Any:
        if not self._turning:
            return super().take(ask)
        if self._card is not None:
            return self._in_row()[self._card]
        self._card = 0
        return None

    def _in_row(self) -> list[str]:
        return [cell for cell in self.options if cell[0] == self._row]

    def _next_row(self) -> None:
        later = [cell for cell in self.options if cell[0] > self._row]
        # Only a press leads to "stop": a row that has just been emptied does not.
        self._row = (later if later[0 if self._in_row() else 1 :] else self.options)[0][0]

    def _board(self, choosing: bool) -> Values:
        shown, tries = self.fight.exchange.shown, self.fight.settings["tries"]
        turn = shown.get("turn") or {"try": 0, "cells": [], "moves": [], "pairs": 0}
        attempt = min(tries, turn["try"] + (len(turn["cells"]) != 1))
        names = [say("memo.%s.%d" % (turn["deck"], move)) for move in turn["moves"]]
        score = say("memo.pairs", turn["pairs"], shown["pair"]["pairs"] if "pair" in shown else 0)
        return {
            "title": say("memo.title", attempt, tries),
            "left": turn.get("left", self.options),
            "turned": list(zip(turn["cells"], turn["moves"])),
            "notes": [score]
            + (names + ["", ""])[:2]
            + [say("memo.stop" if choosing else "wait.title")],
        }


VIEW = Board

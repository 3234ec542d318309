"""The dice duel's table: `next` walks along the dice just thrown, and then to throw or stop."""

from __future__ import annotations

from touche.badge.views.plain import View
from touche.rules.requests import other
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.rules.systems.dice_duel.rules import Throw
    from touche.ui.display import Picture

_DICE = 5
_THROW, _STOP = 5, 6  # the cursor's places after the dice


class Table(View):
    """`taken` holds the places of the dice to keep."""

    def begin(self, ask: Any) -> None:
        super().begin(ask)
        self._locking = ask is not None and ask.name == "lock"
        self._first = self._cursor = _DICE - len(ask.pool) if self._locking else 0

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if not self._locking:
            return super().choosing(ask, seconds)
        data = self._table()
        data["kept"] += self.taken
        data["cursor"], data["seconds"] = self._cursor, seconds
        data["actions"] = [say("lock.throw"), say("lock.stop")]
        ok = "lock.release" if self._cursor in self.taken else "lock.keep"
        label = say(ok if self._cursor < _DICE else "button.choose")
        return "dice_table", (say("button.next"), label, False), data

    def idling(self) -> Picture:
        if "throw" not in self.fight.exchange.shown:
            return super().idling()
        data = self._table()
        data["actions"] = [say("wait.turn")]
        return "dice_table", (None, None, False), data

    def on_next(self, ask: Ask) -> Any:
        if not self._locking:
            return super().on_next(ask)
        self._cursor = self._first if self._cursor == _STOP else self._cursor + 1
        return None

    def take(self, ask: Any) -> Any:
        if not self._locking:
            return super().take(ask)
        if self._cursor == _STOP:
            return "stop"
        if self._cursor == _THROW:
            return [ask.pool[place - self._first] for place in self.taken]
        if self._cursor in self.taken:
            self.taken.remove(self._cursor)
        else:
            self.taken.append(self._cursor)
            self._cursor += 1
        return None

    def _table(self) -> Values:
        shown: Any = self.fight.exchange.shown
        facts: Throw = shown["throw"]
        side = self.fight.side
        theirs = " ".join([str(die) for die in facts["dice"][other(side)]]) or "—"
        return {
            "title": say("lock.title", facts["round"], facts["throw"]),
            "note": say("lock.note", facts["points"][side], facts["points"][other(side)], theirs),
            "dice": facts["dice"][side],
            "kept": list(range(len(facts["locked"][side]))),
        }


VIEW = Table

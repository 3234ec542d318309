"""The medic's examination: the patient's state, injuries and timers, before any remedy."""

from __future__ import annotations

from touche.badge.views.plain import View
from touche.rules.character import HEAVY
from touche.ui.language import duration, knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture


class Examination(View):
    def begin(self, ask: Ask | None) -> None:
        super().begin(ask)
        self._examining = ask is not None and ask.name == "remedy"
        self._first = 0

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if not self._examining:
            return super().choosing(ask, seconds)
        patient = self.fight.exchange.shown["patient"]
        if own := self.badge.store.character().own:
            from touche.badge.own.standing import patient_rows

            rows = patient_rows(own, patient)
        else:
            rows = [(_state_word(patient), "")]
        for timer, left in patient["timers"]:
            if knows("timer." + timer):
                rows.append((say("timer." + timer), duration(left)))
        for cause, wound in patient["injuries"]:
            key = "injury." + cause
            rows.append(
                (say(key if knows(key) else "injury.other"), "-%d" % wound if wound else "")
            )
        self._first %= max(1, len(rows) - 2)
        more = say("button.more") if len(rows) > 3 else None
        ok = say("go.treating" if len(self.options) > 1 else "button.done")
        data = {"name": self.opponent, "rows": rows, "first": self._first, "seconds": seconds}
        return "sheet", (more, ok, False), data

    def on_next(self, ask: Ask) -> Any:
        if not self._examining:
            return super().on_next(ask)
        self._first += 1
        return None

    def take(self, ask: Ask) -> Any:
        if self._examining and len(self.options) > 1:
            self._examining = False
            return None
        return super().take(ask)


def _state_word(health: Values) -> str:
    if health["dead"] or (health["stunned"] and health["state"] > HEAVY):
        return say("state.dead" if health["dead"] else "state.stunned")
    return say("state.%d" % -health["state"])


VIEW = Examination

"""The medic's examination, both sides' countdown, and a result that is about the patient."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import notice
from touche.badge.views.plain import View
from touche.rules.character import HEALTHY, HEAVY, helpless
from touche.rules.outcome import share_of
from touche.rules.requests import A, B, Stay
from touche.rules.rulebook import character_under
from touche.ui.language import duration, knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.badge.badge import Badge
    from touche.rules.character import Change, Character, Condition
    from touche.rules.outcome import Result
    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture

_EXAMINED = "examined"  # among what the medic was shown: the clock at that moment
_NAME_LETTERS = 22  # that a result has room for on the small panel


class Examination(View):
    keeps_lit = True
    _opening_bytes = 0  # of the medic's log; a patient knows by its growth that treatment has begun
    _ends: int | None = None  # the treatment, by the patient's clock

    def begin(self, ask: Ask | None) -> None:
        super().begin(ask)
        self._examining = ask is not None and ask.name == "remedy"
        self._first = 0
        self._opening_bytes = self._opening_bytes or self.fight.transcript.length(A)
        if self._examining:
            self.fight.exchange.shown[_EXAMINED] = {"clock": self.badge.store.now}

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        if not self._examining:
            return super().choosing(ask, seconds)
        rows = self._findings()
        self._first %= max(1, len(rows) - 2)
        more = say("button.more") if len(rows) > 3 else None
        ok = say("go.treating" if self._can_help() else "button.done")
        data = {"name": self.opponent, "rows": rows, "first": self._first, "seconds": seconds}
        return "sheet", (more, ok, False), data

    def idling(self) -> Picture:
        fight, now = self.fight, self.badge.store.now
        if fight.side == A or fight.transcript.length(A) == self._opening_bytes:
            return super().idling()
        total = fight.settings["treatment_seconds"]
        self._ends = self._ends or now + total
        title, text = say("stay.treating"), say("stay.patient")
        more = {"seconds": max(0, self._ends - now), "total": total, "name": self.opponent}
        return notice("wait", "warn", title, text, None, True, None, **more)

    def on_next(self, ask: Ask) -> Any:
        if not self._examining:
            return super().on_next(ask)
        self._first += 1
        return None

    def take(self, ask: Ask) -> Any:
        if not self._examining:
            return super().take(ask)
        self._examining = not self._can_help()
        return "leave" if self._examining else None

    def at_time_out(self, ask: Ask) -> Any:
        """No remedy is spent on a patient who has meanwhile recovered, or died."""
        if not isinstance(ask, Stay):
            return None
        health = self._health_in(0)
        return _is_hurt(health) and not health["dead"]

    def _health_in(self, seconds: int) -> Values:
        return _patient(self.badge, self.fight.exchange.shown, seconds).health()

    def _recovers_first(self) -> bool:
        return not _is_hurt(self._health_in(self.fight.settings["treatment_seconds"]))

    def _can_help(self) -> bool:
        return len(self.options) > 1 and not (self._recovers_first() or self._health_in(0)["dead"])

    def _findings(self) -> list[tuple[str, str]]:
        shown = self.fight.exchange.shown
        patient = _patient(self.badge, shown, 0)
        if patient.own:
            from touche.badge.own.standing import patient_rows

            rows = patient_rows(patient.own, shown["patient"] | patient.health())
        else:
            rows = [(_state_word(patient.health()), "")]
        if _is_hurt(patient.health()) and self._recovers_first():
            rows.append((say("treat.needless"), ""))
        for timer, _ in shown["patient"]["timers"]:
            if knows("timer." + timer) and (left := patient.seconds_left(timer)):
                rows.append((say("timer." + timer), duration(left)))
        for cause, wound in patient.condition["injuries"]:
            key = "injury." + cause
            rows.append(
                (say(key if knows(key) else "injury.other"), "-%d" % wound if wound else "")
            )
        return rows


def result_facts(badge: Badge, result: Result, side: str, shown: Values, opponent: str) -> Values:
    """The medic is shown the patient's state. A patient who cannot get up is told so."""
    if side == B:
        health = badge.store.character().health()
        stays_down = helpless(health) and not (health["dead"] or health["stunned"])
        return {"act": say("act.still_down")} if stays_down else {}
    changes = share_of(result, B)["changes"]
    facts = wording.health(_patient(badge, shown, 0, changes))
    name = say("treat.patient", opponent)
    facts["name"] = name if len(name) <= _NAME_LETTERS else opponent
    facts["effect"] = say("effect.heal", changes[0][1]) if changes else say("treat.unspent")
    return facts


def _patient(
    badge: Badge, shown: Values, seconds: int, changes: Sequence[Change] = ()
) -> Character:
    """As they will be in so many seconds: what the medic has found, with its timers run on."""
    store, clock = badge.store, badge.store.now + seconds
    found, then = shown["patient"], shown.get(_EXAMINED, {"clock": store.now})["clock"]
    most_hits = found.get("most_hits", 0)
    values = {"state": found["state"], "dead": found["dead"]}
    values["hurt"] = most_hits - found.get("hits", 0)
    timers = {timer: [then + left, True] for timer, left in found["timers"]}
    condition: Condition = {
        "values": values,
        "timers": timers,
        "used": {},
        "injuries": found["injuries"],
    }
    patient = character_under(store.health, {"hits": most_hits}, condition, clock)
    draft = patient.draft()
    draft.expire(store.health)
    draft.apply(changes, store.health, "treat", 0)
    return patient.as_of(draft.condition, clock)


def _is_hurt(health: Values) -> bool:
    return bool(health["state"] < HEALTHY or health.get("hits", 0) < health.get("most_hits", 0))


def _state_word(health: Values) -> str:
    if health["dead"] or (health["stunned"] and health["state"] > HEAVY):
        return say("state.dead" if health["dead"] else "state.stunned")
    return say("state.%d" % -health["state"])


VIEW = Examination

"""What a record may do to a character. The `effect` that a badge has stored is not believed."""

from dataclasses import dataclass, field
from typing import Any

from touche.orders.sealing import ARGUMENT, KIND
from touche.rules.character import changes_of
from touche.rules.requests import A, B, other
from touche.store.life import PRACTICE, RUNNING, TIMERS_STAND
from touche_tools.game.audit.conditions import Step
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.house_rules import Values

_RESET = Step([["reset"]])


def outcome_step(record: Values) -> Step:
    about = record["about"]
    return Step(record["result"][about["side"]]["changes"], about["system"], about["peer"])


def ruling_step(ruling: Values, number: int) -> Step:
    side = A if ruling[A] == number else B
    changes = ruling["changes"][side] if ruling["changes"] else []
    return Step(changes, ruling["system"], ruling[other(side)])


@dataclass
class Standing:
    """What a badge holds besides its condition, as far as its history accounts for it."""

    papers: list[Values] = field(default_factory=list)  # one of them, with `sheet` and `monsters`
    sheets: list[Values] = field(default_factory=list)  # one of them is in force
    phase: str = RUNNING
    planned: str | None = None
    paused: int | None = None  # the character's time, while it stands

    def hold(self, papers: list[Values], monsters_too: bool = False) -> None:
        self.papers = [
            {"sheet": each["sheet"], "monsters": each.get("monsters") or []} for each in papers
        ]
        self.sheets = [each["sheet"] for each in papers]
        if monsters_too:
            self.sheets += [monster["sheet"] for monster in self._monsters()]

    def believe(self, state: Values) -> None:
        self.phase, self.paused = state.get("phase") or RUNNING, state.get("paused")
        self.planned = state["planned"][1] if state.get("planned") else None

    def take(self, entry: Entry) -> Step:
        """Moves on by this entry."""
        record = entry.record
        if "result" in record:
            return outcome_step(record)
        if "order" in record and "refused" not in record:
            return self._obey(entry, record["order"][KIND], record["order"][ARGUMENT])
        if record.get("event") == "phase" and self.planned:
            phase, self.planned = self.planned, None
            return self._enter(phase, entry.changes["clock"])
        if record.get("event") == "monster":
            taken = [each["sheet"] for each in self._monsters() if each["name"] == record["value"]]
            self.sheets = taken or self.sheets
            return _RESET if taken else Step()
        return Step()

    def _monsters(self) -> list[Values]:
        return [monster for each in self.papers for monster in each["monsters"]]

    def _obey(self, entry: Entry, kind: str, argument: Any) -> Step:
        if kind == "ruling":
            return ruling_step(argument, entry.number)
        if kind == "phase":
            phase, begins, *meanwhile = argument[1]
            self.planned = phase if begins > entry.changes["clock"] else None
            phase = (meanwhile or [self.phase])[0] if self.planned else phase
            return self._enter(phase, entry.changes["clock"])
        if kind == "day":  # whether it refills is a house rule
            return _among(entry, [["unset", "ribbon"], ["refill"]])
        if kind == "character":
            self.hold([argument])
            return _RESET
        if kind == "sheet":
            new, old = argument["sheet"], self.sheets
            self.hold([argument])
            keys = {k for each in old for k in (*each, *new) if each.get(k) != new.get(k)}
            return _among(entry, [["unset", key] for key in keys])
        try:
            return Step(changes_of(kind, argument))
        except ValueError:
            return Step()

    def _enter(self, phase: str, clock: int) -> Step:
        changes: list[list[Any]] = [["reset"]] if self.phase == PRACTICE != phase else []
        if phase in TIMERS_STAND:
            self.paused = clock if self.paused is None else self.paused
        elif self.paused is not None:
            changes.append(["shift", clock - self.paused])
            self.paused = None
        self.phase = phase
        return Step(changes)


def _among(entry: Entry, allowed: list[list[Any]]) -> Step:
    return Step([change for change in entry.record["effect"] if change in allowed])

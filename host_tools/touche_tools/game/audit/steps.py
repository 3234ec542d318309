"""What a record may do to a character. The `effect` that a badge has stored is not believed."""

from dataclasses import dataclass, field
from typing import Any

from touche.orders.history import Step
from touche.orders.order import Order
from touche.rules.character import changes_of
from touche.rules.phases import RUNNING, enter_phase
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.house_rules import Values

_RESET = Step([["reset"]])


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
            return Step.of_outcome(record)
        if order := Order.obeyed_in(record):
            return self._obey(entry, order.kind, order.argument)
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
            return Step.of_ruling(argument, entry.number)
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
        changes, self.paused = enter_phase(self.phase, self.paused, phase, clock)
        self.phase = phase
        return Step(changes)


def _among(entry: Entry, allowed: list[list[Any]]) -> Step:
    return Step([change for change in entry.record["effect"] if change in allowed])

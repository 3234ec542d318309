"""What a record may do to a character. The `effect` that a badge has stored is not believed.

A player's own deed is the exception, and `deeds` then judges it.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from touche.orders.announcement import Announcement
from touche.orders.history import Step, outlasts_practice, unmasking
from touche.orders.order import Order
from touche.rules.character import changes_of
from touche.rules.phases import PRACTICE, RUNNING, enter_phase, planned_after
from touche_tools.game.audit.deeds import DEEDS
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.house_rules import Values

if TYPE_CHECKING:
    from touche.store.records import State


@dataclass
class Standing:
    """What a badge holds besides its condition, as far as its history accounts for it."""

    papers: list[Values] = field(default_factory=list)  # one of them, with `sheet` and `monsters`
    sheets: list[Values] = field(default_factory=list)  # one of them is in force
    phase: str = RUNNING
    planned: list[Any] | None = None  # [when, phase]
    announced: list[Any] | None = None  # the rank, name and value of what it holds
    practised: list[str] = field(default_factory=list)  # the fights begun in this practice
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
        self.planned = state.get("planned")
        self._hold(Announcement.held_in(cast("State", state)))

    def take(self, entry: Entry) -> Step:
        """Moves on by this entry."""
        record = entry.record
        if "start" in record and self.phase == PRACTICE:
            self.practised = [*self.practised, record["fight"].hex()]
        if "result" in record:
            step = Step.of_outcome(record)
            is_misclaimed = outlasts_practice(record) and record["fight"].hex() in self.practised
            return Step(step.changes[:-1], step.cause, step.peer) if is_misclaimed else step
        if order := Order.obeyed_in(record):
            return self._obey(entry, order)
        if record.get("event") == "phase" and self.planned:
            return self._begin_planned(entry, *self.planned)
        if record.get("event") == "monster":
            taken = [each["sheet"] for each in self._monsters() if each["name"] == record["value"]]
            self.sheets = taken or self.sheets
            # The first release's firmware shelves nothing.
            return Step([*_among(entry, [["shelve"]]).changes, ["reset"]]) if taken else Step()
        if record.get("event") == "unmasked":
            self.sheets = [each["sheet"] for each in self.papers]
            return unmasking(self.phase)
        return Step(record["effect"]) if record.get("event") in DEEDS else Step()

    def _monsters(self) -> list[Values]:
        return [monster for each in self.papers for monster in each["monsters"]]

    def _obey(self, entry: Entry, order: Order) -> Step:
        kind, argument = order.kind, order.argument
        if kind == "ruling":
            step = Step.of_ruling(argument, entry.number)
            is_earnest = argument["fight"].hex() not in self.practised
            return step.outlasting() if is_earnest and outlasts_practice(entry.record) else step
        if kind == "phase":
            return self._hear(entry, Announcement(argument[0], order.name, argument[1]))
        if kind == "day":  # whether it refills is a house rule
            return _among(entry, [["unset", "ribbon"], ["refill"], ["new_day"]]).outlasting()
        if kind == "character":
            self.hold([argument])
            return Step([*_among(entry, [["unshelve"]]).changes, ["reset"]])
        if kind == "sheet":
            new, old = argument["sheet"], self.sheets
            own = [each["sheet"] for each in self.papers]
            self.hold([argument], monsters_too=any(each not in own for each in old))  # it stays on
            keys = {k for each in old for k in (*each, *new) if each.get(k) != new.get(k)}
            return _among(entry, [*unmasking(self.phase).changes, *(["unset", k] for k in keys)])
        try:
            return Step(changes_of(kind, argument))
        except ValueError:
            return Step()

    def _hear(self, entry: Entry, heard: Announcement) -> Step:
        """The first release's firmware goes by the announcement alone, and stores no schedule."""
        clock = entry.changes["clock"]
        if "schedule" in entry.changes:
            heard = heard.merged_with(self._held())
        self._hold(heard)
        phase, self.planned = heard.as_of(clock, self.phase)
        return self._enter(phase, clock)

    def _begin_planned(self, entry: Entry, begins: int, phase: str) -> Step:
        clock, held = entry.changes["clock"], self._held()
        if begins > clock:
            return Step()
        self.planned = planned_after(held.plans, begins, phase) if held else None
        return self._enter(phase, clock)

    def _hold(self, held: Announcement | None) -> None:
        self.announced = [held.rank, held.name, held.value()] if held else None

    def _held(self) -> Announcement | None:
        if self.announced is None:
            return None
        rank, name, value = self.announced
        return Announcement(rank, name, [*value[:2], self.phase, *value[3:]])

    def _enter(self, phase: str, clock: int) -> Step:
        changes, self.paused = enter_phase(self.phase, self.paused, phase, clock)
        self.phase, self.practised = phase, self.practised if phase == PRACTICE else []
        return Step(changes)


def _among(entry: Entry, allowed: list[list[Any]]) -> Step:
    return Step([change for change in entry.record["effect"] if change in allowed])

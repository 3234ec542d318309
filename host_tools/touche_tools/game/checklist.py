"""What is left to do before a game, as far as the laptop can tell.

What it cannot see, such as printing, a master ticks. A tick lapses when what it was about changes.
"""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Literal

from touche.rules.phases import OVER, PRACTICE, RUNNING
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.game import editions
from touche_tools.game.charging import Charge, percent_at
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.officials import MASTER
from touche_tools.game.roster.store import Stored
from touche_tools.game.roster.whole_cast import still_written

Tick = Literal["rules", "printing", "backup"]
CLOCK_FRESH_HOURS = 6
_DONE = "done"


@dataclass(frozen=True)
class Step:
    name: str
    state: str  # "done", or a word for what is left
    figures: dict[str, int] = field(default_factory=dict)

    @property
    def is_done(self) -> bool:
        return self.state == _DONE


def next_of(steps: list[Step]) -> Step | None:
    """A master who has gone on to the cast is not sent back to tick the rules."""
    rules, cast, *later = steps
    ahead = later if cast.is_done and rules.state == "none" else steps
    return next((each for each in ahead if not each.is_done), None)


class Checklist:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def steps(self) -> list[Step]:
        """In the order in which they are done."""
        badges = self._badges()
        return [
            self._rules(),
            self._cast(),
            badges,
            self._masters(),
            Step("printing", self._ticked("printing")),
            Step("backup", self._ticked("backup")),
            self._charge(are_all_made=badges.state not in ("none", "some")),
            self._schedule(),
            self._clocks(),
        ]

    def tick(self, step: Tick, is_done: bool) -> None:
        database = self._ledger.database
        if is_done:
            database.insert("ticks", "OR REPLACE", step=step, basis=self._basis(step))
        else:
            database.execute("DELETE FROM ticks WHERE step = ?", (step,))

    @cached_property
    def charges(self) -> list[Charge]:
        """The emptiest first. A badge that has not told its voltage is left out."""
        return sorted(
            Charge(percent_at(each.status.battery_mv), each.number, each.heard)
            for each in self.in_play.values()
            if each.status and each.status.battery_mv is not None
        )

    @cached_property
    def masters(self) -> dict[int, str]:
        """The names of those who serve, by their badges' numbers."""
        everyone = self._ledger.officials.listed()
        return {
            it.number: it.name for it in everyone if it.role == MASTER and it.revoked_at is None
        }

    @cached_property
    def in_play(self) -> dict[int, Journal]:
        """The badges of the cast and of the masters, by number."""
        return {
            number: journal
            for number, journal in self._ledger.journals.all_latest().items()
            if not journal.ended and (number in self._ledger.roles or number in self.masters)
        }

    def is_under_way(self) -> bool:
        """A game whose masters announce no phase has begun with its first fight."""
        broadcasts = self._ledger.broadcasts
        if broadcasts.phase() == RUNNING:
            return bool(self._ledger.fights.count_where(broadcasts.outside_practice("clock")))
        return bool(self.in_play) and broadcasts.phase() not in (PRACTICE, OVER)

    def _rules(self) -> Step:
        """Whoever has handed out badges is content with the rules."""
        rulebook = self._ledger.game.rulebook
        if editions.version_fault(self._ledger.folder, rulebook):
            return Step("rules", "unpublished")
        figures = {"version": rulebook["edition"][0]}
        issued = editions.latest_rules(self._ledger.folder)
        if self.in_play and issued and issued["edition"][0] < figures["version"]:
            return Step("rules", "spreading", figures | {"done": 0, "of": len(self.in_play)})
        for each in self._ledger.broadcasts.reach():
            if each.broadcast.kind == "rules" and each.holding < each.of:
                return Step("rules", "spreading", figures | {"done": each.holding, "of": each.of})
        return Step("rules", _DONE if self.in_play else self._ticked("rules"), figures)

    def _cast(self) -> Step:
        cast = self._ledger.game.cast
        if not cast:
            return Step("cast", "none")
        is_own = self.in_play or still_written(cast, Stored())
        return Step("cast", _DONE if is_own else "examples", {"count": len(cast)})

    def _badges(self) -> Step:
        """A character who has died and left their badge to another needs none."""
        roles = self._ledger.roles
        served = roles.keys() & self._ledger.journals.all_latest().keys()
        if not served:
            return Step("badges", "none")
        if len(served) < len(roles):
            return Step("badges", "some", {"done": len(served), "of": len(roles)})
        if faulty := self._faulty():
            return Step("badges", "faulty", {"count": len(faulty), "first": faulty[0]})
        if behind := {each.number for each in self._ledger.orders.waiting("sheet")}:
            return Step("badges", "behind", {"count": len(behind)})
        return Step("badges", _DONE, {"done": len(served)})

    def _faulty(self) -> list[int]:
        """The players' badges in which a part failed its self-test."""
        tests = self._ledger.hardware.tests()
        return sorted(
            number
            for number, journal in self.in_play.items()
            if number not in self.masters and False in tests.get(journal.badge or "", {}).values()
        )

    def _masters(self) -> Step:
        count = len(self._masters_badges)
        return Step("masters", _DONE if count else "none", {"count": count})

    def _charge(self, are_all_made: bool) -> Step:
        if short := sum(not each.lasts_a_day for each in self.charges):
            return Step("charge", "short", {"count": short})
        return Step("charge", _DONE if self.charges and are_all_made else "unknown")

    def _schedule(self) -> Step:
        return Step(
            "schedule", _DONE if self._ledger.broadcasts.timeline().announcement else "none"
        )

    def _clocks(self) -> Step:
        """Players' badges take the time from masters', which take it from the laptop."""
        if self._ledger.timekeeper.doubt():
            return Step("clocks", "jumped")
        since = self._ledger.clock() - CLOCK_FRESH_HOURS * 3600
        badges = self._masters_badges
        fresh = sum(each.heard is not None and each.heard >= since for each in badges)
        state = _DONE if badges and fresh == len(badges) else "stale"
        return Step("clocks", state, {"hours": CLOCK_FRESH_HOURS})

    @property
    def _masters_badges(self) -> list[Journal]:
        return [each for each in self.in_play.values() if each.number >= FIRST_MASTER_BADGE]

    def _ticked(self, step: Tick) -> str:
        basis = self._ledger.database.value("SELECT basis FROM ticks WHERE step = ?", step)
        if basis is None:
            return "none"
        return _DONE if basis == self._basis(step) else "changed"

    def _basis(self, step: Tick) -> bytes:
        """A digest of what the tick is about."""
        game = self._ledger.game
        about: list[object] = []
        if step != "rules":  # which the master may go on editing
            about += [game.rulebook, game.cast]
        if step == "backup":
            about += sorted(each.key for each in self.in_play.values())
        return sha256(repr(about).encode()).digest()

"""Which badge holds which character.

An assignment is `pending` from just before a badge is told to switch until it is seen to have
done so. A pulled cable therefore leaves the character reserved, and never free to give twice.
"""

import time
from dataclasses import dataclass

from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.language import _


@dataclass(frozen=True)
class Assignment:
    badge: str  # the chip's id
    number: int
    name: str
    rules_version: int | None
    state: str = "pending"


@dataclass(frozen=True)
class Assignments:
    _db: Database

    def history(self) -> list[Assignment]:
        query = "SELECT badge, number, name, rules_version, state FROM assignments ORDER BY id"
        return [Assignment(**row) for row in self._db.execute(query)]

    def current(self) -> list[Assignment]:
        return [each for each in self.history() if each.state != "retired"]

    def check_free(self, wanted: Assignment) -> None:
        for held in self.current():
            if held.number == wanted.number and held.badge != wanted.badge:
                where = (
                    _("{name} is on badge {badge}")
                    if held.state == "active"
                    else _("{name} may be on badge {badge}")
                )
                raise UserError(
                    _("{cause}. If that badge is out of the game for good, pass --replace.").format(
                        cause=where.format(name=held.name, badge=held.badge)
                    )
                )

    def reserve(self, wanted: Assignment, replace: bool) -> None:
        with self._db.transaction():
            if not replace:
                self.check_free(wanted)
            self._drop_pending(wanted.badge)
            self._insert(wanted, "pending")

    def observe(self, badge: str, holds: Assignment | None) -> None:
        """Brings the record into line with what a badge is seen to hold of this game."""
        with self._db.transaction():
            own = [each for each in self.history() if each.badge == badge]
            self._drop_pending(badge)
            if holds is None:
                self._retire("badge = ?", badge)
                return
            states = {each.state for each in own if each.number == holds.number}
            if "pending" in states:
                self._retire("badge = ? OR number = ?", badge, holds.number)
                self._insert(holds, "active")
            elif "active" not in states:  # retired, or given out before the database was lost
                self._retire("badge = ?", badge)
                if all(each.number != holds.number for each in self.current()):
                    self._insert(holds, "active")

    def _insert(self, given: Assignment, state: str) -> None:
        self._db.insert("assignments", **vars(given) | {"state": state}, given_at=int(time.time()))

    def _drop_pending(self, badge: str) -> None:
        self._db.execute("DELETE FROM assignments WHERE badge = ? AND state = 'pending'", (badge,))

    def _retire(self, which: str, *values: object) -> None:
        self._db.execute(
            "UPDATE assignments SET state = 'retired', retired_at = ?"
            f" WHERE state != 'retired' AND ({which})",
            (int(time.time()), *values),
        )

"""Which kind of board a game's badges are, and what each one's self-test found."""

import json
from dataclasses import dataclass

from touche_tools.game.database import Database

Verdicts = dict[str, bool | None]  # by part: whether it works, or None if it was not tried


@dataclass(frozen=True)
class Hardware:
    _db: Database

    def kind(self) -> str | None:
        """As `device.boards.load_board` takes it. None until a master has chosen."""
        chosen: str | None = self._db.value("SELECT board FROM game")
        return chosen

    def choose_kind(self, kind: str) -> None:
        self._db.execute("UPDATE game SET board = ?", (kind,))

    def tests(self) -> dict[str, Verdicts]:
        """By the chip's id."""
        rows = self._db.execute("SELECT badge, verdicts FROM self_tests")
        return {badge: json.loads(verdicts) for badge, verdicts in rows}

    def note_test(self, badge: str, verdicts: Verdicts) -> None:
        """A part that was not tried this time keeps its verdict: a fault is not forgotten."""
        with self._db.transaction():
            before = self.tests().get(badge, {})
            merged = {part: before.get(part) if ok is None else ok for part, ok in verdicts.items()}
            self._db.insert("self_tests", "OR REPLACE", badge=badge, verdicts=json.dumps(merged))

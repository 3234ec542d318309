"""A character's life on a badge: its sheet and rules, its condition, and game time.

Game time stops while the badge is off. The clock is *sure* from provisioning until the first
restart, and again once it has caught up with a sure clock; it is never ahead of true time.

A rulebook has its `edition` (its version, and a digest that tells apart two books of one version),
the badge's own `field` rules, the settings `common` to all systems, and each of its `systems`'
settings under each preset. Settings that have their defaults are left out.
"""

from __future__ import annotations

from touche.rules.character import Character
from touche.rules.fields import merged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from touche.rules.character import Draft
    from touche.rules.requests import Values
    from touche.store.journal import Journal

USUAL = ""  # the preset that changes nothing
FIRST_MASTER_BADGE = 10000  # characters' numbers are lower

PRACTICE, RUNNING, PAUSED, TRUCE, OVER = PHASES = ("practice", "running", "paused", "truce", "over")
TIMERS_STAND = (PAUSED, OVER)

_HEALTH_TIMERS = ("heal", "wake", "dying", "stun")
# The most game time that a restart can lose, with and without such a timer running.
_TIMED_CHECKPOINT_SECONDS = 60
_IDLE_CHECKPOINT_SECONDS = 600


class Life:
    # These come from the badge's `papers`.
    identity: Values
    rulebooks: list[Values]  # newest first; of the older, only the edition
    field: Values
    health: Values

    def __init__(self, folder: str, journal: Journal) -> None:
        self.folder = folder
        self.journal = journal
        self.get: Callable[..., Any] = journal.state.get
        self.now: int = journal.state["clock"]
        self.sure: bool = journal.state["sure"]
        self.caught_up = False  # as far as another badge's clock may take it, since this start
        self.cannot_write = False
        self.changes = 0  # counts commits, so that a screen knows when to look again
        self._spare_ms = 0

    def character(self, reserved: Sequence[str] = ()) -> Character:
        """While the game is paused, a character's time stands."""
        now = self.get("paused", self.now)
        return Character(self.identity["sheet"], self.get("condition"), now, reserved)

    def draft(self) -> Draft:
        """Its condition counts only once it is committed."""
        from touche.rules.character import Draft

        return Draft(self.character(), self.sure)

    def off_game_in(self) -> int | None:
        """Seconds until off-game mode begins: 0 once it has, None if it is not asked for."""
        begins = self.get("off_game")
        return None if begins is None else int(max(0, begins - self.now))

    def commit(self, changes: Values, record: Any = None) -> None:
        """Raises `OSError` if the flash refuses; then nothing has changed."""
        self.cannot_write = True
        self.changes += 1
        self.journal.commit(merged(changes, {"clock": self.now}), record)
        self.cannot_write = False

    def note(self, changes: Values, event: str | None = None) -> None:
        """Commits what no other badge depends on; if the flash refuses, it holds in memory."""
        try:
            self.commit(changes, event and {"event": event})
        except OSError:
            self.journal.defer(merged(changes, {"clock": self.now}))

    def advance(self, elapsed_ms: int) -> None:
        self._spare_ms += elapsed_ms
        if self._spare_ms >= 1000:
            self.now += self._spare_ms // 1000
            self._spare_ms %= 1000
            self.run_timers()

    def run_timers(self) -> None:
        state, interval, due = self.journal.state, _IDLE_CHECKPOINT_SECONDS, False
        for name, timer in state["condition"]["timers"].items():
            due = due or timer[0] <= state.get("paused", self.now)
            if name in _HEALTH_TIMERS:
                interval = _TIMED_CHECKPOINT_SECONDS
        if due:
            draft = self.draft()
            if draft.expire(self.health):
                self.note({"condition": draft.condition}, "timer")
            else:
                self.journal.defer({"condition": draft.condition})
        if state["clock"] < state.get("off_game", 0) <= self.now:
            self.note({}, "off_game")
        elif self.now - state["clock"] >= interval:
            self.note({})

"""The player in a fight: the time limits, the presses, and how long to wait for the other side."""

from __future__ import annotations

from touche import overlays
from touche.badge.activity import Activity
from touche.rules.requests import FIGHTERS, Stay
from touche.rules.systems import JOIN, WITH_VIEWS, view_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activity import Picture
    from touche.badge.badge import Badge
    from touche.fight.fight import Fight
    from touche.rules.requests import Ask

_AWAY_MS = 20_000  # without the other player, before a fight is put aside
_REPLY_MS = 2000  # before an offer without a reply is worth a word
_QUEUED_MS = 55_000  # for someone else's fight to end
_SLOW_MS = 10_000  # beyond the other player's own time limit
_APART_MS = 8000  # before work that needs the other player near is broken off
_APART_DB = 6


class Fighting(Activity):
    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        assert badge.arena.fights.current
        self._fight = badge.arena.fights.current
        self._view: Any = None
        self._begun: bool | None = None
        self._ask: Ask | None = None
        self._progress = -1
        self._together = True
        self._shown = False  # a time limit runs from when its question is on the screen
        self._left_ms = self._away_ms = self._waited_ms = 0

    def question(self) -> Any:
        return self._fight.ask(), self._view and self._view.question(), self._view is None

    def tick(self, elapsed_ms: int) -> None:
        fight, ask = self._fight, self._fight.ask()
        if self._begun != fight.begun():
            self._begun, self._view = fight.begun(), None
        if fight.begun() and not fight.peer_present:
            self._view = None  # the search for the other badge needs its memory
        elif self._view is None:
            self._view = _view_for(self.badge, fight)
            self._view.begin(ask)
        self._follow(ask)
        self.keeps_lit = ask is not None and not (self._shown and isinstance(ask, Stay))
        self.watches = isinstance(ask, Stay) and ask.beside
        together = self._is_together()
        progress = sum(map(fight.transcript.length, FIGHTERS))
        if (together, progress) != (self._together, self._progress):
            self._together, self._progress, self._waited_ms = together, progress, 0
            self.badge.redraw = True
        self._away_ms = 0 if together else self._away_ms + elapsed_ms
        if ask and (ask.forced or together):
            self._count_down(ask, elapsed_ms if self._shown else 0)
        else:
            self._wait(elapsed_ms)

    def picture(self) -> Picture:
        ask, seconds = self._ask, (self._left_ms + 999) // 1000
        fight, witness = self._fight, self._fight.exchange.witness
        if self._together and witness and witness.is_asked:
            from touche.badge.views._notices import awaiting_official

            self._shown = True
            return awaiting_official(witness.role)
        if self._view and ask and (ask.forced or self._together):
            self._shown = True
            return self._view.asking(ask, seconds)
        if self._together or not (fight.begun() or fight.queued or self._away_ms > _REPLY_MS):
            return self._view.waiting()
        from touche.badge.views._notices import paused

        return paused(self.badge, fight)

    def on_next(self) -> None:
        self._give(self._view.on_next(self._ask))

    def on_ok(self) -> None:
        self._give(self._view.on_ok(self._ask))

    def on_back(self) -> None:
        if self._ask and self._ask.name == "challenge":
            self._answer("champion")  # only then does a challenge label `back`
        else:
            self.badge.arena.fights.leave()

    def _give(self, answer: Any) -> None:
        if answer is not None:
            self._answer(answer)

    def _answer(self, answer: Any) -> None:
        assert self._ask
        self._fight.answer(self._ask, answer)
        self.badge.arena.fights.move_on(self._fight)
        if self._begun == self._fight.begun():  # or else the next tick brings another view
            self._follow(self._fight.ask())  # the next picture may come before that tick

    def _follow(self, ask: Ask | None) -> None:
        if ask is not self._ask:
            self._ask, self._left_ms, self._shown = ask, ask.seconds * 1000 if ask else 0, False
            if self._view:
                self._view.begin(ask)

    def _is_together(self) -> bool:
        if self.watches:
            heard = self.heard(self._fight.peer)
            if heard is None or heard.dbm < self.badge.life.field["near_dbm"] - _APART_DB:
                return False
        return self._fight.peer_present

    def _count_down(self, ask: Ask, elapsed_ms: int) -> None:
        before, self._left_ms = self._left_ms, self._left_ms - elapsed_ms
        if self.watches and self._away_ms > _APART_MS:
            self._give(False)
        elif self._left_ms <= 0 and not (self.watches and self._away_ms):
            self._answer(True if isinstance(ask, Stay) else None)
        elif (before - 1) // 1000 != (self._left_ms - 1) // 1000:
            self.badge.redraw = True

    def _wait(self, elapsed_ms: int) -> None:
        fight, fights = self._fight, self.badge.arena.fights
        self._waited_ms += elapsed_ms
        if self._together:
            grace_ms = _QUEUED_MS if fight.head["system"] == JOIN else _SLOW_MS
            over = self._waited_ms > fight.exchange.awaited_seconds * 1000 + grace_ms
        else:
            over = self._away_ms > (_QUEUED_MS if fight.queued else _AWAY_MS)
        if over:
            fights.leave()
            fights.tell("unsettled", fight.head)


def _view_for(badge: Badge, fight: Fight) -> Any:
    """A system's own view, if it has one, takes over once the challenge or window is past."""
    name = fight.head["system"]
    own = name in WITH_VIEWS and (fight.begun() or fight.system.opens_itself)
    module = view_module(name) if own else overlays.load("touche.badge.views._plain")
    return module.VIEW(badge, fight)


ACTIVITY = Fighting

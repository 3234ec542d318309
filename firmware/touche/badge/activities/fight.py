"""The player in a fight: the time limits, the presses, and how long to wait for the other side."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.badge.views.plain import View
from touche.fight.fight import PRESENT, QUEUED
from touche.fight.news import UNSETTLED, Reminder
from touche.rules import systems
from touche.rules.requests import FIGHTERS, MASTER, WITNESS, Stay
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.fight import Fight
    from touche.rules.requests import Ask
    from touche.ui.display import Picture

_AWAY_MS = 20_000  # without the other player, before a fight is put aside
_REPLY_MS = 2000  # before an offer without a reply is worth a word
_QUEUED_MS = 55_000  # for someone else's fight to end
_SLOW_MS = 10_000  # beyond the other player's own time limit
_APART_MS = 8000  # before work that needs the other player near is broken off
_APART_DB = 6


class Fighting(Activity):
    def __init__(self, badge: Badge, fight: Fight) -> None:
        super().__init__(badge)
        self._fight = fight
        self._ask: Ask | None = None
        self._progress = -1
        self._together = True
        self._is_shown = False  # a time limit runs from when its question is on the screen
        self._left_ms = self._away_ms = self._waited_ms = 0
        self._open_view()

    def question(self) -> object:
        return self._fight.ask(), self._view.question(), self._is_broken_off()

    def tick(self, elapsed_ms: int) -> None:
        fight, ask = self._fight, self._follow()
        must_answer = ask is not None and not (self._is_shown and isinstance(ask, Stay))
        self.keeps_lit = must_answer or self._view.keeps_lit
        self.watches = isinstance(ask, Stay) and ask.beside
        together = self._is_together()
        progress = sum(map(fight.transcript.length, FIGHTERS))
        if (together, progress) != (self._together, self._progress):
            self._together, self._progress, self._waited_ms = together, progress, 0
            self.badge.screen.touch()
        self._away_ms = 0 if together else self._away_ms + elapsed_ms
        if ask and (ask.forced or together):
            self._count_down(ask, elapsed_ms if self._is_shown else 0)
        else:
            self._wait(elapsed_ms)

    def picture(self) -> Picture:
        fight, ask, witness = self._fight, self._ask, self._fight.exchange.witness
        if self._together and witness and fight.exchange.awaits_witness:
            self._is_shown = True
            text = say("wait.official." + (MASTER if witness.role == MASTER else WITNESS))
            return notice("master", "plain", say("wait.title"), text, None, False)
        is_apart = self.watches and self._away_ms > _REPLY_MS
        if ask and (ask.forced or self._together) and not (is_apart or self._is_broken_off()):
            self._is_shown = True
            return self._view.asking(ask, (self._left_ms + 999) // 1000)
        is_overdue = fight.has_begun() or fight.opponent == QUEUED or self._away_ms > _REPLY_MS
        if self._together or not is_overdue:
            return self._view.waiting()
        is_linked = fight.peer in self.badge.arena.peers
        key = "pause.queued" if fight.opponent == QUEUED else "pause.absent"
        key = "pause.apart" if is_apart else key if is_linked else "pause.lost"
        name = wording.opponent(self.store, fight.record)
        return notice("radio", "warn", say(key), say(key + ".text"), None, True, name=name)

    def on_next(self) -> None:
        self._give(self._view.on_next(self._ask))

    def on_ok(self) -> None:
        self._give(self._view.on_ok(self._ask))

    def on_back(self) -> None:
        if self._ask and self._ask.name == "challenge":
            self._answer("champion")  # only then does a challenge label `back`
        else:
            self.badge.arena.leave()

    def _open_view(self) -> None:
        """A system's own view, if it has one, takes over once the challenge or window is past."""
        fight, name = self._fight, self._fight.record["system"]
        self._has_begun = fight.has_begun()
        has_own = name in systems.WITH_VIEWS and (self._has_begun or fight.system.opens_itself)
        view = systems.view_module(name).VIEW if has_own else View
        if name in systems.OWN:
            from touche.badge.own.view import OwnView

            view = OwnView
        self._view: View = view(self.badge, fight)

    def _follow(self) -> Ask | None:
        """Keeps the view and the time limit up with the fight's ask, and returns that."""
        ask, is_new_view = self._fight.ask(), self._has_begun != self._fight.has_begun()
        if is_new_view:
            self._open_view()
        if ask is not self._ask or is_new_view:
            self._ask, self._left_ms, self._is_shown = ask, ask.seconds * 1000 if ask else 0, False
            self._view.begin(ask)
        return ask

    def _give(self, answer: object) -> None:
        if answer is not None:
            self._answer(answer)

    def _answer(self, answer: object, is_late: bool = False) -> None:
        assert self._ask
        self._fight.is_late = is_late
        self.badge.arena.answer(self._ask, answer)
        if self.badge.arena.current is self._fight:
            self._follow()  # the next picture may come before the next tick

    def _is_broken_off(self) -> bool:
        return self._fight.has_begun() and self._fight.opponent != PRESENT

    def _is_together(self) -> bool:
        if self.watches:
            heard = self.badge.network.scanner.get(self._fight.peer)
            if heard is None or heard.dbm < self.store.field["near_dbm"] - _APART_DB:
                return False
        return self._fight.opponent == PRESENT or self._fight.waits_in_a_group()

    def _count_down(self, ask: Ask, elapsed_ms: int) -> None:
        before, self._left_ms = self._left_ms, self._left_ms - elapsed_ms
        if self.watches and self._away_ms > _APART_MS:
            self._give(False)
        elif self._left_ms <= 0 and not (self.watches and self._away_ms):
            self._answer(self._view.at_time_out(ask), not isinstance(ask, Stay))
        elif (before - 1) // 1000 != (self._left_ms - 1) // 1000:
            self.badge.screen.touch()

    def _wait(self, elapsed_ms: int) -> None:
        fight, arena = self._fight, self.badge.arena
        self._waited_ms += elapsed_ms
        if self._together:
            grace_ms = _QUEUED_MS if fight.record["system"] == systems.JOIN else _SLOW_MS
            is_over = self._waited_ms > fight.exchange.awaited_seconds * 1000 + grace_ms
        else:
            is_over = self._away_ms > (_QUEUED_MS if fight.opponent == QUEUED else _AWAY_MS)
        if is_over:
            arena.leave()
            arena.inbox.tell(Reminder(UNSETTLED, fight.record))

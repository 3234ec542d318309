"""One fight as one badge sees it: a script that runs as far as the transcript allows."""

from __future__ import annotations

from touche.link.exchange import Exchange
from touche.link.messages import SYNC, UNKNOWN
from touche.link.transcript import LOGS, SECRETS
from touche.rules.requests import FIGHTERS, A, B, Foul, other
from touche.rules.runner import Runner
from touche.store.records import PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.link.transcript import Transcript
    from touche.rules.requests import Ask, Steps, Values
    from touche.rules.system import System

_BATCH_BYTES = 192  # of moves in one message, so that it is one packet


class Fight:
    """`head` is its head in the records; `start` holds its secret seed and its house rules."""

    def __init__(
        self, system: System, head: Values, start: Values, transcript: Transcript, keys: Values
    ) -> None:

        self.system = system
        self.head = head
        self.transcript = transcript
        self.id: bytes = head["id"]
        self.side: str = head["side"]
        self.peer: int = head["peer"]
        self.settings = system.settings_for(start["rules"])
        self.marker: str = start["marker"]  # the stricter of the two
        self.preset = ""
        self.fighters: dict[str, Values] = {}
        self.exchange = Exchange(self.id, self.side, start["seed"], transcript)
        self.result: Any = None
        self.foul: Foul | None = None
        self.stored = dict.fromkeys(LOGS, 0)  # how much of each log is in flash
        if system.spends and (self.side, head["status"]) == (A, PLAYING):
            head["stakes"] = [system.spends]
        self.unlink()
        self._steps = self._play(keys)

    def ask(self) -> Ask | None:
        return self.exchange.asks[0] if self.exchange.asks else None

    def begun(self) -> bool:
        """Past its challenge or window, and so something to resume after a break."""
        return "begun" in self.exchange.shown

    def is_interruptible(self) -> bool:
        """Whether an attack may tear this badge's player away from it."""
        challenge = not (self.system.opens_itself or self.head["forced"] or self.begun())
        return challenge or self.side in self.system.interruptible

    def advance(self) -> None:
        try:
            next(self._steps, None)
        except Foul as foul:
            self.foul = foul

    def answer(self, ask: Ask, answer: Any) -> None:
        """None is silence."""
        assert answer is None or ask.allows(answer)
        self.exchange.given[ask] = answer
        if isinstance(answer, str) and answer in self.fighters[self.side].get("abilities", ()):
            self.head["stakes"] = self.head["stakes"] + [answer]
        self.advance()

    def unlink(self) -> None:
        """Forgets what was said on a connection that is gone."""
        self.sent: int | None = None  # how much of our log the other badge has; None: unknown
        self.told: tuple[bytes, bool] | None = None
        self.peer_present = self.queued = False

    def hear(self, kept: int, offset: int, moves: bytes, _digest: bytes, present: bool) -> None:
        """`kept` is how much of our log the other badge has stored."""
        transcript = self.transcript
        if self.sent is None or offset == UNKNOWN:
            self.sent = kept
        if offset == UNKNOWN:
            self.told = None  # it asks to hear from us
        transcript.forget(self.side, min(kept, self.sent))
        transcript.forget(SECRETS, self.stored[SECRETS])
        transcript.forget(other(self.side), self.stored[other(self.side)])
        if moves:
            transcript.merge(other(self.side), offset, moves)
        self.peer_present, self.queued = present, False
        self.advance()

    def next_message(self, present: bool) -> list[Any] | None:
        """What the other badge has yet to hear."""
        offset, moves = UNKNOWN if self.sent is None else self.sent, b""
        if self.sent is not None:
            moves = self.transcript.batch(self.side, offset, _BATCH_BYTES)
            self.sent += len(moves)
            assert self.sent <= self.stored[self.side], "store, then send"
        status = (self.head["digest"], present)
        if not moves and status == self.told:
            return None
        self.told = status
        return [SYNC, self.id, self.stored[other(self.side)], offset, moves, status[0], present]

    def _play(self, keys: Values) -> Steps:
        for side in FIGHTERS:
            self._seat(side, (yield from self.exchange.take(0, side)), keys)
        script = self.system.bout(self.fighters[A], self.fighters[B], self.settings)
        outcome = yield from Runner(self.exchange).run(script)

        self.result = outcome.result(self.fighters, self.settings)

    def _seat(self, side: str, move: Any, keys: Values) -> None:
        from touche.fight.seating import seat  # not in `_play`, which would keep it loaded

        seat(self, side, move, keys)
        self.fighters[side]["marker"] = (move[-1] if side == A else move)[2]  # as its terms say

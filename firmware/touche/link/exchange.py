"""Answers a script's requests from the transcript, and adds this badge's own moves to it.

Both badges read both logs with this same code, so they reach the same outcome; a badge writes a
move only where its own log lacks one. Replay after a restart is therefore no separate mechanism.

    an ask          its party's answer, or None for silence
    Together        each fighter commits to [nonce, answers]; each reveals after both commits
    Roll            comes from the two nonces of the Together just before it, or of an empty one
    Sealed, Open    [commitment, size]; later [nonce, value]
    MayStop         with a witness, each fighter passes on the stop that it has heard, or None
    a third party   `a` passes on the testimony, or None

Nonces are derived from the fight's stored seed, so a restart never gives a second roll. The owner
must store the transcript before it sends any of it.
"""

from __future__ import annotations

from touche.link.crypto import derive, digest
from touche.link.transcript import SECRETS
from touche.rules.requests import FIGHTERS, Foul, other
from touche.rules.runner import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.link.testimony import Witness
    from touche.link.transcript import Transcript
    from touche.rules.requests import Ask, Roll, Show, Steps, Values
    from touche.rules.sealing import Sealed


class Exchange:
    def __init__(self, fight_id: bytes, side: str, seed: bytes, transcript: Transcript) -> None:
        self.witness: Witness | None = None
        self.asks: list[Ask] = []  # waiting for this badge
        self.awaited_seconds = 0  # the time that the other side has for its present move
        self.exposed = False  # we have revealed, and the other side has not
        self.shown: dict[str, Values] = {}  # the latest facts under each name
        self.unread: list[str] = []  # the names shown since this side's last answer, oldest first
        self._fight_id = fight_id
        self.me = side
        self._seed = seed
        self._transcript = transcript
        self.given: dict[Ask, Any] = {}  # their answers; None is silence
        self._steps: dict[int, int] = {}
        self._entropy: dict[int, bytes] = {}

    def take(self, lane: int, log: str) -> Steps:
        self._entropy.pop(lane, None)  # dice that were known before a move would not be fair
        while True:
            move = self._transcript.unread(log, lane, consume=True)
            if move:
                return move[1]
            yield

    def answer(self, lane: int, ask: Ask) -> Steps:
        if ask.party not in FIGHTERS:
            return self.witness and (yield from self.witness.answer(self, lane, ask))
        self._allow(lane, ask.seconds)
        if ask.party == self.me:
            if self.owes(lane):
                self.say(lane, (yield from self.own(ask)))
            self.unread.clear()
        return (yield from self.take(lane, ask.party))

    def together(self, lane: int, asks: Sequence[Ask]) -> Steps:
        me, step = self.me, self.next_step(lane)
        parties = [ask.party for ask in asks]
        self._allow(lane, sum(ask.seconds for ask in asks if ask.party != me))
        if self.owes(lane):
            mine: list[Any] = []
            for ask in asks:
                if ask.party == me:
                    moot = None in mine or ask.moot_after in mine
                    mine.append(None if moot else (yield from self.own(ask)))
            self.say(lane, self.commit(lane, step, mine))
        mine = yield from self.take(lane, SECRETS)
        if me in parties:
            self.unread.clear()
        commitments = {}
        for side in FIGHTERS:
            commitments[side] = yield from self.take(lane, side)

        if self.owes(lane):
            self.say(lane, (self.nonce(lane, step), mine))
        self.exposed = True
        nonces, answers = {}, {}
        for side in (me, other(me)):
            nonces[side], given = yield from self.reveal(lane, step, side, commitments[side])
            if not isinstance(given, list) or len(given) != parties.count(side):
                raise Foul(side, "revealed the wrong number of answers")
            answers[side] = given
        self.exposed = False
        self._entropy[lane] = digest("dice", nonces)
        return [answers[party].pop(0) for party in parties]

    def roll(self, lane: int, roll: Roll) -> Steps:
        if lane not in self._entropy:
            yield from self.together(lane, ())

        def random_bytes() -> bytes:
            key = self._entropy[lane]
            self._entropy[lane] = digest("next", key)
            return digest("faces", key)

        return throw(random_bytes, roll.low, roll.high, roll.count)

    def seal(self, lane: int, sealed: Sealed) -> Steps:
        from touche.link.seals import seal

        return seal(self, lane, sealed)

    def open(self, lane: int, sealed: Sealed) -> Steps:
        from touche.link.seals import unseal

        return unseal(self, lane, sealed)

    def stopped(self, lane: int) -> Steps:
        return self.witness and (yield from self.witness.stopped(self, lane))

    def show(self, show: Show) -> None:
        if show.audience in (None, self.me):
            self.shown[show.name] = show.facts
            if show.name in self.unread:
                self.unread.remove(show.name)
            self.unread.append(show.name)

    def _allow(self, lane: int, seconds: int) -> None:
        """In a lane the time only grows, as another lane may still be waiting."""
        self.awaited_seconds = max(seconds, self.awaited_seconds) if lane else seconds

    def owes(self, lane: int) -> bool:
        return self._transcript.unread(self.me, lane) is None

    def say(self, lane: int, move: Any) -> None:
        self._transcript.add(self.me, lane, move)

    def own(self, ask: Ask) -> Steps:
        self.asks.append(ask)
        while ask not in self.given:
            yield
        self.asks.remove(ask)
        return self.given.pop(ask)

    def next_step(self, lane: int) -> int:
        self._steps[lane] = self._steps.get(lane, 0) + 1
        return self._steps[lane]

    def nonce(self, lane: int, step: int) -> bytes:
        return derive(self._seed, "nonce", lane, step)

    def commit(self, lane: int, step: int, value: Any) -> bytes:
        self._transcript.add(SECRETS, lane, value)
        return digest(self._fight_id, self.me, lane, step, self.nonce(lane, step), value)

    def reveal(self, lane: int, step: int, side: str, commitment: Any) -> Steps:
        nonce, value = pair(side, (yield from self.take(lane, side)))
        if digest(self._fight_id, side, lane, step, nonce, value) != commitment:
            raise Foul(side, "revealed what it had not committed to")
        return nonce, value


def pair(side: str, move: Any) -> list[Any]:
    if not isinstance(move, list) or len(move) != 2:
        raise Foul(side, "made a move of the wrong shape")
    return move

"""Answers a script's requests from the transcript, and adds this badge's own moves to it.

Both badges read both logs with this same code, so they reach the same outcome; a badge writes a
move only where its own log lacks one. Replay after a restart is therefore no separate mechanism.

    an ask          its party's answer, or None for silence
    Together        each fighter commits to [nonce, answers]; each reveals after both commits
    Roll            comes from the two nonces of the Together just before it, or of an empty one
    Sealed, Open    [commitment, size]; later [nonce, value]
    MayStop         with a witness, each fighter passes on the stop that it has heard, or None
    a third party   `a` alone passes on the statement, or None, so two could not split the fight

Nonces are derived from the fight's stored seed, so a restart never gives a second roll. The owner
must store the transcript before it sends any of it.
"""

from __future__ import annotations

from touche.link.crypto import derive, digest
from touche.link.messages import STOP
from touche.link.transcript import SECRETS
from touche.rules.requests import FIGHTERS, MASTER, A, Foul, other
from touche.rules.runner import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.link.testimony import Witness
    from touche.link.transcript import Transcript
    from touche.rules.requests import Ask, Roll, Show, Steps, Values
    from touche.rules.sealing import Sealed


class Commitments:
    """Commit and reveal in one fight, for a fighter and for the masters' replay alike."""

    def __init__(self, fight_id: bytes) -> None:
        self._fight_id = fight_id
        self._steps: dict[int, int] = {}  # by lane
        self._entropy: dict[int, bytes] = {}

    def next_step(self, lane: int) -> int:
        self._steps[lane] = self._steps.get(lane, 0) + 1
        return self._steps[lane]

    def opening(self, seed: bytes, lane: int, step: int, value: object) -> list[Any]:
        """The move that will reveal `value`."""
        return [derive(seed, "nonce", lane, step), value]

    def commitment(self, side: str, lane: int, step: int, opening: object) -> bytes:
        return digest(self._fight_id, side, lane, step, *pair(side, opening))

    def opened(self, side: str, lane: int, step: int, opening: Any, commitment: object) -> Any:
        """The value. Raises `Foul`."""
        if self.commitment(side, lane, step, opening) != commitment:
            raise Foul(side, "revealed what it had not committed to")
        return opening[1]

    def answers(
        self, side: str, lane: int, step: int, opening: Any, commitment: object, asks: Sequence[Ask]
    ) -> list[Any]:
        """One side's part of a `Together`. Raises `Foul`."""
        given = self.opened(side, lane, step, opening, commitment)
        if not isinstance(given, list) or len(given) != sum(ask.party == side for ask in asks):
            raise Foul(side, "revealed the wrong number of answers")
        return list(given)

    def mix_dice(self, lane: int, openings: dict[str, list[Any]]) -> None:
        self._entropy[lane] = digest("dice", {side: openings[side][0] for side in FIGHTERS})

    def has_dice(self, lane: int) -> bool:
        return lane in self._entropy

    def spoil_dice(self, lane: int) -> None:
        """Dice that were known before a move would not be fair."""
        self._entropy.pop(lane, None)

    def throw(self, lane: int, roll: Roll) -> list[int]:
        def random_bytes() -> bytes:
            key = self._entropy[lane]
            self._entropy[lane] = digest("next", key)
            return digest("faces", key)

        return throw(random_bytes, roll.low, roll.high, roll.count)


def pair(side: str, move: object) -> list[Any]:
    if not isinstance(move, list) or len(move) != 2:
        raise Foul(side, "made a move of the wrong shape")
    return move


class Exchange:
    """The `runner.Source` of a badge. Its generators yield while they wait."""

    def __init__(self, fight_id: bytes, side: str, seed: bytes, transcript: Transcript) -> None:
        self.witness: Witness | None = None
        self.asks: list[Ask] = []  # waiting for this badge
        self.awaited_seconds = 0  # the time that the other side has for its present move
        self.awaits_witness = False
        self.exposed = False  # we have revealed, and the other side has not
        self.shown: dict[str, Values] = {}  # the latest facts under each name
        self.unread: list[str] = []  # the names shown since this side's last answer, oldest first
        self._me = side
        self._seed = seed
        self._transcript = transcript
        self._commitments = Commitments(fight_id)
        self._given: dict[Ask, Any] = {}

    def give(self, ask: Ask, answer: object) -> None:
        """To one of `asks`. None is silence."""
        self._given[ask] = answer

    def hear_witness(self, statement: list[Any]) -> bool:
        """True if it is genuine and new. It counts once it is in the transcript."""
        topic = self.witness.hear(statement) if self.witness else None
        for ask in self.asks:
            if ask.party not in FIGHTERS and ask.name == topic:
                self.give(ask, None)  # ends the wait; the statement is the answer
        return topic is not None

    def take(self, lane: int, log: str) -> Steps:
        """The log's next move."""
        self._commitments.spoil_dice(lane)
        while True:
            move = self._transcript.unread(log, lane, consume=True)
            if move:
                return move[1]
            yield

    def answer(self, lane: int, ask: Ask) -> Steps:
        if ask.party not in FIGHTERS:
            return (yield from self._officials_answer(lane, ask))
        self._allow(lane, ask.seconds)
        if ask.party == self._me:
            if self._owes(lane):
                self._say(lane, (yield from self._own(ask)))
            self.unread.clear()
        return (yield from self.take(lane, ask.party))

    def together(self, lane: int, asks: Sequence[Ask]) -> Steps:
        me, step = self._me, self._commitments.next_step(lane)
        own_asks = [ask for ask in asks if ask.party == me]
        self._allow(lane, sum(ask.seconds for ask in asks if ask.party != me))
        if self._owes(lane):
            mine: list[Any] = []
            for ask in own_asks:
                moot = None in mine or ask.moot_after in mine
                mine.append(None if moot else (yield from self._own(ask)))
            self._say(lane, self._commit(lane, step, mine))
        mine = yield from self.take(lane, SECRETS)
        if own_asks:
            self.unread.clear()
        commitments = {}
        for side in FIGHTERS:
            commitments[side] = yield from self.take(lane, side)

        if self._owes(lane):
            self._say(lane, self._commitments.opening(self._seed, lane, step, mine))
        self.exposed = True
        openings, answers = {}, {}
        for side in (me, other(me)):
            openings[side] = yield from self.take(lane, side)
            answers[side] = self._commitments.answers(
                side, lane, step, openings[side], commitments[side], asks
            )
        self.exposed = False
        self._commitments.mix_dice(lane, openings)
        return [answers[ask.party].pop(0) for ask in asks]

    def roll(self, lane: int, roll: Roll) -> Steps:
        if not self._commitments.has_dice(lane):
            yield from self.together(lane, ())
        return self._commitments.throw(lane, roll)

    def seal(self, lane: int, sealed: Sealed) -> Steps:
        pick, step = sealed.pick, self._commitments.next_step(lane)
        self.awaited_seconds = pick.seconds
        for ahead, each in enumerate((pick, sealed.following)):
            if each and each.party == self._me and self._owes(lane):
                value = yield from self._own(each)
                value = each.default if value is None else value
                self._say(lane, (self._commit(lane, step + ahead, value), len(value)))
        if pick.party == self._me:
            sealed.value = yield from self.take(lane, SECRETS)
        commitment, sealed.size = pair(pick.party, (yield from self.take(lane, pick.party)))
        sealed.proof = (lane, step, commitment)

    def open(self, lane: int, sealed: Sealed) -> Steps:
        owner, (sealed_lane, step, commitment) = sealed.pick.party, sealed.proof
        assert lane == sealed_lane, "lanes share nothing"
        if owner == self._me and self._owes(lane):
            self._say(lane, self._commitments.opening(self._seed, lane, step, sealed.value))
        opening = yield from self.take(lane, owner)
        return self._commitments.opened(owner, lane, step, opening, commitment)

    def stopped(self, lane: int) -> Steps:
        if not self.witness:
            return None
        if self._owes(lane):
            self._say(lane, self.witness.heard.get(STOP))
        stops = []
        for side in FIGHTERS:
            stops.append((yield from self._passed_on(self.witness, lane, side, STOP)))
        return True in stops

    def show(self, show: Show) -> None:
        if show.audience in (None, self._me):
            self.shown[show.name] = show.facts
            if show.name in self.unread:
                self.unread.remove(show.name)
            self.unread.append(show.name)

    def _officials_answer(self, lane: int, ask: Ask) -> Steps:
        witness = self.witness
        if not witness or (ask.party == MASTER and witness.role != MASTER):
            return None
        self.awaited_seconds, self.awaits_witness = ask.seconds, True
        if self._me == A and self._owes(lane):
            if ask.name not in witness.heard:
                yield from self._own(ask)
            self._say(lane, witness.heard.get(ask.name))
        answer = yield from self._passed_on(witness, lane, A, ask.name)
        self.awaits_witness = False
        return answer

    def _passed_on(self, witness: Witness, lane: int, side: str, topic: str) -> Steps:
        statement = yield from self.take(lane, side)
        if statement is None:
            return None
        if witness.topic_of(statement) != topic:
            raise Foul(side, "passed on what the witness never said")
        return statement[1]

    def _allow(self, lane: int, seconds: int) -> None:
        """In a lane the time only grows, as another lane may still be waiting."""
        self.awaited_seconds = max(seconds, self.awaited_seconds) if lane else seconds

    def _owes(self, lane: int) -> bool:
        return self._transcript.unread(self._me, lane) is None

    def _say(self, lane: int, move: object) -> None:
        self._transcript.add(self._me, lane, move)

    def _own(self, ask: Ask) -> Steps:
        self.asks.append(ask)
        while ask not in self._given:
            yield
        self.asks.remove(ask)
        return self._given.pop(ask)

    def _commit(self, lane: int, step: int, value: object) -> bytes:
        self._transcript.add(SECRETS, lane, value)
        opening = self._commitments.opening(self._seed, lane, step, value)
        return self._commitments.commitment(self._me, lane, step, opening)

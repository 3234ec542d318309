"""Answers a script from stored moves, as a party that makes none and may know both sides' secrets.

A badge's record holds its seed and its unrevealed answers. So a move that needs no player, such as
a reveal, is known even if it was never sent: withholding it hides nothing from the masters.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Sequence
from typing import Any

from touche.codec.cbor import Malformed, shaped
from touche.link.exchange import Exchange, pair
from touche.link.messages import STOP
from touche.link.transcript import SECRETS, Transcript
from touche.rules.requests import FIGHTERS, MASTER, A, Ask, Foul
from touche.rules.sealing import Sealed
from touche_tools.game.replay.accounts import Account, moves_in
from touche_tools.language import N_

Steps = Generator[Any, Any, Any]
_UNKNOWN: Any = object()


class Onlooker(Exchange):
    last_opened: Sealed

    def __init__(
        self, fight_id: bytes, moves: dict[str, list[list[Any]]], accounts: dict[str, Account]
    ) -> None:
        super().__init__(fight_id, A, b"", Transcript())
        self.role: str | None = None  # the witness's
        self.is_genuine: Callable[[list[Any]], bool] = lambda testimony: True
        self.awaited: list[str] = []  # the sides whose logs have run out
        self.silent: set[Ask] = set()
        self._seeds = {side: each.start["seed"] for side, each in accounts.items() if each.start}
        self._moves = _by_lane(moves)
        self._secrets = _by_lane(
            {side: moves_in(each.logs[SECRETS])[0] for side, each in accounts.items()}
        )

    def take(self, lane: int, log: str, foregone: Any = _UNKNOWN) -> Steps:
        self._commitments.spoil_dice(lane)
        if self._moves[log, lane]:
            return self._moves[log, lane].popleft()
        if foregone is not _UNKNOWN:
            return foregone
        self.awaited.append(log)
        while True:
            yield

    def answer(self, lane: int, ask: Ask) -> Steps:
        given = None
        if ask.party in FIGHTERS:
            given = yield from self.take(lane, ask.party)
        elif self.role and (ask.party != MASTER or self.role == MASTER):
            given = yield from self._testimony(lane, A, ask.name)
        self._note_silences([ask], [given])
        return given

    def together(self, lane: int, asks: Sequence[Ask]) -> Steps:
        step, parties = self._commitments.next_step(lane), [ask.party for ask in asks]
        commitments, openings, answers = {}, {}, {}
        for side in FIGHTERS:
            openings[side] = self._opening(side, lane, step, _UNKNOWN if side in parties else [])
            foregone = openings[side]
            if foregone is not _UNKNOWN:
                foregone = self._commitments.commitment(side, lane, step, foregone)
            commitments[side] = yield from self.take(lane, side, foregone)
        for side in FIGHTERS:
            openings[side] = yield from self.take(lane, side, openings[side])
            answers[side] = self._commitments.answers(
                side, lane, step, openings[side], commitments[side], asks
            )
        self._commitments.mix_dice(lane, openings)
        given = [answers[party].pop(0) for party in parties]
        self._note_silences(asks, given)
        return given

    def seal(self, lane: int, sealed: Sealed) -> Steps:
        side, step = sealed.pick.party, self._commitments.next_step(lane)
        opening = self._opening(side, lane, step)
        commitment, sealed.size = pair(side, (yield from self.take(lane, side)))
        sealed.proof = (step, commitment, opening)
        if opening is not _UNKNOWN:
            sealed.value = self._commitments.opened(side, lane, step, opening, commitment)

    def open(self, lane: int, sealed: Sealed) -> Steps:
        side, (step, commitment, opening) = sealed.pick.party, sealed.proof
        move = yield from self.take(lane, side, opening)
        self.last_opened = sealed
        return self._commitments.opened(side, lane, step, move, commitment)

    def stopped(self, lane: int) -> Steps:
        stops = []
        for side in FIGHTERS if self.role else ():
            stops.append((yield from self._testimony(lane, side, STOP)))
        return True in stops

    def _opening(self, side: str, lane: int, step: int, value: Any = _UNKNOWN) -> Any:
        """[nonce, value] of the side's next commitment, if its own record tells."""
        if self._secrets[side, lane]:
            value = self._secrets[side, lane].popleft()
        if side not in self._seeds or value is _UNKNOWN:
            return _UNKNOWN
        return self._commitments.opening(self._seeds[side], lane, step, value)

    def _testimony(self, lane: int, side: str, topic: str) -> Steps:
        testimony = yield from self.take(lane, side)
        if testimony is None:
            return None
        try:
            shaped(testimony, str, object, bytes, bytes)
            if testimony[0] == topic and self.is_genuine(testimony):
                return testimony[1]
        except Malformed:
            pass
        raise Foul(side, N_("passed on what the witness never said"))

    def _note_silences(self, asks: Sequence[Ask], given: Sequence[Any]) -> None:
        self.silent = {ask for ask, answer in zip(asks, given, strict=True) if answer is None}


def _by_lane(logs: dict[str, list[list[Any]]]) -> dict[tuple[str, int], deque[Any]]:
    queues: dict[tuple[str, int], deque[Any]] = defaultdict(deque)
    for side, moves in logs.items():
        for lane, value in moves:
            queues[side, lane].append(value)
    return queues

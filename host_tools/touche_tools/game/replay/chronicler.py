"""The firmware's runner, with a note taken of every request and its answer."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from touche.link.messages import STOP
from touche.rules.requests import (
    FIGHTERS,
    WITNESS,
    Ask,
    MayStop,
    Roll,
    Show,
    Together,
)
from touche.rules.runner import Runner
from touche.rules.sealing import Open, Sealed
from touche_tools.game.replay.onlooker import Onlooker, Steps
from touche_tools.game.replay.story import Blow, Kind


class Chronicler(Runner):
    def __init__(self, onlooker: Onlooker, blows: list[Blow]) -> None:
        super().__init__(onlooker)
        self._onlooker = onlooker
        self._blows = blows

    def play(self, script: Steps, lane: int) -> Steps:
        return super().play(self._watched(script, lane), lane)

    def _watched(self, script: Steps, lane: int) -> Steps:
        answer = None
        while True:
            try:
                request = script.send(answer)
            except StopIteration as end:
                return end.value
            answer = yield request
            self._note(lane, request, answer)

    def _note(self, lane: int, request: object, answer: Any) -> None:
        def add(kind: Kind, party: str | None, name: str, value: Any) -> None:
            self._blows.append(Blow(kind, party, name, deepcopy(value), lane))

        if isinstance(request, Ask):
            self._note_answers(lane, [request], [answer], secret=False)
        elif isinstance(request, Together):
            self._note_answers(lane, request.asks, answer, secret=True)
        elif isinstance(request, Roll):
            add(Kind.DICE, request.party, f"{request.low}..{request.high}", answer)
        elif isinstance(request, Show):
            add(Kind.SHOWN, request.audience, request.name, request.facts)
        elif isinstance(request, Sealed):
            add(Kind.SEALED, request.pick.party, request.pick.name, request.value)
        elif isinstance(request, Open):
            pick = self._onlooker.last_opened.pick
            add(Kind.OPENED, pick.party, pick.name, answer)
        elif isinstance(request, MayStop) and answer:
            add(Kind.WITNESS, WITNESS, STOP, True)

    def _note_answers(
        self, lane: int, asks: Sequence[Ask], answers: Sequence[Any], secret: bool
    ) -> None:
        said: list[tuple[str, Any]] = []
        for ask, answer in zip(asks, answers, strict=True):
            if ask.moot_after and (ask.party, ask.moot_after) in said:
                continue
            said.append((ask.party, answer))
            if ask in self._onlooker.silent:
                kind = Kind.SILENCE
            elif ask.party not in FIGHTERS:
                kind = Kind.WITNESS
            else:
                kind = Kind.CHOICE if ask.seconds else Kind.FACT
            self._blows.append(Blow(kind, ask.party, ask.name, deepcopy(answer), lane, secret))

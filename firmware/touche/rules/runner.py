"""The one runner of scripts: it checks every answer, whatever its source."""

from __future__ import annotations

from touche.rules.requests import Ask, Foul, MayStop, Roll, Show, Together

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps

    class Source(Protocol):
        """Where answers come from. Its generators yield while they wait; silence is None."""

        def answer(self, lane: int, ask: Ask) -> Steps: ...
        def together(self, lane: int, asks: Sequence[Ask]) -> Steps: ...
        def seal(self, lane: int, sealed: Any) -> Steps: ...
        def open(self, lane: int, sealed: Any) -> Steps: ...
        def roll(self, lane: int, roll: Roll) -> Steps: ...
        def stopped(self, lane: int) -> Steps: ...
        def show(self, show: Show) -> None: ...


_RANGE = 65536


def throw(random_bytes: Callable[[], bytes], low: int, high: int, count: int) -> list[int]:
    """Each die takes two bytes; pairs that would favour the low faces are thrown away."""
    faces = high - low + 1
    limit = _RANGE - _RANGE % faces
    dice: list[int] = []
    while len(dice) < count:
        block = random_bytes()
        for at in range(0, len(block) - 1, 2):
            number = block[at] << 8 | block[at + 1]
            if number < limit and len(dice) < count:
                dice.append(low + number % faces)
    return dice


class Runner:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._silences: dict[tuple[int, str], int] = {}  # in a row, by lane and party
        self._marks: set[str] = set()

    def run(self, script: Script) -> Script:
        """Yields whenever the source must wait, and returns the outcome. Raises `Foul`."""
        outcome = yield from self.play(script, 0)
        outcome.marks += sorted(self._marks)
        return outcome

    def play(self, script: Steps, lane: int) -> Script:
        source = self.source
        answer: Any = None
        while True:
            try:
                request = script.send(answer)
            except StopIteration as end:
                return end.value
            if isinstance(request, Ask):
                given = yield from source.answer(lane, request)
                answer = self._accept(lane, (request,), (given,))[0]
            elif isinstance(request, Together):
                given = yield from source.together(lane, request.asks)
                answer = self._accept(lane, request.asks, given)
            elif isinstance(request, Roll):
                answer = yield from source.roll(lane, request)
            elif isinstance(request, Show):
                source.show(request)
                answer = None
            elif isinstance(request, MayStop):
                answer = yield from source.stopped(lane)
            else:
                answer = yield from request.serve(self, lane)

    def _accept(self, lane: int, asks: Sequence[Ask], given: Sequence[Any]) -> list[Any]:
        silent: dict[str, bool] = {}
        for ask, answer in zip(asks, given):
            if answer is not None and not ask.accepts(answer):
                raise Foul(ask.party, "%r is no legal answer to '%s'" % (answer, ask.name))
            silent[ask.party] = answer is None and silent.get(ask.party, True)
        for party in silent:
            self._silences[lane, party] = (self._silences.get((lane, party), 0) + 1) * silent[party]
        return [self._default(lane, a) if g is None else g for a, g in zip(asks, given)]

    def _default(self, lane: int, ask: Ask) -> Any:
        if ask.mark:
            self._marks.add(ask.mark)
        if ask.forfeit and 0 < ask.forfeit[0] <= self._silences[lane, ask.party]:
            return ask.forfeit[1]
        return ask.default

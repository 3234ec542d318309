"""Seal now, open later or never: a hand of cards."""

from __future__ import annotations

from touche.rules.requests import Choose, Foul

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from touche.rules.requests import Pick, Steps
    from touche.rules.runner import Runner


class Sealed:
    """A pick that is fixed but hidden. Yield it to have it made; everyone learns its `size`.

    Its `value` is None on a badge that may not know it, so a script never reads that. It asks
    with `ChooseWithin`, whose answers are checked on opening, or by a replay that knows the value.

    If the very next request seals the other fighter's pick, `following` lets both pick at once.
    """

    def __init__(self, pick: Pick, following: Pick | None = None) -> None:
        self.pick = pick
        self.following = following
        self.size = 0
        self.value: Any = None
        self.proof: Any = None  # the answer source's own note
        self.claims: list[tuple[Callable[[Any, str], bool], str]] = []

    def serve(self, runner: Runner, lane: int) -> Steps:
        yield from runner.source.seal(lane, self)
        if self.value is not None:
            self.check()
        elif type(self.size) is not int or not self.pick.least <= self.size <= self.pick.most:
            raise Foul(self.pick.party, "sealed too many or too few")
        return self

    def check(self) -> None:
        pick, value = self.pick, self.value
        whole = pick.allows(value) and len(value) == self.size
        if not (whole and all(suits(value, answer) for suits, answer in self.claims)):
            raise Foul(pick.party, "%r is no legal '%s'" % (value, pick.name))


class Open:
    """The sealed value."""

    def __init__(self, sealed: Sealed) -> None:
        self._sealed = sealed

    def serve(self, runner: Runner, lane: int) -> Steps:
        self._sealed.value = yield from runner.source.open(lane, self._sealed)
        self._sealed.check()
        return self._sealed.value


class ChooseWithin(Choose):
    """One of the public options, which must also suit the chooser's sealed value."""

    def __init__(
        self,
        sealed: Sealed,
        suits: Callable[[Any, str], bool],
        name: str,
        options: Sequence[str],
        seconds: int,
    ) -> None:
        super().__init__(sealed.pick.party, name, options, seconds)
        self._sealed = sealed
        self._suits = suits

    def allows(self, answer: Any) -> bool:
        value = self._sealed.value
        return super().allows(answer) and (value is None or self._suits(value, answer))

    def accepts(self, answer: Any) -> bool:
        self._sealed.claims.append((self._suits, answer))
        return self.allows(answer)

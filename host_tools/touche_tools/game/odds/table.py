"""One fight between modelled players: an answer source for the rules' own runner."""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Any, NamedTuple

from touche.rules.requests import FIGHTERS, MASTER, A, Ask, B, Choose, Roll, Show
from touche.rules.runner import Runner
from touche.rules.sealing import Sealed
from touche_tools.errors import UserError
from touche_tools.game.house_rules import Values
from touche_tools.game.odds.chance import Chance
from touche_tools.game.odds.habits import player_for
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.players import Player
from touche_tools.game.odds.ways import Way
from touche_tools.language import N_

Steps = Generator[None, None, Any]

ENDLESS = N_("With these settings and ways of playing, the fight never ends.")
_ENDLESS_REQUESTS = 100_000
_OPTIONS_PER_REQUEST = 10  # a long list of options costs as much as several requests


class Harm(NamedTuple):
    wound: int
    state: int
    dead: bool


class Result(NamedTuple):
    winner: str | None
    ending: str
    a: Harm
    b: Harm

    def harm(self, side: str) -> Harm:
        return self.a if side == A else self.b


class Table:
    """Nobody here hesitates, so the generators that the runner waits on never yield."""

    def __init__(self, matchup: Matchup, chance: Chance, offered: dict[str, set[str]]) -> None:
        """`offered` gathers the options of each side that has favourite answers."""
        self._matchup = matchup
        self._chance = chance
        seat = player_for(matchup)
        self._players = {s: seat(s, matchup.fighters[s], matchup.ways[s], chance) for s in FIGHTERS}
        self._offered = offered
        self.after_round: Callable[[Hashable], None] | None = None  # is told the position
        self.requests = 0  # a measure of the work done that is the same on every machine

    @property
    def rounds(self) -> int:
        return max(player.rounds for player in self._players.values())

    def play(self) -> Result:
        fighters, settings = dict(self._matchup.fighters), self._matchup.settings
        try:
            next(Runner(self).run(self._matchup.script()))
        except StopIteration as end:
            told = end.value.result(fighters, settings)
            return Result(told["winner"], told["ending"], _harm(told[A]), _harm(told[B]))
        raise AssertionError("modelled players never wait")

    def answer(self, lane: int, ask: Ask) -> Steps:
        yield from ()
        return self._ask(ask, False)

    def together(self, lane: int, asks: Sequence[Ask]) -> Steps:
        yield from ()
        names = [ask.name for ask in asks]
        answers: list[Any] = []
        for ask in asks:
            moot = ask.moot_after and ask.moot_after in answers
            answers.append(None if moot else self._ask(ask, names.count(ask.name) > 1))
        return answers

    def seal(self, lane: int, sealed: Sealed) -> Steps:
        yield from ()
        answer = self._ask(sealed.pick, False)
        sealed.value = sealed.pick.default if answer is None else answer
        sealed.size = len(sealed.value)

    def open(self, lane: int, sealed: Sealed) -> Steps:
        yield from ()
        return sealed.value

    def roll(self, lane: int, roll: Roll) -> Steps:
        yield from ()
        self._count(1)
        return self._chance.dice(roll.low, roll.high, roll.count)

    def stopped(self, lane: int) -> Steps:
        yield from ()
        return False

    def show(self, show: Show) -> None:
        for party, player in self._players.items():
            if show.audience in (None, party, MASTER):
                player.see(show)
        if self.after_round and show.name == self._players[A].round_event:
            self.after_round(self._players[A].position(show))

    def _ask(self, ask: Ask, guessing: bool) -> Any:
        self._count(1 + len(getattr(ask, "options", ())) // _OPTIONS_PER_REQUEST)
        if ask.party not in self._players:
            self._players[ask.party] = Player(ask.party, {}, Way(), self._chance)
        player = self._players[ask.party]
        if player.way.favourites and isinstance(ask, Choose):
            self._offered[ask.party].update(ask.options)
        return player.answer(ask, guessing)

    def _count(self, requests: int) -> None:
        self.requests += requests * self._players[A].request_cost
        if self.requests > _ENDLESS_REQUESTS:
            raise UserError(ENDLESS)


def _harm(told: Values) -> Harm:
    return Harm(told["wound"], told["state"], ["die"] in told["changes"])

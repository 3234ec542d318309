"""Who stands in a contest and how its round goes: what the steps of a round share."""

from __future__ import annotations

from touche.rules.outcome import Outcome
from touche.rules.own.layout import ROUND, WINS
from touche.rules.requests import A, B, Choose, Show, other

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.rules.own.layout import Layout
    from touche.rules.own.side import Side
    from touche.rules.requests import Steps, Values

_CHOICE_SECONDS = 20


class Ring:
    def __init__(self, layout: Layout, a: Side, b: Side) -> None:
        self.layout = layout
        self.sides = {A: a, B: b}
        self.teams = {A: [a], B: [b]}  # with their allies
        self.outcome = Outcome("fought")
        self.contest = ""  # the one in play
        self.moves = {A: "", B: ""}
        self.winner: str | None = None  # of the round

    def foes(self, party: str) -> list[int]:
        return self.sides[other(party)].numbers

    def set_for_all(self, slot: int, value: int) -> None:
        for side in self.teams[A] + self.teams[B]:
            side.numbers[slot] = value

    def score(self, party: str) -> Values:
        numbers = self.sides[party].numbers
        return {"round": numbers[ROUND], "wins": numbers[WINS], "foe_wins": self.foes(party)[WINS]}

    def ask(self, party: str, name: str, options: Sequence[str]) -> Choose:
        ask = Choose(party, name, options, _CHOICE_SECONDS)
        ask.forced = True  # the winner picks even if the loser has gone
        return ask

    def tell(self) -> Steps:
        """Each side, of its own part in the round."""
        for party in (A, B):
            facts = {
                "contest": self.contest,
                "won": 0 if self.winner is None else 1 if party == self.winner else -1,
                "move": self.moves[party],
                "foe_move": self.moves[other(party)],
                "power": self.outcome.sides[party]["power"],
                "text": self.outcome.facts["text"],
            }
            yield Show("round", facts | self.score(party), party)

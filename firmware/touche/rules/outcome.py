"""How a fight ended: who won, and the changes to each character, never their absolute state."""

from __future__ import annotations

from touche.rules.character import health_after
from touche.rules.requests import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any, NotRequired, TypeAlias, TypedDict

    from touche.rules.character import Change
    from touche.rules.requests import Values

    Script: TypeAlias = Generator[Any, Any, "Outcome"]

    class Share(TypedDict):
        """One side's part of a result. A system may add keys of its own."""

        wound: int
        state: int
        changes: list[Change]

    class Result(TypedDict):
        """An outcome as `touche resolve` prints it and a badge stores it, with its `facts` too."""

        winner: str | None
        ending: str
        marks: list[str]
        a: Share
        b: Share
        lawful: NotRequired[bool]  # of a duel
        allies: NotRequired[dict[str, list[Change]]]  # by badge number, under a game's own rules


def share_of(result: Result, side: str) -> Share:
    return result["a"] if side == A else result["b"]


class Outcome:
    def __init__(self, ending: str, winner: str | None = None) -> None:
        self.ending = ending  # how it came about, such as "fought" or "fled"
        self.winner = winner
        self.changes: dict[str, list[Change]] = {A: [], B: []}
        self.facts: Values = {}
        self.sides: dict[str, Values] = {A: {}, B: {}}
        self.marks: list[str] = []  # what the masters should look at

    def change(self, side: str, kind: str, *details: Any) -> None:
        """Adds a change of a kind that `character.Draft.apply` knows."""
        self.changes[side].append([kind] + list(details))

    def wound(self, side: str, wound: int) -> None:
        if wound:
            self.change(side, "wound", wound)

    def result(self, fighters: dict[str, Values], settings: Values) -> Result:
        """Its states follow from the opening terms, so both badges store the very same result."""
        result: Any = {"winner": self.winner}
        for side, fighter in fighters.items():
            changes = self.changes[side]
            wound = sum(change[1] for change in changes if change[0] == "wound")
            health = health_after(fighter, changes, settings)
            result[side] = {"wound": wound} | health | self.sides[side]
            result[side]["changes"] = changes
        return result | self.facts | {"ending": self.ending, "marks": self.marks}

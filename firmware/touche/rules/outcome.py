"""How a fight ended: who won, and the changes to each character, never their absolute state."""

from __future__ import annotations

from touche.rules.character import HEALTHY, HEAVY, LADDER, state_after
from touche.rules.requests import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Mapping, Sequence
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


def health_after(
    fighter: Mapping[str, Any], changes: Sequence[Change], settings: Mapping[str, Any]
) -> Values:
    """The fighter's `state`, and `hits` if the game has them."""
    if LADDER in settings:
        from touche.rules.own.ladder import Ladder

        return Ladder(settings).after(fighter, changes)
    state = fighter["state"]
    for change in changes:
        if change[0] == "wound":
            state = state_after(state, change[1], settings)
        elif change[0] == "heal":
            state = min(HEALTHY, state + change[1])
    return {"state": state}


def is_felled(fighter: Mapping[str, Any], wound: int, settings: Mapping[str, Any]) -> bool:
    """Whether this wound leaves the fighter helpless, or with no state to fall to."""
    state = health_after(fighter, [["wound", wound]], settings)["state"]
    if LADDER not in settings:
        return bool(state <= HEAVY)
    ladder = settings[LADDER]["helpless"]
    return bool(ladder[-state] or 1 - state == len(ladder))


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

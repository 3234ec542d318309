"""A character within a contest or an item's use: effects count at once, and are kept as changes.

An effect is a list of steps, [kind, slot, formula].
"""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.character import HEALTHY, LADDER
from touche.rules.own.book import ITEM, MOST
from touche.rules.own.formula import evaluate
from touche.rules.own.ladder import Ladder
from touche.rules.own.layout import HITS, MOST_HITS, PROTECTION, RESTRAINTS, STATE, Layout
from touche.rules.runner import throw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any, TypeAlias

    from touche.rules.character import Change
    from touche.rules.own.layout import Numbered
    from touche.rules.requests import Roll, Steps

    Step: TypeAlias = Sequence[Any]

WOUND, PIERCE, LIFT, AFFLICT, COUNT, LOSE, GAIN, KILL = 0, 1, 2, 3, 4, 5, 6, 7
_CHANGES = {LIFT: "lift", AFFLICT: "condition", LOSE: "lose", GAIN: "gain"}


class Side:
    def __init__(
        self, party: str, packed: bytes, layout: Layout, ladder: Ladder, adds: Sequence[Any]
    ) -> None:
        """`adds` has [an item's or a condition's slot, the slot that it adds to, how much]."""
        self.party = party
        self.numbers = layout.unpack(packed)
        self.numbers[STATE] = max(ladder.lowest, min(self.numbers[STATE], HEALTHY))
        self.changes: list[Change] = []
        self.is_dead = False
        self._layout = layout
        self._ladder = ladder
        self._adds = adds

    def is_down(self) -> bool:
        numbers = self.numbers
        return self.is_dead or numbers[RESTRAINTS] > 0 or self._ladder.is_helpless(numbers[STATE])

    def held(self) -> list[int]:
        return [slot for slot in self._layout.slots(ITEM) if self.numbers[slot] > 0]

    def work_out(self, formula: bytes, foes: Sequence[int]) -> Generator[Roll, Any, int]:
        return evaluate(formula, self.numbers, foes, self.party)

    def amounts(self, effect: Sequence[Step], foes: Sequence[int]) -> Steps:
        """The effect, with a number for each formula."""
        steps = []
        for kind, slot, formula in effect:
            amount = (yield from self.work_out(formula, foes)) if formula else 0
            steps.append((kind, slot, max(-MOST, min(amount, MOST))))
        return steps

    def suffer(self, kind: int, slot: int, amount: int = 0) -> None:
        held = self.numbers[slot]
        if kind <= PIERCE:
            shield = max(0, self.numbers[PROTECTION]) if kind == WOUND else 0
            self._hurt(amount if amount < 0 else max(0, amount - shield))
        elif kind == KILL:
            self.is_dead = True
            self.changes.append(["die"])
        elif kind == COUNT:
            self._count(slot, max(0, min(held + amount, MOST)) - held)
        elif held or kind in (AFFLICT, GAIN):
            self._hold(slot, held + 1 if kind == GAIN else 1 if kind == AFFLICT else held - 1)
            self.changes.append([_CHANGES[kind], self._layout.name(slot)])

    def _hurt(self, wound: int) -> None:
        numbers = self.numbers
        health = self._ladder.health(numbers[STATE], numbers[HITS], numbers[MOST_HITS])
        if wound > 0:
            health.wound(wound)
            self.changes.append(["wound", wound])
        elif wound:
            health.heal(-wound)
            self.changes.append(["heal", -wound])
        numbers[STATE], numbers[HITS] = health.state, health.hits

    def _count(self, slot: int, amount: int) -> None:
        """A counter has one change, however many rounds there are."""
        self.numbers[slot] += amount
        start = ["count", self._layout.name(slot)]
        amount += sum(change[2] for change in self.changes if change[:2] == start)
        self.changes = [change for change in self.changes if change[:2] != start]
        if amount:
            self.changes.append(start + [amount])

    def _hold(self, slot: int, count: int) -> None:
        numbers = self.numbers
        sign, numbers[slot] = bool(count) - bool(numbers[slot]), count  # two of a kind add once
        for source, target, amount in self._adds:
            if source == slot:
                numbers[target] += sign * amount
                if target == MOST_HITS and numbers[HITS]:
                    numbers[HITS] = max(1, numbers[HITS] + sign * amount)


def changes_by(layout: Layout, party: str, packed: bytes, ladder: Ladder) -> Steps:
    """What an item's `use` or a condition's `ends` does to a character with these numbers."""
    side = Side(party, packed, layout, ladder, ())
    for kind, slot, amount in (yield from side.amounts(decode_at(layout.body, 0)[0], ())):
        side.suffer(kind, slot, amount)
    return side.changes


def changes_alone(effect: bytes, character: Numbered) -> Steps:
    """The same with no other badge. The changes do not depend on the ladder, so any will do."""
    layout = Layout(effect)
    ladder = Ladder({LADDER: {"hits": False, "helpless": [False]}, "wounds_add_up": True})
    return changes_by(layout, "", layout.pack(character), ladder)


def thrown(steps: Steps, random_bytes: Callable[[], bytes]) -> list[Change]:
    """Those changes, with dice of this badge's own."""
    dice = None
    try:
        while True:
            roll = steps.send(dice)
            dice = throw(random_bytes, roll.low, roll.high, roll.count)
    except StopIteration as end:
        return list(end.value)

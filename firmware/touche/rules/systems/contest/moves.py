"""The first step of a round: each side secretly picks a move, and pays for it."""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.own.formula import holds
from touche.rules.own.layout import EDGE, FORCED, MOVE
from touche.rules.own.side import COUNT
from touche.rules.requests import FIGHTERS, Together, other

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Choose, Steps
    from touche.rules.systems.contest.ring import Ring


class Moves:
    """Each is [name, the numbers of those that it beats, needs, [slot, cost] for each counter]."""

    def __init__(self, ring: Ring, packed: bytes) -> None:
        self._ring = ring
        self._packed = packed  # and it stays so while the players think

    def pick(self) -> Steps:
        ring = self._ring
        asks = [ask for party in FIGHTERS if (ask := self._ask(party))]
        ring.moves = dict.fromkeys(FIGHTERS, "")
        for ask, answer in zip(asks, (yield Together(*asks)) if asks else ()):
            ring.moves[ask.party] = answer
        self._reveal()

    def _ask(self, party: str) -> Choose | None:
        ring = self._ring
        numbers, names, prices, left = ring.sides[party].numbers, [], {}, {}
        for name, _, needs, costs in decode_at(self._packed, 0)[0]:
            can_pay = all(numbers[slot] >= cost for slot, cost in costs)
            if can_pay and holds(needs, numbers, ring.foes(party)):
                names.append(name)
                prices[name] = {ring.layout.name(slot): cost for slot, cost in costs}
                left.update({ring.layout.name(slot): numbers[slot] for slot, _ in costs})
        if not names:
            return None
        ask = ring.ask(party, "move", names)
        ask.forced = bool(ring.layout.traits & FORCED)  # walking off delays no attack
        ask.facts = {"costs": prices, "counters": left} | ring.score(party)
        return ask

    def _reveal(self) -> None:
        ring = self._ring
        beaten: dict[str, list[int]] = {party: [] for party in FIGHTERS}
        ring.set_for_all(MOVE, 0)
        for number, (name, beats, _, costs) in enumerate(decode_at(self._packed, 0)[0], 1):
            for party, side in ring.sides.items():
                if name == ring.moves[party]:
                    side.numbers[MOVE], beaten[party] = number, [0] + list(beats)
                    for slot, cost in costs:
                        side.suffer(COUNT, slot, -cost)
        for party, side in ring.sides.items():
            mine, theirs = side.numbers[MOVE], ring.foes(party)[MOVE]
            side.numbers[EDGE] = (theirs in beaten[party]) - (mine in beaten[other(party)])

"""The second step of a round: the shared roll, and who has the greater power."""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.own.layout import LEAD, POWER, ROLL, ROUND, WINS
from touche.rules.requests import FIGHTERS, MASTER, A, B, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Steps
    from touche.rules.systems.contest.ring import Ring

# As a term's label, besides a slot. A `SECRET` term reads the foe, so its player may not see it.
PLAIN, THROWN, SECRET = -1, -2, -3
_WORDS = {PLAIN: "", THROWN: "dice"}


class Powers:
    def __init__(self, ring: Ring, packed: bytes) -> None:
        self._ring = ring
        self._roll, self._terms = decode_at(packed, 0)[0]  # [label, formula] each

    def compare(self) -> Steps:
        ring, powers = self._ring, {}
        if self._roll:
            ring.set_for_all(ROLL, (yield from ring.sides[A].work_out(self._roll, ring.foes(A))))
        for party in FIGHTERS:
            powers[party] = yield from self._power_of(party)
        lead = powers[A] - powers[B]
        ring.winner = None if lead == 0 else A if lead > 0 else B
        ring.set_for_all(LEAD, abs(lead))
        for party, team in ring.teams.items():
            for side in team:
                side.numbers[POWER] = powers[party]
                side.numbers[WINS] += party == ring.winner
        facts = {"contest": ring.contest, "round": ring.sides[A].numbers[ROUND], "powers": powers}
        yield Show("powers", facts, MASTER)

    def _power_of(self, party: str) -> Steps:
        """Notes in the outcome what that side's player may know of it."""
        ring, total, allied = self._ring, 0, 0
        told: list[list[Any]] = []
        for side in ring.teams[party]:
            for label, formula in self._terms:
                value = yield from side.work_out(formula, ring.foes(party))
                total += value
                if side is not ring.sides[party]:
                    allied += value
                elif label != SECRET:
                    told.append([_WORDS[label] if label < 0 else ring.layout.name(label), value])
        is_whole = len(told) == len(self._terms)
        if is_whole and len(ring.teams[party]) > 1:
            told.append(["allies", allied])
        ring.outcome.sides[party]["power"] = {"terms": told, "total": total if is_whole else None}
        return total

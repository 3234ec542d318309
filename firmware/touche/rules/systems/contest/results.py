"""The last step of a round: the row that fits, and the winner's choice."""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.own.side import GAIN, KILL, LOSE
from touche.rules.requests import FIGHTERS, A, other

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.contest.ring import Ring

WINNER, LOSER, ATTACKERS, VICTIMS, BOTH = 0, 1, 2, 3, 4  # whom an effect falls on
ANY = 0  # as the slot to `take`


class Consequence:
    """Of a row, listed as [when, packed], or of an option, listed as [name, needs, packed]."""

    def __init__(self, packed: bytes) -> None:
        parts = decode_at(packed, 0)[0]
        self.effects, self.options, self.take, self.text, self.next, self.draw = parts

    def kills(self) -> bool:
        return any(kind == KILL for _, kind, _, _ in self.effects)


class Results:
    def __init__(self, ring: Ring, packed: bytes) -> None:
        self._ring = ring
        self._packed = packed

    def settle(self) -> Steps:
        """Returns (the `next` contest, whether it is a draw, whether all of it has been told)."""
        row = yield from self._row()
        if row is None:
            return None, True, False
        yield from self._apply(row)
        option = yield from self._choose(row)
        if option is None:
            return row.next, row.draw, False
        yield from self._apply(option)
        last = option if option.draw or option.next is not None else row
        return last.next, last.draw, not option.text

    def _row(self) -> Steps:
        for when, packed in decode_at(self._packed, 0)[0]:
            if (yield from self._fits(when)):
                return Consequence(packed)
        return None

    def _fits(self, formula: bytes) -> Steps:
        ring, party = self._ring, self._ring.winner or A
        return not formula or (yield from ring.sides[party].work_out(formula, ring.foes(party)))

    def _apply(self, consequence: Consequence) -> Steps:
        """Every amount is worked out before any of them counts."""
        ring, blows = self._ring, []
        for party in FIGHTERS:
            role = None if ring.winner is None else WINNER if party == ring.winner else LOSER
            mine = (BOTH, ATTACKERS if party == A else VICTIMS, role)
            effect = [step[1:] for step in consequence.effects if step[0] in mine]
            for side in ring.teams[party]:
                blows.append((side, (yield from side.amounts(effect, ring.foes(party)))))
        for side, steps in blows:
            for kind, slot, amount in steps:
                side.suffer(kind, slot, amount)
        ring.outcome.facts["text"] = consequence.text or ring.outcome.facts["text"]
        if ring.winner and consequence.take is not None:
            yield from self._take(ring.winner, consequence.take)

    def _take(self, winner: str, wanted: int) -> Steps:
        ring = self._ring
        loser = ring.sides[other(winner)]
        slots = [slot for slot in loser.held() if wanted in (ANY, slot)]
        names = [ring.layout.name(slot) for slot in slots]
        if names:
            name = (yield ring.ask(winner, "take", names)) if wanted == ANY else names[0]
            loser.suffer(LOSE, slots[names.index(name)])
            ring.sides[winner].suffer(GAIN, slots[names.index(name)])
            ring.outcome.facts["taken"] = name

    def _choose(self, row: Consequence) -> Steps:
        ring, names, options = self._ring, [], {}
        for name, needs, packed in row.options:
            if (yield from self._fits(needs)):
                names.append(name)
                options[name] = packed
        if not names:
            return None
        yield from ring.tell()
        ask = ring.ask(ring.winner or A, "choose", names)
        ask.facts = {"fatal": [name for name in names if Consequence(options[name]).kills()]}
        name = ring.outcome.facts["chosen"] = yield ask
        return Consequence(options[name])

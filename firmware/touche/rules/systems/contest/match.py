"""The rounds of a contest, and of those that it leads to.

A layout's body is [adds, contests], and the classes here say what a contest holds. Each part stays
packed until play comes to it.
"""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.outcome import Outcome
from touche.rules.own.formula import holds
from touche.rules.own.ladder import Ladder
from touche.rules.own.layout import (
    ATTACKER,
    EDGE,
    FORCED,
    GROUP,
    HITS,
    LEAD,
    MOST_HITS,
    MOVE,
    POWER,
    ROLL,
    ROUND,
    WINS,
)
from touche.rules.own.side import COUNT, GAIN, KILL, LOSE, Side
from touche.rules.requests import FIGHTERS, MASTER, A, B, Choose, Foul, Show, Together, other

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values

WINNER, LOSER, ATTACKERS, VICTIMS, BOTH = 0, 1, 2, 3, 4  # whom an effect falls on
ANY = 0  # as the slot to `take`
AGAIN = -1  # as the `next` contest's place
# As a term's label, besides a slot. A `SECRET` term reads the foe, so its player may not see it.
PLAIN, THROWN, SECRET = -1, -2, -3

MOST_ROUNDS = 100  # in all, as contests may lead to each other for ever
_CHOICE_SECONDS = 20


class Stage:
    """One contest."""

    def __init__(self, packed: bytes) -> None:
        self.name, self.power, moves, self.roll, self.rounds, self.rows = decode_at(packed, 0)[0]
        self.moves = [Move(place + 1, *move) for place, move in enumerate(moves)]


class Move:
    def __init__(self, number: int, name: str, beats: bytes, needs: bytes, costs: Any) -> None:
        self.number = number
        self.name = name
        self.beats = beats  # other moves' numbers
        self.needs = needs
        self.costs = costs  # [slot, amount] each


class Consequence:
    """Of a row of results, or of an option. Both are listed as [..., condition, packed]."""

    def __init__(self, packed: bytes) -> None:
        parts = decode_at(packed, 0)[0]
        self.effects, self.options, self.take, self.text, self.next, self.draw = parts


class Match:
    def __init__(self, a: Values, b: Values, settings: Values) -> None:
        self._layout = settings["layout"]
        self._ladder = Ladder(settings)
        self._adds, self._stages = decode_at(self._layout.body, 0)[0]
        self._sides = {A: self._side(A, a["numbers"]), B: self._side(B, b["numbers"])}
        self._teams = {party: [side] for party, side in self._sides.items()}
        self._outcome = Outcome("fought")
        self._winner: str | None = None  # of the round
        self._stage = Stage(self._stages[0])

    def play(self) -> Script:
        outcome, allies = self._outcome, {}
        outcome.facts = {"contest": self._stage.name, "rounds": 0}
        if self._layout.traits & GROUP:
            from touche.rules.own.allies import Allies

            for number, party, packed in (yield Allies()):
                if not self._layout.fits(packed):
                    raise Foul(B, "an ally's numbers are not this contest's")
                allies[str(number)] = self._side(party, packed)
                self._teams[party].append(allies[str(number)])
        while (yield from self._round()):
            pass
        for party, side in self._sides.items():
            outcome.changes[party] = side.changes
            if side.numbers[MOST_HITS]:
                outcome.sides[party]["hits"] = side.numbers[HITS]
            if side.is_dead:
                outcome.sides[party]["dead"] = True
        if allies:
            outcome.facts["allies"] = {number: side.changes for number, side in allies.items()}
        return outcome

    def _side(self, party: str, packed: bytes) -> Side:
        side = Side(party, packed, self._layout, self._ladder, self._adds)
        side.numbers[ATTACKER] = int(party == A)
        return side

    def _round(self) -> Steps:
        """Returns whether another follows."""
        facts, stage = self._outcome.facts, self._stage
        facts.update({"rounds": facts["rounds"] + 1, "text": "", "chosen": "", "taken": ""})
        self._set(ROUND, self._sides[A].numbers[ROUND] + 1)
        if stage.moves:
            yield from self._pick_moves()
        if stage.roll:
            self._set(ROLL, (yield from self._sides[A].work_out(stage.roll, self._foes(A))))
        yield from self._compare_powers()

        row = None
        for when, packed in stage.rows:
            if (yield from self._fits(when)):
                row = Consequence(packed)
                break
        if row is None:
            return False
        was_down = self._who_is_down()
        yield from self._apply(row)
        is_told = False
        if option := (yield from self._choose(row)):
            yield from self._apply(option)
            is_told = not option.text
            if option.draw or option.next is not None:
                row = option
        goes_on = self._go_on(row, was_down)
        if goes_on and not is_told:
            yield from self._tell(stage)
        if goes_on and row.next != AGAIN:
            self._stage = Stage(self._stages[row.next])
            for slot in (ROUND, WINS, MOVE, EDGE, ROLL):
                self._set(slot, 0)
        return goes_on

    def _pick_moves(self) -> Steps:
        asks = []
        for party in FIGHTERS:
            numbers, foes = self._sides[party].numbers, self._foes(party)
            costs, names = {}, []
            for move in self._stage.moves:
                can_pay = all(numbers[slot] >= amount for slot, amount in move.costs)
                if can_pay and holds(move.needs, numbers, foes):
                    names.append(move.name)
                    costs[move.name] = {self._layout.name(slot): n for slot, n in move.costs}
            if names:
                ask = self._ask(party, "move", names)
                ask.forced = bool(self._layout.traits & FORCED)  # walking off delays no attack
                ask.facts = {"costs": costs, "counters": self._layout.counters(numbers)}
                ask.facts.update(self._score(party))
                asks.append(ask)
        answers = (yield Together(*asks)) if asks else ()
        picked = {
            ask.party: move
            for ask, answer in zip(asks, answers)
            for move in self._stage.moves
            if move.name == answer
        }
        for party, side in self._sides.items():
            mine, theirs = picked.get(party), picked.get(other(party))
            side.numbers[MOVE] = mine.number if mine else 0
            side.numbers[EDGE] = _beats(mine, theirs) - _beats(theirs, mine)
            for slot, amount in mine.costs if mine else ():
                side.suffer(COUNT, slot, -amount)

    def _compare_powers(self) -> Steps:
        powers = {}
        for party in FIGHTERS:
            terms: list[list[Any]] = []
            total = allied = 0
            for side in self._teams[party]:
                for label, formula in self._stage.power:
                    value = yield from side.work_out(formula, self._foes(party))
                    total += value
                    if side is not self._sides[party]:
                        allied += value
                    elif label != SECRET:
                        name = "" if label == PLAIN else "dice" if label == THROWN else None
                        terms.append([self._layout.name(label) if name is None else name, value])
            is_whole = len(terms) == len(self._stage.power)
            if is_whole and len(self._teams[party]) > 1:
                terms.append(["allies", allied])
            powers[party] = total
            told = {"terms": terms, "total": total if is_whole else None}
            self._outcome.sides[party]["power"] = told
        self._winner = None if powers[A] == powers[B] else A if powers[A] > powers[B] else B
        self._set(LEAD, abs(powers[A] - powers[B]))
        for party, team in self._teams.items():
            for side in team:
                side.numbers[POWER] = powers[party]
                side.numbers[WINS] += party == self._winner
        told = {"contest": self._stage.name, "round": self._sides[A].numbers[ROUND]}
        yield Show("powers", told | {"powers": powers, "winner": self._winner}, MASTER)

    def _fits(self, formula: bytes) -> Steps:
        party = self._winner or A
        return not formula or (yield from self._sides[party].work_out(formula, self._foes(party)))

    def _apply(self, consequence: Consequence) -> Steps:
        """Every amount is worked out before any of them counts."""
        winner, blows = self._winner, []
        for party in FIGHTERS:
            role = None if winner is None else WINNER if party == winner else LOSER
            mine = (BOTH, ATTACKERS if party == A else VICTIMS, role)
            effect = [step[1:] for step in consequence.effects if step[0] in mine]
            for side in self._teams[party]:
                blows.append((side, (yield from side.amounts(effect, self._foes(party)))))
        for side, steps in blows:
            for kind, slot, amount in steps:
                side.suffer(kind, slot, amount)
        self._outcome.facts["text"] = consequence.text or self._outcome.facts["text"]
        if winner and consequence.take is not None:
            yield from self._take(winner, consequence.take)

    def _take(self, winner: str, wanted: int) -> Steps:
        loser = self._sides[other(winner)]
        slots = [slot for slot in loser.held() if wanted in (ANY, slot)]
        names = [self._layout.name(slot) for slot in slots]
        if names:
            name = (yield self._ask(winner, "take", names)) if wanted == ANY else names[0]
            loser.suffer(LOSE, slots[names.index(name)])
            self._sides[winner].suffer(GAIN, slots[names.index(name)])
            self._outcome.facts["taken"] = name

    def _choose(self, row: Consequence) -> Steps:
        names, options = [], []
        for name, needs, packed in row.options:
            if (yield from self._fits(needs)):
                names.append(name)
                options.append(packed)
        if not names:
            return None
        yield from self._tell(self._stage)
        ask = self._ask(self._winner or A, "choose", names)
        ask.facts = {"fatal": [name for name, each in zip(names, options) if _kills(each)]}
        name = self._outcome.facts["chosen"] = yield ask
        return Consequence(options[names.index(name)])

    def _go_on(self, row: Consequence, was_down: list[tuple[bool, bool]]) -> bool:
        """If not, this names the fight's winner."""
        down = self._who_is_down()
        if any(now > before for now, before in zip(down, was_down)):
            standing = [party for party, (is_down, _) in zip(FIGHTERS, down) if not is_down]
            self._outcome.winner = standing[0] if standing else None
            return False
        if row.next is None:
            self._outcome.winner = None if row.draw else self._winner
            return False
        is_last = row.next == AGAIN and self._sides[A].numbers[ROUND] >= self._stage.rounds
        return not is_last and self._outcome.facts["rounds"] < MOST_ROUNDS

    def _who_is_down(self) -> list[tuple[bool, bool]]:
        """For each fighter: whether all on that side are down, and whether all are dead."""
        teams = [self._teams[party] for party in FIGHTERS]
        return [
            (all(side.is_down() for side in team), all(side.is_dead for side in team))
            for team in teams
        ]

    def _tell(self, stage: Stage) -> Steps:
        for party in FIGHTERS:
            mine, theirs = self._sides[party].numbers[MOVE], self._foes(party)[MOVE]
            facts = {
                "contest": stage.name,
                "won": 0 if self._winner is None else 1 if party == self._winner else -1,
                "move": stage.moves[mine - 1].name if mine else "",
                "foe_move": stage.moves[theirs - 1].name if theirs else "",
                "power": self._outcome.sides[party]["power"],
                "text": self._outcome.facts["text"],
            }
            yield Show("round", facts | self._score(party), party)

    def _score(self, party: str) -> Values:
        numbers = self._sides[party].numbers
        return {"round": numbers[ROUND], "wins": numbers[WINS], "foe_wins": self._foes(party)[WINS]}

    def _ask(self, party: str, name: str, options: Sequence[str]) -> Choose:
        ask = Choose(party, name, options, _CHOICE_SECONDS)
        ask.forced = True  # the winner picks even if the loser has gone
        return ask

    def _foes(self, party: str) -> list[int]:
        return self._sides[other(party)].numbers

    def _set(self, slot: int, value: int) -> None:
        for side in self._teams[A] + self._teams[B]:
            side.numbers[slot] = value


def _kills(option: bytes) -> bool:
    return any(kind == KILL for _, kind, _, _ in Consequence(option).effects)


def _beats(move: Move | None, another: Move | None) -> bool:
    return move is not None and (another is None or another.number in list(move.beats))

"""Crab, wolf and cat: a duel of secret tactics and Fate dice.

It extends Fate Core by Evil Hat Productions (CC BY 3.0); docs/rules.md has the credit in full.
"""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.fields import RUNNING, flag, whole
from touche.rules.opening import CHAMPION, presence
from touche.rules.outcome import Outcome
from touche.rules.requests import (
    FIGHTERS,
    WITNESS,
    A,
    B,
    Choose,
    MayStop,
    Roll,
    Show,
    Together,
    other,
)
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from touche.rules.outcome import Script
    from touche.rules.requests import Steps
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        fight: int
        duels: int
        notice: int
        athletics: int
        physique: int
        duelist: bool
        champion: bool

    class Rules(Settings):
        max_rounds: int
        max_boxes: int
        wound: int
        heavy_hit_wound: int
        choice_seconds: int
        missed_to_concede: int
        needs_challenge: bool

    class Board(TypedDict):
        """Shown before each round. Each dict is by side."""

        round: int
        max_rounds: int
        attacker: str
        balance: int
        carry: int
        boxes: dict[str, list[tuple[int, bool]]]

    class Throw(TypedDict):
        """With the `Board` as it is afterwards, it is shown as the round."""

        tactics: dict[str, str]
        dice: dict[str, list[int]]
        terms: dict[str, list[int]]  # added to the dice: skill, carry and balance spent
        totals: dict[str, int]
        effect: str
        amount: int
        winner: str | None  # of the duel, if this round decides it

    class Round(Board, Throw):
        pass


_CRAB, _WOLF, _CAT, _CONCEDE = _OPTIONS = ("crab", "wolf", "cat", "concede")
_BEATS = {_CRAB: _CAT, _CAT: _WOLF, _WOLF: _CRAB}
_BOX_FROM_DUELS = ((3, 1), (4, 3), (5, 5))  # (a box's worth, the `duels` that earns it)
_MOST_BALANCE = 4
_WITH_STYLE = 3
_HEAVY_HIT = 3
_SKILL = whole(0, -4, 12)


class Tactic(System):
    fighter = {
        "fight": _SKILL,
        "duels": _SKILL,
        "notice": _SKILL,
        "athletics": _SKILL,
        "physique": _SKILL,
        "duelist": flag(True),
        "champion": (RUNNING, False, CHAMPION),
    }
    settings = {
        "max_rounds": whole(60, 1, 1000, badge_high=80),
        "max_boxes": whole(5, 0, 5),
        "wound": whole(1, 0, WORST_WOUND),
        "heavy_hit_wound": whole(2, 0, WORST_WOUND),
        "choice_seconds": whole(30, 5, 300),
        "missed_to_concede": whole(2, 0, 10),
        "needs_challenge": flag(True),
    }

    def forced(self, settings: Rules) -> bool:
        return not settings["needs_challenge"]

    def contest(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        witnessed = (yield presence(WITNESS)) == "present"
        outcome = yield from self.script(a, b, settings)
        outcome.facts["lawful"] = witnessed and a["duelist"] and b["duelist"]
        if not outcome.facts["lawful"]:
            yield Show("unlawful", {"witness": witnessed})
        return outcome

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        duel = _Duel(a, b, settings)
        outcome = None
        while outcome is None:
            outcome = yield from duel.play_round()
            if outcome is None and duel.rounds == settings["max_rounds"]:
                outcome = Outcome("out_of_rounds")
            if outcome is None and (yield MayStop()):
                outcome = Outcome("stopped")
        outcome.facts["rounds"] = duel.rounds
        for side in FIGHTERS:
            outcome.sides[side]["boxes"] = [box[0] for box in duel.boxes[side][:-1] if box[1]]
        return outcome


class _Duel:
    def __init__(self, a: Sheet, b: Sheet, settings: Rules) -> None:
        self._fight = {A: a["fight"], B: b["fight"]}
        self._settings = settings
        self._attacker = B if _quickness(b) > _quickness(a) else A
        self._balance = 0  # in favour of `a`
        self._carry = 0
        self._outcome: Outcome | None = None
        self.rounds = 0
        # (worth, filled) for each duel box, ascending, and then for the ordinary box
        self.boxes = {A: _boxes(a, settings), B: _boxes(b, settings)}

    def play_round(self) -> Steps:
        """Returns the outcome if this round ends the duel."""
        attacker, defender = self._attacker, other(self._attacker)
        yield Show("board", self._board(self.rounds + 1, attacker))
        holder = A if self._balance > 0 else B
        answers = yield Together(*self._secret_asks(holder))
        tactics = {A: answers[0], B: answers[1]}
        if _CONCEDE in answers:
            holding_out = [side for side in FIGHTERS if tactics[side] != _CONCEDE]
            return Outcome("conceded", holding_out[0] if holding_out else None)

        self.rounds += 1
        terms = {side: [self._fight[side], 0, 0] for side in FIGHTERS}
        terms[attacker][1], self._carry = self._carry, 0
        if "spend" in answers:
            terms[holder][2], self._balance = abs(self._balance), 0
        dice, totals = {}, {}
        for side in (attacker, defender):
            dice[side] = yield Roll(side, -1, 1, 4)
            totals[side] = sum(dice[side] + terms[side])

        margin = totals[attacker] - totals[defender]
        effect, amount = self._strike(margin, tactics[attacker], tactics[defender])
        throw: Throw = {
            "tactics": tactics,
            "dice": dice,
            "terms": terms,
            "totals": totals,
            "effect": effect,
            "amount": amount,
            "winner": self._outcome.winner if self._outcome else None,
        }
        yield Show("round", dict(throw) | self._board(self.rounds, attacker))
        if effect == "parried":
            if (yield self._choose(attacker, "parried", ("yield", "press"))) == "press":
                self._carry = -2
            else:
                self._attacker = defender
        return self._outcome

    def _secret_asks(self, holder: str) -> list[Choose]:
        asks = [self._choose(side, "tactic", _OPTIONS) for side in FIGHTERS]
        for ask in asks:
            ask.forfeit = (self._settings["missed_to_concede"], _CONCEDE)
        if self._balance:
            asks.append(self._choose(holder, "balance", ("keep", "spend")))
            asks[-1].moot_after = _CONCEDE
        return asks

    def _choose(self, side: str, name: str, options: tuple[str, ...]) -> Choose:
        return Choose(side, name, options, self._settings["choice_seconds"])

    def _strike(self, margin: int, attack: str, defence: str) -> tuple[str, int]:
        """Applies the table's cell, and returns its name and its number."""
        attacker, defender = self._attacker, other(self._attacker)
        if margin <= -_WITH_STYLE:
            self._attacker = defender
            return self._repulse(attacker, attack, defence)
        if margin <= 0:
            return ("parried" if margin else "even"), 0
        outplayed = margin >= _WITH_STYLE and _BEATS[attack] == defence
        amount = 2 if margin >= _WITH_STYLE else 1
        if attack == _CAT:
            self._attacker = defender
            return "hit", self._hit(defender, amount + outplayed)
        self._carry = amount
        if outplayed:
            self._tip(attacker)
        return ("outplayed" if outplayed else "advantage"), amount

    def _repulse(self, attacker: str, attack: str, defence: str) -> tuple[str, int]:
        if _BEATS[defence] == attack:
            if attack == _CAT:
                return "riposte", self._hit(attacker, 1)
            if attack == _CRAB:
                self._tip(other(attacker))
                return "overturned", 0
            if self._balance and (self._balance > 0) == (attacker == A):
                self._balance = 0
                return "levelled", 0
        return "repulsed", 0

    def _tip(self, side: str) -> None:
        moved = self._balance + (1 if side == A else -1)
        self._balance = max(-_MOST_BALANCE, min(_MOST_BALANCE, moved))

    def _hit(self, side: str, stress: int) -> int:
        boxes = self.boxes[side]
        for index, (worth, full) in enumerate(boxes):
            if worth >= stress and not full:
                boxes[index] = (worth, True)
                return stress
        self._outcome = Outcome("fought", other(side))
        wound = self._settings["heavy_hit_wound" if stress == _HEAVY_HIT else "wound"]
        self._outcome.wound(side, wound)
        return stress

    def _board(self, number: int, attacker: str) -> Board:
        return {
            "round": number,
            "max_rounds": self._settings["max_rounds"],
            "attacker": attacker,
            "balance": self._balance,
            "carry": self._carry,
            "boxes": {side: list(self.boxes[side]) for side in FIGHTERS},
        }


def _quickness(fighter: Sheet) -> tuple[int, int, int]:
    return fighter["notice"], fighter["athletics"], fighter["physique"]


def _boxes(fighter: Sheet, settings: Rules) -> list[tuple[int, bool]]:
    worths = [1, 2] + [worth for worth, duels in _BOX_FROM_DUELS if fighter["duels"] >= duels]
    count = settings["max_boxes"] if fighter["duelist"] else 0
    return [(worth, False) for worth in worths[:count] + [1]]


SYSTEM = Tactic()

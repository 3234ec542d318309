"""The rounds of a contest, and of those that it leads to.

A layout's body is [adds, contests], and a contest is [name, rounds, moves, powers, results]. Each
of those three steps stays packed, and its code unloaded, until play comes to it.
"""

from __future__ import annotations

from touche.codec.cbor import decode_at
from touche.rules.own.ladder import Ladder
from touche.rules.own.layout import ATTACKER, EDGE, GROUP, HITS, MOST_HITS, MOVE, ROLL, ROUND, WINS
from touche.rules.own.side import Side
from touche.rules.requests import FIGHTERS, A, B, Foul, Show
from touche.rules.systems.contest.ring import Ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values

AGAIN = -1  # as the `next` contest's place
MOST_ROUNDS = 100  # in all, as contests may lead to each other for ever


class Match:
    def __init__(self, a: Values, b: Values, settings: Values) -> None:
        self._layout = settings["layout"]
        self._ladder = Ladder(settings)
        self._adds = decode_at(self._layout.body, 0)[0][0]
        self._ring = Ring(self._layout, self._side(A, a["numbers"]), self._side(B, b["numbers"]))
        self._enter(0)

    def play(self) -> Script:
        ring, outcome = self._ring, self._ring.outcome
        outcome.facts = {"contest": ring.contest, "rounds": 0}
        allies = (yield from self._gather()) if self._layout.traits & GROUP else {}
        while (yield from self._round()):
            pass
        if self._moves:  # of the last round, which no page tells
            yield Show("moves", ring.moves)
        for party, side in ring.sides.items():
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

    def _gather(self) -> Steps:
        """Returns the allies, by badge number."""
        from touche.rules.own.allies import Allies

        allies = {}
        for number, party, packed in (yield Allies()):
            if not self._layout.fits(packed):
                raise Foul(B, "an ally's numbers are not this contest's")
            allies[str(number)] = self._side(party, packed)
            self._ring.teams[party].append(allies[str(number)])
        return allies

    def _enter(self, place: int) -> None:
        ring, contest = self._ring, decode_at(self._layout.body, 0)[0][1][place]
        ring.contest, self._rounds, self._moves, self._powers, self._results = contest
        ring.moves = {A: "", B: ""}
        for slot in (ROUND, WINS, MOVE, EDGE, ROLL):
            ring.set_for_all(slot, 0)

    def _round(self) -> Steps:
        """Returns whether another follows. If not, it has named the fight's winner."""
        ring, outcome = self._ring, self._ring.outcome
        rounds, in_this = outcome.facts["rounds"] + 1, ring.sides[A].numbers[ROUND] + 1
        outcome.facts.update({"rounds": rounds, "text": "", "chosen": "", "taken": ""})
        ring.set_for_all(ROUND, in_this)
        if self._moves:
            yield from self._pick_moves()
        yield from self._compare_powers()
        was_down = self._who_is_down()
        following, is_draw, is_told = yield from self._settle()

        down = self._who_is_down()
        if any(now > before for now, before in zip(down, was_down)):
            standing = [party for party, (is_down, _) in zip(FIGHTERS, down) if not is_down]
            outcome.winner = standing[0] if standing else None
            return False
        if following is None:
            outcome.winner = None if is_draw else ring.winner
            return False
        if rounds >= MOST_ROUNDS or (following == AGAIN and in_this >= self._rounds):
            return False
        if not is_told:
            yield from ring.tell()
        if following != AGAIN:
            self._enter(following)
        return True

    def _pick_moves(self) -> Steps:
        from touche.rules.systems.contest.moves import Moves

        return Moves(self._ring, self._moves).pick()

    def _compare_powers(self) -> Steps:
        from touche.rules.systems.contest.powers import Powers

        return Powers(self._ring, self._powers).compare()

    def _settle(self) -> Steps:
        from touche.rules.systems.contest.results import Results

        return Results(self._ring, self._results).settle()

    def _who_is_down(self) -> list[tuple[bool, bool]]:
        """For each fighter: whether all on that side are down, and whether all are dead."""
        teams = [self._ring.teams[party] for party in FIGHTERS]
        return [
            (all(side.is_down() for side in team), all(side.is_dead for side in team))
            for team in teams
        ]

"""A battle of many, with a master who answers for all of them."""

from __future__ import annotations

from touche.rules.requests import MASTER, Choose, Number, Pick
from touche.rules.skirmish.battle import Battle
from touche.rules.skirmish.fractions import roll_fractions
from touche.rules.skirmish.mastered import actions, mounts, vehicles
from touche.rules.skirmish.mastered.detection import WEATHER
from touche.rules.skirmish.mastered.entries import enter
from touche.rules.skirmish.mastered.surprise import Surprise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Steps, Values
    from touche.rules.skirmish.combatant import Combatant

GRADES = ("fumble", "miss", "hit", "critical")


class Encounter(Battle):
    """`terms` has the `weather`, the `opening`, the `surprised` team, the ambushers' `concealment`,
    and `own_checks`: the master enters each check's result, from the game's own book.
    """

    has_master = True

    def __init__(self, combatants: list[Combatant], settings: Values, terms: Values) -> None:
        super().__init__(combatants, settings)
        self.terms = terms
        self.sight = WEATHER[terms["weather"]][0]
        self.surprise = Surprise(self)
        self.positions: dict[tuple[str, str], int] = {}  # modifiers, by attacker and target
        self.rides: dict[str, tuple[int, str]] = {}  # km/h, and how smooth
        self.bearings: dict[str, tuple[Combatant, int]] = {}  # where each mount points
        self.round_is_fresh = True  # nobody has spent an action in it
        self.ended = False
        self.subject: Combatant | None = None  # whom the master's present question is about

    def script(self) -> Steps:
        yield from roll_fractions(self)
        yield from self.surprise.spring()
        while len(self.teams()) > 1:
            self.round_is_fresh = True
            yield from self.surprise.around(self.play_round())
        yield from self.report()

    def teams(self) -> set[str]:
        return set() if self.ended else super().teams()

    def offers(self, me: Combatant) -> list[tuple[str, Combatant]]:
        offers = actions.with_a_master(self, me, super().offers(me))
        return self.surprise.allowed(me, offers) + [("entry", me)]

    def act(self, me: Combatant, action: str, target: Combatant) -> Steps:
        self.subject = target if action in ("point_blank", "aim") else me
        steps = None
        if action == "entry":
            steps = enter(self)
        elif (yield from mounts.lay(self, me, action, target)):
            mastered = action in actions.MASTERED
            steps = (actions.play if mastered else Battle.act)(self, me, action, target)
        while steps:
            steps = yield from steps
        self.round_is_fresh = self.round_is_fresh and (me.ready or action == "entry")

    def position_modifier(self, me: Combatant, target: Combatant) -> int:
        return self.positions.get((me.party, target.party), 1)

    def jolting(self, me: Combatant) -> int:
        return vehicles.jolting(self, me)

    def d20(self, me: Combatant) -> Steps:
        return 0 if self.terms["own_checks"] else (yield from super().d20(me))

    def judge(
        self, me: Combatant, purpose: str, die: int, skill: int, needed: int, keen: int = 0
    ) -> Steps:
        if not self.terms["own_checks"]:
            return (yield from super().judge(me, purpose, die, skill, needed, keen))
        ask = Choose(MASTER, "grade", GRADES, 0)
        ask.facts = {"who": me.party, "purpose": purpose}
        grade = GRADES.index((yield from self.ask(ask)))
        self.tell("entered", me, None, purpose, grade)
        return grade

    def decide(self, name: str, options: Sequence[str]) -> Steps:
        return self.ask(Choose(MASTER, name, options, 0))

    def number(self, name: str, low: int, high: int, default: int = 0) -> Steps:
        ask = Number(MASTER, name, low, high, 0)
        ask.default = max(low, min(high, default))
        return self.ask(ask)

    def some(self, name: str, pool: Sequence[Any], least: int, default: Sequence[Any]) -> Steps:
        ask = Pick(MASTER, name, pool, least, len(pool), 0)
        ask.default = list(default)
        return self.ask(ask)

    def one_of(self, name: str, pool: list[Combatant]) -> Steps:
        parties = [each.party for each in pool]
        return pool[parties.index((yield from self.decide(name, parties)))]

    def several_of(
        self, name: str, pool: list[Combatant], least: int, default: Sequence[Combatant]
    ) -> Steps:
        parties = [each.party for each in pool]
        chosen = yield from self.some(name, parties, least, [each.party for each in default])
        return [each for each in pool if each.party in chosen]

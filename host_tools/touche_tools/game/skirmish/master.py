"""The referee of an encounter: a master, who judges what two badges cannot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from touche.rules.requests import MASTER, Choose, Number, Pick
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.referee import HIT, Referee
from touche_tools.game.skirmish.record import Terms

if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.shapes import Rules

GRADES = ("fumble", "miss", "hit", "critical")
RIDES = ("smooth", "rough", "violent")  # the last is sharp manoeuvres, or a crash
_DEFENCE_FROM_KMH = (25, 60, 90)


class Weather(NamedTuple):
    sight: int  # metres
    perception: int  # its modifier


# The book's rain and fog are "under" 300 and 20 metres.
WEATHER = {
    "usual": Weather(900, 0),
    "clear": Weather(2000, 0),
    "rain": Weather(299, -1),
    "fog": Weather(19, -3),
}


class Ride(NamedTuple):
    kmh: int = 0
    manner: str = RIDES[0]


class Master(Referee):
    """With `own_checks` in the terms, it enters each check's result from the game's own book."""

    has_master = True

    def __init__(self, settings: Rules, terms: Terms) -> None:
        super().__init__(settings)
        self.terms = terms
        self.sight = WEATHER[terms.weather].sight
        self.positions: dict[tuple[str, str], int] = {}  # modifiers, by attacker and target
        self._rides: dict[str, Ride] = {}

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

    def d20(self, me: Combatant, purpose: str) -> Steps:
        return 0 if self.terms.own_checks else (yield from super().d20(me, purpose))

    def judge(
        self, me: Combatant, purpose: str, die: int, skill: int, needed: int, keen: int = 0
    ) -> Steps:
        if not self.terms.own_checks:
            return (yield from super().judge(me, purpose, die, skill, needed, keen))
        ask = Choose(MASTER, "grade", GRADES, 0)
        ask.facts = {"who": me.party, "purpose": purpose}
        grade = GRADES.index((yield from self.ask(ask)))
        self.tell("entered", me, None, purpose, grade)
        return grade

    def spots(self, team: list[Combatant], concealment: int = 0) -> Steps:
        """Each of them checks Perception. True if anyone succeeds."""
        needed, found = self.settings["perception_difficulty"], False
        for each in team:
            skill = each.sheet["perception"] + WEATHER[self.terms.weather].perception - concealment
            die = yield from self.d20(each, "perception")
            found |= (yield from self.judge(each, "perception", die, skill, needed)) >= HIT
        return found

    def position_modifier(self, me: Combatant, target: Combatant) -> int:
        return self.positions.get((me.party, target.party), 1)

    def ride_of(self, me: Combatant) -> Ride:
        return self._rides.get(me.party, Ride())

    def set_ride(self, me: Combatant, ride: Ride) -> None:
        """Speed is a defence."""
        self._rides[me.party] = ride
        me.speed_defence = sum(ride.kmh >= least for least in _DEFENCE_FROM_KMH)
        if not self.may_snipe(me):
            me.aim = None
        self.tell("ride", me, None, ride.kmh, ride.manner, me.speed_defence)

    def jolting(self, me: Combatant) -> int:
        kmh, manner = self.ride_of(me)
        if me.weapon.traits & gear.STABILISED:
            return int(kmh > 0 and manner == "violent")
        return int(kmh >= self.settings["jolting_speed"] or (kmh > 0 and manner != "smooth"))

    def may_snipe(self, me: Combatant) -> bool:
        kmh, manner = self.ride_of(me)
        return not kmh or (bool(me.weapon.traits & gear.STABILISED) and manner != "violent")

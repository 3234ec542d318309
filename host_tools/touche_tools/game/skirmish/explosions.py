"""The four kinds of explosion."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from touche.rules.requests import Roll
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.damage import Damage
from touche.rules.systems.skirmish.referee import Referee

if TYPE_CHECKING:
    from touche.rules.requests import Steps

KINDS = ("nearby", "on_armour", "underfoot", "within")


@dataclass(frozen=True)
class Charge:
    dice: int
    faces: int
    bonus: int = 0

    def explode(self, referee: Referee, victim: Combatant, kind: str, sector: int = 0) -> Steps:
        """`sector` is for an explosion on or in the body."""
        damage = Damage(referee, victim, victim)
        count = self.dice * (2 if kind == "underfoot" else 1)
        dice = yield Roll(victim.party, 1, self.faces, count, "explosion")
        referee.tell("explosion", victim, None, kind, dice)
        if kind == "on_armour":
            yield from damage.pierce(sector, max(0, sum(dice) + self.bonus), 0, 0)
        elif kind == "within":
            if sector == victim.body["brain_sector"]:
                victim.dead = True
                victim.leave()
                referee.tell("dead", victim)
            left = victim.body["sector_points"][sector - 1] - victim.inside[sector - 1]
            yield from damage.injure(sector, max(0, left))
        yield from damage.blast(dice, self.bonus, may_save=kind != "within")

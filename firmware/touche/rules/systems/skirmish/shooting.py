"""Shots and throws: point blank, bursts, the double barrel, two pistols, and the sniper's aim."""

from __future__ import annotations

from touche.rules.requests import Roll
from touche.rules.systems.skirmish.damage import Damage
from touche.rules.systems.skirmish.referee import CRITICAL, HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.gear import Weapon
    from touche.rules.systems.skirmish.referee import Referee

_SNIPING_HARDER = 3


class Shot:
    """One action with a weapon that shoots or is thrown."""

    def __init__(self, referee: Referee, me: Combatant, action: str, target: Combatant) -> None:
        self._referee = referee
        self._me = me
        self._action = action
        self._target = target
        self._bursts = action in ("burst", "pistol_bursts")
        self._damage = Damage(referee, me, target)

    def play(self) -> Steps:
        return self._aim() if self._action == "aim" else self._shoot()

    def _shoot(self) -> Steps:
        referee, me, action, bursts = self._referee, self._me, self._action, self._bursts
        weapons = [me.weapon]
        shots = me.weapon.burst_shots if bursts else 2 if action == "double" else 1
        if action in ("pistols", "pistol_bursts"):
            partners = me.partners(shots if bursts else 0)
            weapons.append((yield from referee.choose_weapon(me, partners)))
        for weapon in weapons:
            weapon.fire(shots)
        referee.tell(action, me, self._target, weapons[0].name, weapons[-1].name, shots)

        needed, step = self._needed(weapons)
        skill, keen = me.skill(me.weapon.skill), min(each.keen for each in weapons)
        die = yield from referee.d20(me, "attack")
        grade = yield from referee.judge(me, "attack", die, skill, needed, keen)
        if grade < HIT:
            return
        if action == "point_blank":
            yield from self._hit_chosen_sector(grade)
            return
        grouped = True
        if bursts:
            grouped = (yield from referee.judge(me, "group", die, skill, needed + step)) >= HIT
        hits = [(each, each.burst_hits if bursts else shots) for each in weapons]
        yield from self._damage.volley(hits, grade, grouped)

    def _needed(self, weapons: list[Weapon]) -> tuple[int, int]:
        """The total needed, and what one more step of the range modifier would add."""
        referee, me = self._referee, self._me
        defence, modifier = referee.defence(self._target, False), 1 + referee.jolting(me)
        if self._action != "point_blank":
            standard = min(each.standard_range(me.sheet["strength"]) for each in weapons)
            modifier = referee.range_modifier(me, self._target, standard)
            modifier += self._bursts + len(weapons) - 1
        attack = min(each.attack for each in weapons) - (self._action == "double")
        total = referee.needed(me, defence, attack, modifier)
        return total, total // modifier

    def _aim(self) -> Steps:
        """A sniper's shot is late rather than wide."""
        referee, me, target, weapon = self._referee, self._me, self._target, self._me.weapon
        referee.tell("aim", me, target, weapon.name)
        aim = me.aim
        if not aim or aim.target is not target:
            defence = referee.defence(target, False)
            modifier = referee.range_modifier(me, target, weapon.range)
            needed = referee.needed(me, defence, weapon.attack, modifier)
            aim = me.take_aim(target, _SNIPING_HARDER * needed)
        die, skill = (yield Roll(me.party, 1, 20, purpose="aim"))[0], me.skill(weapon.skill)
        aim.total += max(1, die + skill)
        referee.tell("aimed", me, target, aim.total, aim.needed, die, skill)
        if aim.total >= aim.needed:
            me.aim = None
            yield from self._snipe()

    def _snipe(self) -> Steps:
        referee, me = self._referee, self._me
        me.weapon.fire(1)
        if (yield from referee.choose(me, "sniper", ("critical", "sector"))) == "sector":
            yield from self._hit_chosen_sector(HIT)
            return
        (die,) = yield Roll(me.party, 1, 20, purpose="sniper")
        most = me.sheet["sniper"] + me.weapon.keen
        grade = CRITICAL if die <= most else HIT
        referee.tell("sniper", me, self._target, grade, die, most)
        yield from self._damage.hit(me.weapon, grade)

    def _hit_chosen_sector(self, grade: int) -> Steps:
        barred = self._referee.barred(self._target)
        numbers = [str(n) for n in range(1, len(self._target.inside) + 1) if not barred >> n & 1]
        sector = int((yield from self._referee.choose(self._me, "sector", numbers)))
        yield from self._damage.hit(self._me.weapon, grade, sector)

"""Close combat: a blow with one weapon or two, the parry, and the grapple."""

from __future__ import annotations

from touche.rules.requests import Roll
from touche.rules.systems.skirmish.combatant import PRONE
from touche.rules.systems.skirmish.damage import Damage
from touche.rules.systems.skirmish.referee import CRITICAL, HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.gear import Weapon
    from touche.rules.systems.skirmish.referee import Referee

_SLIP_MODIFIER = 3


class Melee:
    """One action at close quarters. Only a sweep has several targets."""

    def __init__(
        self, referee: Referee, me: Combatant, action: str, targets: list[Combatant]
    ) -> None:
        self._referee = referee
        self._me = me
        self._action = action
        self._targets = targets

    def play(self) -> Steps:
        if self._action == "release":
            self._referee.tell("release", self._me, self._targets[0])
            self._me.let_go()
        elif self._action == "wrench":
            yield from self._wrench(self._targets[0])
        else:
            weapons = yield from self._weapons()
            parrying = yield from self._declare(weapons)
            yield from self._attack(weapons, parrying)

    def _weapons(self) -> Steps:
        me = self._me
        weapons = [me.close_weapon() if self._action in ("strike", "pair", "sweep") else me.fists]
        if self._action == "pair":
            weapons.append((yield from self._referee.choose_weapon(me, me.partners())))
        return weapons

    def _declare(self, weapons: list[Weapon]) -> Steps:
        """Returns the targets that spend their action on a parry."""
        referee, parrying = self._referee, []
        for target in self._targets:
            referee.tell(self._action, self._me, target, weapons[0].name, weapons[-1].name)
            unarmed = target.weapon is target.fists
            suits = target.sheet["parries_unarmed"] if unarmed else target.weapon.is_close()
            may = suits and target.ready and not target.is_grappling()
            if may and (yield from referee.choose(target, "parry", ("endure", "parry"))) == "parry":
                target.lose_action()
                parrying.append(target)
        return parrying

    def _attack(self, weapons: list[Weapon], parrying: list[Combatant]) -> Steps:
        """One die serves for every target. Each beyond the first takes 1 off the damage."""
        referee, me, modifier = self._referee, self._me, self._modifier(weapons)
        attack, keen = min(each.attack for each in weapons), min(each.keen for each in weapons)
        die, skill = (yield from referee.d20(me, "attack")), me.skill(weapons[0].skill)
        for target in self._targets:
            needed = referee.needed(me, referee.defence(target, True), attack, modifier)
            grade = yield from referee.judge(me, "attack", die, skill, needed, keen)
            parried = target in parrying and (yield from self._parry(target, die + skill))
            if parried or grade < HIT:
                continue
            self._grip(target)
            if self._action not in ("grapple", "slip"):
                damage = Damage(referee, me, target)
                for weapon in weapons:
                    yield from damage.hit(weapon, grade, 0, len(self._targets) - 1)

    def _modifier(self, weapons: list[Weapon]) -> int:
        if self._action in ("slip", "slam"):
            return _SLIP_MODIFIER if self._action == "slip" else 1
        modifier = max(self._referee.position_modifier(self._me, each) for each in self._targets)
        if self._action == "pair":
            modifier += 1 if weapons[0].is_like(weapons[1]) else 2
        return modifier + len(self._targets) - 1

    def _parry(self, target: Combatant, total: int) -> Steps:
        """It is rolled even against a miss, since a critical one strikes back."""
        referee, weapon = self._referee, target.weapon
        die, skill = (yield from referee.d20(target, "parry")), target.skill(weapon.skill)
        grade = yield from referee.judge(target, "parry", die, skill, total, weapon.keen)
        if grade == CRITICAL:
            referee.tell("riposte", target, self._me, weapon.name)
            yield from Damage(referee, target, self._me).hit(weapon, HIT)
        return grade >= HIT

    def _wrench(self, holder: Combatant) -> Steps:
        """Strength against strength."""
        me = self._me
        (mine,) = yield Roll(me.party, 1, 20, purpose="wrench")
        (theirs,) = yield Roll(holder.party, 1, 20, purpose="hold")
        my_total, their_total = mine + me.sheet["strength"], theirs + holder.sheet["strength"]
        self._referee.tell("wrench", me, holder, my_total, their_total, mine, theirs)
        if my_total > their_total:
            self._grip(holder)

    def _grip(self, target: Combatant) -> None:
        """What a success does to a grapple, if anything."""
        referee, me = self._referee, self._me
        if self._action == "grapple":
            me.hold(target)
            referee.tell("held", target, me)
        elif self._action == "slam":
            me.let_go()
            target.stance = PRONE
            referee.tell("felled", target)
        elif self._action in ("slip", "wrench"):
            target.let_go()
            referee.tell("freed", me)

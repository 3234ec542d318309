"""A hit: where it lands, its way through cover, shield and armour, and what it does inside."""

from __future__ import annotations

from touche.rules.character import WORST_WOUND
from touche.rules.outcome import health_after, is_felled
from touche.rules.requests import Roll
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.referee import CRITICAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.gear import Weapon
    from touche.rules.systems.skirmish.referee import Referee


def layers_of(points: int, strength: int) -> int:
    """A cracked layer counts whole."""
    return (points + strength - 1) // strength


def absorb(
    points: int, strength: int, penetration: int, damage: int, resistance: int
) -> tuple[int, int]:
    """One hit on one slot: the points that are left, and the damage that gets through."""
    if penetration >= layers_of(points, strength):
        return points, damage
    wear = max(0, damage - resistance)
    return (points - wear, 0) if wear < points else (0, damage - points)


class Damage:
    """What `dealer`, who throws its dice, does to `victim`."""

    def __init__(self, referee: Referee, dealer: Combatant, victim: Combatant) -> None:
        self._referee = referee
        self._dealer = dealer
        self._victim = victim

    def volley(self, hits: Sequence[tuple[Weapon, int]], grade: int, grouped: bool) -> Steps:
        """`hits` is (weapon, how many) for each hand. The two hands never hit the same sector."""
        struck = 0
        for weapon, count in hits:
            avoided, sector = struck, 0
            for _ in range(count):
                if not (sector and grouped):
                    sector = yield from self._locate(avoided)
                struck |= 1 << sector
                yield from self.hit(weapon, grade, sector)

    def hit(self, weapon: Weapon, grade: int, sector: int = 0, weaker: int = 0) -> Steps:
        """With no `sector`, a die finds one."""
        referee, dealer = self._referee, self._dealer
        sector = sector or (yield from self._locate(0))
        dice = yield Roll(dealer.party, 1, weapon.faces, weapon.dice, "damage")
        factor = referee.settings["critical_factor"] if grade == CRITICAL else 1
        damage = max(0, (sum(dice) + weapon.bonus) * factor - weaker)
        facts = sector, damage, dice, weapon.bonus, factor, weaker
        referee.tell("damage", dealer, self._victim, *facts)
        yield from self.pierce(sector, damage, weapon.penetration, weapon.harm)
        if weapon.traits & gear.EXPLOSIVE:
            yield from self.blast(dice, weapon.bonus)

    def pierce(self, sector: int, damage: int, penetration: int, harm: int) -> Steps:
        """Each barrier uses up as much penetration as it has layers, so their layers add up."""
        victim = self._victim
        for slot in (gear.COVER_SLOT, gear.SHIELD_SLOT, sector):
            piece, before = victim.pieces[slot], victim.points[slot]
            if damage and before and piece and piece.sectors >> sector & 1:
                resistance, layers = piece.resistance(harm), layers_of(before, piece.strength)
                left, through = absorb(before, piece.strength, penetration, damage, resistance)
                facts = slot, before, left, through, layers, penetration, damage, resistance
                self._referee.tell("armour", victim, None, *facts)
                victim.points[slot], damage = left, through
                penetration = max(0, penetration - layers)
        yield from self.injure(sector, damage)

    def blast(self, dice: list[int], bonus: int, may_save: bool = True) -> Steps:
        """It takes no notice of armour. Each die has its own save and its own sector."""
        for die in dice:
            damage, bonus = max(0, die + bonus), 0  # the bonus goes with the first
            self._referee.tell("blast", self._victim, None, damage)
            if not (may_save and (yield from self._referee.saves(self._victim))):
                yield from self.injure((yield from self._any_sector()), damage)

    def injure(self, sector: int, damage: int) -> Steps:
        """Destroyed sectors, shock, and the wound that it all comes to. All are house rules."""
        if not damage:
            return
        referee, victim = self._referee, self._victim
        before, capacity = victim.inside[sector - 1], victim.body["sector_points"][sector - 1]
        victim.inside[sector - 1] += damage
        referee.tell("inside", victim, None, sector, damage, before + damage, capacity)
        wound = sum(sum(victim.inside) >= points for points in victim.body["wound_points"])
        if before < capacity <= before + damage:
            referee.tell("destroyed", victim, None, sector)
            vital = sector in victim.body["vital_sectors"]
            wound = max(wound, WORST_WOUND if vital else referee.settings["destroyed_wound"])
        if wound > victim.wound:
            self._wound(wound)
        shocking = not victim.out and damage >= referee.settings["shock_damage"]
        if shocking and not (yield from referee.saves(victim)):
            self._shock()

    def _wound(self, wound: int) -> None:
        referee, victim = self._referee, self._victim
        victim.wound = wound
        state = health_after(victim.sheet, [["wound", wound]], referee.settings)["state"]
        referee.tell("wound", victim, None, -state, wound, sum(victim.inside))
        if is_felled(victim.sheet, wound, referee.settings) and not victim.out:
            referee.tell("out", victim)
            victim.leave()

    def _shock(self) -> None:
        """It costs this round's action, or else the next one's, and it breaks a hold."""
        victim = self._victim
        self._referee.tell("shock", victim)
        victim.lose_action(0 if victim.ready else 1)
        if victim.held:
            self._referee.tell("freed", victim.held)
            victim.let_go()

    def _locate(self, avoided: int) -> Steps:
        barred, everything = self._referee.barred(self._victim), self._victim.sectors()
        if barred == everything:  # a riposte or a throw reaches even one who is wholly covered
            barred = 0
        if barred | avoided != everything:
            barred |= avoided
        while True:
            sector = yield from self._any_sector()
            if not barred >> sector & 1:
                return sector
            self._referee.tell("again", self._dealer, self._victim, sector)

    def _any_sector(self) -> Steps:
        return (yield Roll(self._dealer.party, 1, len(self._victim.inside), purpose="sector"))[0]

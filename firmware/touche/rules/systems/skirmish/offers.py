"""What a combatant may do now, with no master: each action with each of its targets."""

from __future__ import annotations

from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.combatant import PRONE, STANDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.referee import Referee

    Offer: TypeAlias = tuple[str, Combatant]  # an action, and one of its targets

_POINT_BLANK_METRES = 5


def offers_to(me: Combatant, enemies: list[Combatant], referee: Referee) -> list[Offer]:
    found = []
    for enemy in enemies:
        if me.metres_to(enemy) <= referee.sight and not enemy.is_hidden():
            found += [(action, enemy) for action in _attacks(me, enemy, referee)]
    if me.holder:
        found += [("slip", me.holder), ("wrench", me.holder)]
    elif me.held:
        found += [("slam", me.held), ("release", me.held)]
    else:
        nearest = min(enemies, key=me.metres_to)
        found += [(action, nearest) for action in _manoeuvres(me, nearest)]
    return found + [("wait", me), ("concede", me)]


def _attacks(me: Combatant, enemy: Combatant, referee: Referee) -> list[str]:
    weapon, metres, attacks = me.weapon, me.metres_to(enemy), []
    hands_free, thrown = not me.is_grappling(), weapon.skill == gear.THROWING
    # A master judges how a mount turns, and where a thrown explosive bounces.
    judged = weapon.traits & (gear.EXPLOSIVE if thrown else gear.MOUNTED)
    if hands_free and weapon.loaded and (referee.has_master or not judged):
        if not thrown:
            attacks = _shots(me, enemy, referee)
        elif weapon.standard_range(me.sheet["strength"]):
            attacks = ["throw"]
    if metres <= me.close_weapon().range:
        attacks.append("strike")
    if hands_free and metres == 1:
        if weapon.is_close() and me.partners():
            attacks.append("pair")
        if referee.position_modifier(me, enemy) == 1 and not enemy.is_grappling():
            attacks.append("grapple")
    return attacks


def _shots(me: Combatant, enemy: Combatant, referee: Referee) -> list[str]:
    weapon, metres, modes = me.weapon, me.metres_to(enemy), ["shoot"]
    far = weapon.traits & gear.SCOPE and metres > weapon.range
    if far or (me.aim and me.aim.target is enemy):
        modes.insert(0 if me.aim else 1, "aim")
    if metres <= _POINT_BLANK_METRES and not weapon.traits & (gear.LONG | gear.MOUNTED):
        modes.insert(0, "point_blank")
    if not referee.has_master and weapon.traits & gear.EXPLOSIVE:
        return modes  # the report of several explosions would not fit a badge
    may_burst = 0 < weapon.burst_shots <= weapon.loaded
    if may_burst:
        modes.append("burst")
    if weapon.traits & gear.DOUBLE and weapon.loaded > 1:
        modes.append("double")
    if weapon.skill == gear.PISTOLS and me.partners():
        modes.append("pistols")
        if may_burst and me.partners(weapon.burst_shots):
            modes.append("pistol_bursts")
    return modes


def _manoeuvres(me: Combatant, enemy: Combatant) -> list[str]:
    weapon, free, apart = me.weapon, not me.penalty, me.metres_to(enemy) > 1
    thrown = weapon.skill == gear.THROWING
    spare = weapon.loaded < min(weapon.left, weapon.magazine)
    possible = (
        ("reload", spare and not thrown),
        ("ready", spare and thrown and free),
        ("charge", apart and me.stance != PRONE),
        ("forward", apart and free),
        ("back", free),
        ("down", me.stance != PRONE and free),
        ("up", me.stance != STANDING and free),
        ("switch", len(me.weapons) > 1 and free),
        ("withdraw", me.stance != PRONE),
    )
    return [action for action, allowed in possible if allowed]

"""Damage inside: destroyed sectors, shock, and the wound that it all comes to. All house rules."""

from __future__ import annotations

from touche.rules.character import HEAVY, WORST_WOUND, state_after
from touche.rules.skirmish.battle import HIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.skirmish.battle import Battle
    from touche.rules.skirmish.combatant import Combatant


def injure(battle: Battle, me: Combatant, sector: int, damage: int) -> Steps:
    if not damage:
        return
    settings, capacity = battle.settings, me.body["sector_points"][sector - 1]
    me.inside[sector - 1] += damage
    battle.tell("inside", me, None, sector, damage, me.inside[sector - 1], capacity)
    wound = sum(sum(me.inside) >= points for points in me.body["wound_points"])
    if me.inside[sector - 1] - damage < capacity <= me.inside[sector - 1]:
        battle.tell("destroyed", me, None, sector)
        vital = sector in me.body["vital_sectors"]
        wound = max(wound, WORST_WOUND if vital else settings["destroyed_wound"])
    if wound > me.wound:
        me.wound = wound
        state = state_after(me.sheet["state"], wound, settings)
        battle.tell("wound", me, None, -state, wound, sum(me.inside))
        if state <= HEAVY and not me.out:
            battle.tell("out", me)
            me.leave()
    if me.out or damage < settings["shock_damage"]:
        return
    if (yield from battle.check(me, "save", settings["save_difficulty"])) < HIT:
        battle.tell("shock", me)
        me.skips = max(me.skips, int(not me.ready))
        me.ready, me.aim = False, None
        if me.held:
            battle.tell("freed", me.held)
            me.let_go()

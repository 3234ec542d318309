"""The three-second rounds: whose turn it is, what it may do, and the actions with no check."""

from __future__ import annotations

from touche.rules.requests import Choose, Roll
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.combatant import PRONE, STANDING, Combatant
from touche.rules.systems.skirmish.melee import Melee
from touche.rules.systems.skirmish.shooting import Shot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.referee import Referee

    Offer: TypeAlias = tuple[str, Combatant]  # an action, and one of its targets

FREE = ("forward", "back", "down", "up", "switch", "ready")  # each costs initiative, not the action
SHOTS = ("shoot", "point_blank", "burst", "double", "pistols", "pistol_bursts", "throw", "aim")
_MELEE = ("strike", "pair", "grapple", "slam", "slip", "release", "wrench")
_MOVES = ("forward", "back", "charge", "withdraw")

FREE_METRES = ("1", "2", "3")
FORWARD_PENALTY, BACK_PENALTY = 1, 2  # for each metre
_STANCE_PENALTY, _SWITCH_PENALTY, _READY_PENALTY = 2, 5, 4
_POINT_BLANK_METRES = 5


class Battle:
    def __init__(self, combatants: list[Combatant], referee: Referee) -> None:
        self.combatants = combatants
        self.referee = referee

    def teams(self) -> set[str]:
        """Those that are still fighting."""
        return {each.team for each in self.combatants if not each.out}

    def enemies(self, me: Combatant) -> list[Combatant]:
        return [each for each in self.combatants if each.team != me.team and not each.out]

    def nearest(self, me: Combatant) -> Combatant:
        return min(self.enemies(me), key=me.metres_to)

    def roll_fractions(self) -> Steps:
        """The d100 that settles equal initiatives."""
        taken = [0]
        for each in self.combatants:
            while each.fraction in taken:
                each.fraction = (yield Roll(each.party, 1, 100, purpose="initiative"))[0]
            taken.append(each.fraction)
            self.referee.tell("fraction", each, None, each.fraction)

    def take_cover(self, me: Combatant, sectors: Sequence[int], layers: int) -> None:
        me.take_cover(sectors, layers, self.referee.settings["cover_strength"])
        self.referee.tell("cover", me, None, len(sectors), layers, sorted(sectors))

    def play_round(self) -> Steps:
        referee = self.referee
        referee.round += 1
        referee.tell("round", None, None, referee.round)
        for each in self.combatants:
            if each.begin_round():
                referee.tell("skips", each)
        while len(self.teams()) > 1:
            waiting = [each for each in self.combatants if each.ready]
            if not waiting:
                break
            yield from self._turn(max(waiting, key=Combatant.initiative))

    def _turn(self, me: Combatant) -> Steps:
        """After a free action `me` is still ready, but may now come later."""
        offers = self.offers(me)
        action = yield from self.referee.ask(self._question(me, offers))
        targets = {each.party: each for offered, each in offers if offered == action}
        party = yield from self.referee.choose(me, "target", sorted(targets))
        yield from self.act(me, action, targets[party])

    def _question(self, me: Combatant, offers: list[Offer]) -> Choose:
        settings, actions = self.referee.settings, []
        for action, _ in offers:
            if action not in actions:
                actions.append(action)
        ask = Choose(me.party, "action", actions, settings["choice_seconds"])
        ask.default = "wait"
        ask.forfeit = (settings["missed_to_concede"], "concede")
        ask.facts = {
            "weapon": (me.weapon.name, me.weapon.loaded, me.weapon.left),
            "metres": me.metres_to(self.nearest(me)),
        }
        return ask

    def offers(self, me: Combatant) -> list[Offer]:
        found = []
        for enemy in self.enemies(me):
            if me.metres_to(enemy) <= self.referee.sight and not enemy.is_hidden():
                found += [(action, enemy) for action in self._attacks(me, enemy)]
        if me.holder:
            found += [("slip", me.holder), ("wrench", me.holder)]
        elif me.held:
            found += [("slam", me.held), ("release", me.held)]
        else:
            nearest = self.nearest(me)
            found += [(action, nearest) for action in self._manoeuvres(me, nearest)]
        return found + [("wait", me), ("concede", me)]

    def _attacks(self, me: Combatant, enemy: Combatant) -> list[str]:
        weapon, metres, attacks = me.weapon, me.metres_to(enemy), []
        hands_free, thrown = not me.is_grappling(), weapon.skill == gear.THROWING
        # A master judges how a mount turns, and where a thrown explosive bounces.
        judged = weapon.traits & (gear.EXPLOSIVE if thrown else gear.MOUNTED)
        if hands_free and weapon.loaded and (self.referee.has_master or not judged):
            if not thrown:
                attacks = self._shots(me, enemy)
            elif weapon.standard_range(me.sheet["strength"]):
                attacks = ["throw"]
        if metres <= me.close_weapon().range:
            attacks.append("strike")
        if hands_free and metres == 1:
            if weapon.is_close() and me.partners():
                attacks.append("pair")
            if self.referee.position_modifier(me, enemy) == 1 and not enemy.is_grappling():
                attacks.append("grapple")
        return attacks

    def _shots(self, me: Combatant, enemy: Combatant) -> list[str]:
        weapon, metres, modes = me.weapon, me.metres_to(enemy), ["shoot"]
        far = weapon.traits & gear.SCOPE and metres > weapon.range
        if far or (me.aim and me.aim.target is enemy):
            modes.insert(0 if me.aim else 1, "aim")
        if metres <= _POINT_BLANK_METRES and not weapon.traits & (gear.LONG | gear.MOUNTED):
            modes.insert(0, "point_blank")
        if not self.referee.has_master and weapon.traits & gear.EXPLOSIVE:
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

    def _manoeuvres(self, me: Combatant, enemy: Combatant) -> list[str]:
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

    def act(self, me: Combatant, action: str, target: Combatant) -> Steps:
        me.ready = action in FREE
        if action != "aim":
            me.aim = None
        if action in SHOTS:
            return Shot(self.referee, me, action, target).play()
        if action in _MELEE:
            return Melee(self.referee, me, action, [target]).play()
        return self._move(me, action, target) if action in _MOVES else self._manoeuvre(me, action)

    def _move(self, me: Combatant, action: str, enemy: Combatant) -> Steps:
        """Towards `enemy`, or away from it."""
        closing, free = action in ("forward", "charge"), action in FREE
        metres = len(FREE_METRES) if free else self.referee.settings["running_metres"]
        if closing:
            metres = min(metres, me.metres_to(enemy) - 1)
        if free:
            metres = int((yield from self.referee.choose(me, "metres", FREE_METRES[:metres])))
        me.move_to(me.place + (metres if closing == (enemy.place > me.place) else -metres))
        penalty = free * metres * (FORWARD_PENALTY if closing else BACK_PENALTY)
        me.penalty += penalty
        self.referee.tell(action, me, None, metres, penalty)

    def _manoeuvre(self, me: Combatant, action: str) -> Steps:
        penalty = 0
        if action in ("down", "up"):
            me.stance += 1 if action == "down" else -1
            penalty = _STANCE_PENALTY
        elif action == "switch":
            others = [weapon for weapon in me.weapons if weapon is not me.weapon]
            me.weapon = yield from self.referee.choose_weapon(me, others)
            penalty = _SWITCH_PENALTY
        elif action in ("reload", "ready"):
            me.weapon.reload()
            penalty = _READY_PENALTY if action == "ready" else 0
        elif action == "concede":
            me.leave()
        me.penalty += penalty
        detail = me.stance if action in ("down", "up") else me.weapon.name
        self.referee.tell(action, me, None, detail, penalty)

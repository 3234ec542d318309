"""The three-second rounds: whose turn it is, and which topic plays its action.

A badge has no room for all the topics at once, so each is an overlay, imported where it is entered.
"""

from __future__ import annotations

from touche.rules.requests import Choose, Roll
from touche.rules.systems.skirmish.combatant import Combatant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.offers import Offer
    from touche.rules.systems.skirmish.referee import Referee

FREE = ("forward", "back", "down", "up", "switch", "ready")  # each costs initiative, not the action
SHOTS = ("shoot", "point_blank", "burst", "double", "pistols", "pistol_bursts", "throw", "aim")
_MELEE = ("strike", "pair", "grapple", "slam", "slip", "release", "wrench")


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
        from touche.rules.systems.skirmish.offers import offers_to

        return offers_to(me, self.enemies(me), self.referee)

    def act(self, me: Combatant, action: str, target: Combatant) -> Steps:
        me.ready = action in FREE
        if action != "aim":
            me.aim = None
        if action in SHOTS:
            from touche.rules.systems.skirmish.shooting import Shot

            return Shot(self.referee, me, action, target).play()
        if action in _MELEE:
            from touche.rules.systems.skirmish.melee import Melee

            return Melee(self.referee, me, action, [target]).play()
        from touche.rules.systems.skirmish.manoeuvres import Manoeuvre

        return Manoeuvre(self.referee, me, action, target).play()

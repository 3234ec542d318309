"""The sudden attack, the ambush and the sniper's ambush."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touche.rules.requests import Roll
from touche.rules.systems.skirmish.battle import Battle
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.referee import CRITICAL, FUMBLE, HIT
from touche_tools.game.skirmish.master import Master

if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.offers import Offer

_DEFENSIVE = ("take_cover", "down", "up", "forward", "back", "sidestep", "turn", "wait", "concede")


class Surprise:
    def __init__(self, battle: Battle, master: Master) -> None:
        self._battle = battle
        self._master = master
        self.ambushed: str | None = None  # the team that has yet to find its attackers
        self.unaware = False  # it does not even know of the ambush
        self._sniped = master.terms.opening == "sniper"

    def spring(self) -> Steps:
        opening, team = self._master.terms.opening, self._master.terms.surprised
        if opening == "approach":
            team = yield from self._approach()
        if opening == "sudden":
            for each in self._members(team):
                yield from self._react(each)
        elif opening != "open" and team:
            self.ambushed, self.unaware = team, self._sniped
            for each in self._members(team):
                each.skips = 1
                self._master.tell("ambushed", each)

    def play_round(self) -> Steps:
        """After it, the ambushed look for their attackers."""
        master, victims = self._master, self._members(self.ambushed)
        for each in victims if self.unaware else ():
            each.skips = max(each.skips, 1)
        shots, soundness = self._shots_left(), _soundness(victims)
        yield from self._battle.play_round()
        if not victims or len(self._battle.teams()) < 2:
            return
        if self.unaware and _soundness(victims) != soundness:
            self.unaware = False
            master.tell("alarmed", None)
        if self._sniped and self._shots_left() == shots:
            return
        if (yield from master.spots(self._members(self.ambushed), master.terms.concealment)):
            self.ambushed, self.unaware = None, False
            master.tell("spotted", None)

    def allowed(self, me: Combatant, offers: list[Offer]) -> list[Offer]:
        if me.team != self.ambushed:
            return offers
        blind = [("fire_blind", me)] if me.weapon.loaded else []
        return blind + [(action, target) for action, target in offers if action in _DEFENSIVE]

    def finds_cover(self, me: Combatant) -> Steps:
        """From a sniper who has not been found, a cover is as likely to face the wrong way."""
        if not (self._sniped and me.team == self.ambushed):
            return True
        die = (yield Roll(me.party, 1, 2, purpose="cover"))[0]
        self._master.tell("wrong_side" if die == 1 else "right_side", me, None, die)
        return die == 2

    def _approach(self) -> Steps:
        """The team that is seen and sees nobody, if there is one."""
        blind = []
        for team in sorted(self._battle.teams()):
            lookouts = [
                each
                for each in self._members(team)
                if each.metres_to(self._battle.nearest(each)) <= self._master.sight
            ]
            if not (yield from self._master.spots(lookouts)):
                blind.append(team)
        return blind[0] if len(blind) == 1 else None

    def _react(self, me: Combatant) -> Steps:
        master = self._master
        grade = yield from master.check(me, "reaction", master.settings["reaction_difficulty"])
        if grade != CRITICAL:
            me.weapon = me.fists
            skips = Roll(me.party, 1, 2, purpose="skips")
            me.skips = (yield skips)[0] + 1 if grade == FUMBLE else int(grade < HIT)
            master.tell("unready", me, None, me.skips)

    def _members(self, team: str | None) -> list[Combatant]:
        return [each for each in self._battle.combatants if each.team == team and not each.out]

    def _shots_left(self) -> int:
        attackers = [each for each in self._battle.combatants if each.team != self.ambushed]
        return sum(weapon.left for each in attackers for weapon in each.weapons)


def _soundness(team: list[Combatant]) -> list[tuple[int, int]]:
    return [(sum(each.inside), sum(each.points[:-1])) for each in team]

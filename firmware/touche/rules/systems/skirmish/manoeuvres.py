"""The actions that need no check. The free ones among them cost initiative, and not the turn."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.referee import Referee

FREE_METRES = ("1", "2", "3")
FORWARD_PENALTY, BACK_PENALTY = 1, 2  # for each metre
_STANCE_PENALTY, _SWITCH_PENALTY, _READY_PENALTY = 2, 5, 4


class Manoeuvre:
    """A move is towards `enemy`, or away from it."""

    def __init__(self, referee: Referee, me: Combatant, action: str, enemy: Combatant) -> None:
        self._referee = referee
        self._me = me
        self._action = action
        self._enemy = enemy

    def play(self) -> Steps:
        me, action = self._me, self._action
        if action in ("forward", "back", "charge", "withdraw"):
            yield from self._move(action in ("forward", "charge"), action in ("forward", "back"))
        elif action in ("down", "up"):
            me.stance += 1 if action == "down" else -1
            self._done(me.stance, _STANCE_PENALTY)
        elif action == "switch":
            others = [weapon for weapon in me.weapons if weapon is not me.weapon]
            me.weapon = yield from self._referee.choose_weapon(me, others)
            self._done(me.weapon.name, _SWITCH_PENALTY)
        else:
            if action in ("reload", "ready"):
                me.weapon.reload()
            elif action == "concede":
                me.leave()
            self._done(me.weapon.name, _READY_PENALTY if action == "ready" else 0)

    def _move(self, closing: bool, free: bool) -> Steps:
        me, enemy = self._me, self._enemy
        metres = len(FREE_METRES) if free else self._referee.settings["running_metres"]
        if closing:
            metres = min(metres, me.metres_to(enemy) - 1)
        if free:
            metres = int((yield from self._referee.choose(me, "metres", FREE_METRES[:metres])))
        me.move_to(me.place + (metres if closing == (enemy.place > me.place) else -metres))
        self._done(metres, free * metres * (FORWARD_PENALTY if closing else BACK_PENALTY))

    def _done(self, detail: int | str, penalty: int) -> None:
        self._me.penalty += penalty
        self._referee.tell(self._action, self._me, None, detail, penalty)

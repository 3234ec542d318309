"""The home screen: name, state, timers and marker, and the way into an attack."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.rules.character import DEFAULT_STRENGTH, helpless
from touche.rules.systems import QUICK
from touche.store.life import PRACTICE, RUNNING, USUAL
from touche.store.records import FOR_MASTER, SETTLED
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activity import Picture

_QUARTERS_MV = (3550, 3720, 3820, 3980)  # a lithium cell under a light load
_MOST_TIMERS = 3
_TIMER_ICONS = (
    ("dying", "dying"),
    ("stun", "stun"),
    ("heal", "heal"),
    ("wake", "wait"),
    ("off_game", "off_game"),
    ("fled", "flee"),
)


class Home(Activity):
    def question(self) -> bool:
        return self.badge.life.off_game_in() == 0

    def picture(self) -> Picture:
        life = self.badge.life
        if life.get("retired"):
            title, text = say("retired.title"), say("retired.text")
            return notice("off_game", "plain", title, text, None, False)
        if self.question():
            title, text = say("off_game.title"), say("off_game.text")
            screen, _, data = notice("off_game", "plain", title, text, None, False)
            return screen, (say("menu.card"), say("button.return"), False), data
        data = wording.health(life)
        can_attack = QUICK[0] in life.rulebooks[0]["systems"] and not helpless(data)
        can_attack = can_attack and life.get("phase", RUNNING) in (PRACTICE, RUNNING)
        strength = life.character().value("strength", DEFAULT_STRENGTH)
        data["name"], data["number"] = life.identity["name"], life.identity["number"]
        data["marker"] = life.get("marker")
        data["timers"] = self._timers()
        data["note"] = self._note()
        data["badges"] = ["silent"] * bool(life.get("silent") or life.get("stealth"))
        data["badges"] += ["stun"] * life.character().value("stuns", 0)
        data["strength"] = strength if self.badge.gestures.holding else None
        data["charge"] = _charge(self.badge.battery_mv)
        attack = say("button.attack") if can_attack else None
        return "home", (say("button.menu"), attack, False), data

    def on_next(self) -> None:
        self.badge.go("card" if self.question() else "main_menu")

    def on_ok(self) -> None:
        if self.question():
            self.badge.life.note({"off_game": None}, "back_in_game")
            self.badge.network.switch(True)
        else:
            self.badge.go("target", QUICK[0], USUAL, QUICK[1])

    def _timers(self) -> list[tuple[str, str]]:
        life = self.badge.life
        left = {timer: life.character().seconds_left(timer) for timer, _ in _TIMER_ICONS}
        left["off_game"] = life.off_game_in() or 0
        return [
            (icon, wording.duration(left[timer])) for timer, icon in _TIMER_ICONS if left.get(timer)
        ][:_MOST_TIMERS]

    def _note(self) -> str | None:
        life, records = self.badge.life, self.badge.arena.records
        unsettled = [head for head in records.heads() if head["status"] != SETTLED]
        in_trouble = life.cannot_write or life.get("doubtful") or records.is_full()
        if in_trouble or any(head["status"] == FOR_MASTER for head in unsettled):
            return say("home.see_master")
        if unsettled:
            return say("home.unsettled")
        if life.off_game_in():
            return say("home.leaving")
        if any(peer.official for peer in self.badge.arena.fights.peers.values()):
            return say("home.witness")
        if self.badge.battery_is_low:
            return say("news.battery")
        if life.get("phase", RUNNING) != RUNNING:
            return say("phase." + life.get("phase"))
        ribbon = life.character().value("ribbon")
        return say("ribbon." + ribbon) if ribbon else None


def _charge(millivolts: int | None) -> int | None:
    """In quarters."""
    return None if millivolts is None else sum(millivolts > step for step in _QUARTERS_MV)


ACTIVITY = Home

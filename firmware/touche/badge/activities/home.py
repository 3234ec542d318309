"""The home screen: name, state, timers and marker, and the way into an attack."""

from __future__ import annotations

from touche.badge.activity import Activity, notice
from touche.fight.admission import Plan
from touche.rules.character import DEFAULT_STRENGTH, helpless
from touche.rules.phases import PRACTICE, RUNNING
from touche.rules.systems import QUICK
from touche.store.records import FOR_MASTER, SETTLED, USUAL
from touche.ui.language import duration, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.display import Picture

_QUARTERS_MV = (3550, 3720, 3820, 3980)  # a lithium cell under a light load
_MOST_TIMERS = 3
_TIMER_ICONS = (
    ("dying", "dying"),
    ("worsen", "wounded"),
    ("respawn", "wait"),
    ("stun", "stun"),
    ("heal", "heal"),
    ("wake", "wait"),
    ("off_game", "off_game"),
    ("fled", "flee"),
)


class Home(Activity):
    def question(self) -> bool:
        return self._is_off_game()

    def picture(self) -> Picture:
        store, state = self.store, self.store.state
        character = store.character(store.fights.reserved())
        if state.get("retired"):
            title, text = say("retired.title"), say("retired.text")
            return notice("off_game", "plain", title, text, None, False)
        if self._is_off_game():
            title, text, ok = say("off_game.title"), say("off_game.text"), say("button.return")
            return notice("off_game", "plain", title, text, ok, False, say("menu.card"))
        data, millivolts = character.health(), self.badge.power.battery_mv
        may_fight = store.phase() in (PRACTICE, RUNNING) and not helpless(data)
        strength = character.value("strength", DEFAULT_STRENGTH)
        data["name"], data["number"] = store.identity["name"], store.number
        data["marker"] = state["marker"]
        data["timers"] = self._timers()
        data["note"] = self._note()
        data["badges"] = ["silent"] * bool(state.get("silent") or state.get("stealth"))
        data["badges"] += ["stun"] * character.value("stuns", 0)
        data["strength"] = strength if self.badge.gestures.holding else None
        data["charge"] = millivolts and sum(millivolts > step for step in _QUARTERS_MV)
        system, first = QUICK
        screen = "home"
        self._plan = Plan(system, USUAL, first) if system in store.rulebook["systems"] else None
        if character.own:
            from touche.badge.own.home import own_home, quick_attack

            screen, data = own_home(character, data)
            self._plan = quick_attack(character, self._plan)
        if character.is_noncombatant():
            self._plan = None
        attack = say("button.attack") if may_fight and self._plan else None
        return screen, (say("button.menu"), attack, False), data

    def on_next(self) -> None:
        if self._is_off_game():
            from touche.badge.activities.card import Card

            self.go(Card(self.badge))
        else:
            from touche.badge.activities.main_menu import MainMenu

            self.go(MainMenu(self.badge))

    def on_ok(self) -> None:
        if self._is_off_game():
            self.store.note({"off_game": None}, "back_in_game")
        elif self._plan:
            from touche.badge.activities.attack import Target

            self.go(Target(self.badge, self._plan))

    def _is_off_game(self) -> bool:
        return self.store.off_game_in() == 0

    def _timers(self) -> list[tuple[str, str]]:
        character = self.store.character()
        left = {timer: character.seconds_left(timer) for timer, _ in _TIMER_ICONS}
        left["off_game"] = self.store.off_game_in() or 0
        rows = [(icon, duration(left[timer])) for timer, icon in _TIMER_ICONS if left[timer]]
        return rows[:_MOST_TIMERS]

    def _note(self) -> str | None:
        store = self.store
        statuses = [record["status"] for record in store.fights.all()]
        in_trouble = store.cannot_write or store.state.get("doubtful") or store.fights.is_full()
        if in_trouble or FOR_MASTER in statuses:
            return say("home.see_master")
        if any(status != SETTLED for status in statuses):
            return say("home.unsettled")
        if store.off_game_in():
            return say("home.leaving")
        if any(peer.official for peer in self.badge.arena.peers.values()):
            return say("home.witness")
        if self.badge.power.is_low:
            return say("news.battery")
        if store.phase() != RUNNING:
            return say("phase." + store.phase())
        ribbon = store.character().value("ribbon")
        return say("ribbon." + ribbon) if ribbon else None

"""What only the wearer decides: marker, light, sound, key lock, mercy, and leaving the game."""

from __future__ import annotations

from touche.badge.activities.menu import Menu
from touche.badge.screen import BRIGHTEST
from touche.rules.character import MARKERS
from touche.rules.systems import QUICK
from touche.store.records import USUAL
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activities.menu import Row
    from touche.store.character import CharacterStore


def _switch(icon: str, name: str, is_on: object) -> Row:
    return icon, say("setting." + name), say("yes" if is_on else "no"), name


def stun_rows(store: CharacterStore) -> list[Row]:
    """Like `off_game_rows`, it is in the main menu too, and only if the game has it."""
    if not store.rulebook["systems"].get(QUICK[0], {}).get(USUAL, {}).get("stun_minutes"):
        return []
    return [_switch("stun", "stuns", store.character().value("stuns"))]


def off_game_rows(store: CharacterStore) -> list[Row]:
    return [_switch("off_game", "off_game", store.off_game_in())] if store.field["off_game"] else []


class Settings(Menu):
    title = "menu.settings"

    def rows(self) -> list[Row]:
        store = self.store
        marker, silent = store.state["marker"], store.state.get("silent")
        light = "%d/%d" % (store.state.get("brightness", BRIGHTEST), BRIGHTEST)
        rows: list[Row] = [
            ("marker_" + marker, say("setting.marker"), say("marker." + marker), "marker"),
            ("light", say("setting.brightness"), light, "brightness"),
            _switch("silent" if silent else "sound", "sound", not silent),
            _switch("aim", "stealth", store.state.get("stealth")),
            _switch("shield", "key_lock", store.state.get("key_lock")),
        ]
        rows += stun_rows(store) + off_game_rows(store)
        return rows + [("settings", say("menu.selftest"), None, "selftest")]

    def hint(self, meaning: str) -> str | None:
        store = self.store
        if meaning == "selftest":
            return None
        if meaning == "marker":
            return say("setting.marker." + store.state["marker"])
        if meaning == "off_game" and store.off_game_in():
            return say("setting.staying.hint")
        return say("setting.%s.hint" % meaning, store.field["off_game_seconds"])

    def choose(self, meaning: str) -> None:
        store = self.store
        if meaning == "marker":
            marker = MARKERS[(MARKERS.index(store.state["marker"]) + 1) % len(MARKERS)]
            store.note({"marker": marker}, "marker")
        elif meaning == "brightness":
            store.note({"brightness": store.state.get("brightness", BRIGHTEST) % BRIGHTEST + 1})
        elif meaning == "sound":
            store.note({"silent": not store.state.get("silent")})
        elif meaning == "stealth":
            store.note({"stealth": not store.state.get("stealth")})
        elif meaning == "key_lock":
            store.note({"key_lock": not store.state.get("key_lock")})
        elif meaning == "selftest":
            from touche.badge.activities.selftest import SelfTest

            self.go(SelfTest(self.badge))
        elif meaning == "stuns":
            draft = store.draft()
            draft.condition["values"]["stuns"] = not store.character().value("stuns")
            store.note({"condition": draft.condition})
        elif store.off_game_in():
            store.note({"off_game": None}, "back_in_game")
        else:
            store.note({"off_game": store.now + store.field["off_game_seconds"]}, "leaving")
            self.go_home()

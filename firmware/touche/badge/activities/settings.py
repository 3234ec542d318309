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


class Settings(Menu):
    title = "menu.settings"

    def rows(self) -> list[Row]:
        store = self.store
        marker, silent = store.state["marker"], store.state.get("silent")
        light = "%d/%d" % (store.state.get("brightness", BRIGHTEST), BRIGHTEST)
        rows = [
            ("marker_" + marker, "marker", say("marker." + marker)),
            ("light", "brightness", light),
            ("silent" if silent else "sound", "sound", say("no" if silent else "yes")),
            ("aim", "stealth", say("yes" if store.state.get("stealth") else "no")),
            ("shield", "key_lock", say("yes" if store.state.get("key_lock") else "no")),
        ]
        if store.rulebook["systems"].get(QUICK[0], {}).get(USUAL, {}).get("stun_minutes"):
            rows.append(("stun", "stuns", say("yes" if store.character().value("stuns") else "no")))
        if store.field["off_game"]:
            rows.append(("off_game", "off_game", say("yes" if store.off_game_in() else "no")))
        settings: list[Row] = [(i, say("setting." + name), value, name) for i, name, value in rows]
        return settings + [("settings", say("menu.selftest"), None, "selftest")]

    def hint(self, meaning: str) -> str | None:
        store = self.store
        if meaning == "selftest":
            return None
        if meaning == "marker":
            return say("setting.marker." + store.state["marker"])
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
            self.on_back()

"""What only the wearer decides: marker, light, sound, mercy, and stepping out of the game."""

from __future__ import annotations

from touche.badge.activities._menu import Menu
from touche.badge.screen import BRIGHTEST
from touche.rules.character import MARKERS
from touche.rules.systems import QUICK
from touche.store.life import USUAL
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities._menu import Row


class Settings(Menu):
    title = "menu.settings"

    def rows(self) -> list[Row]:
        life = self.badge.life
        marker, silent = life.get("marker"), life.get("silent")
        light = "%d/%d" % (life.get("brightness", BRIGHTEST), BRIGHTEST)
        rows = [
            ("marker_" + marker, "marker", say("marker." + marker)),
            ("light", "brightness", light),
            ("silent" if silent else "sound", "sound", say("no" if silent else "yes")),
            ("aim", "stealth", say("yes" if life.get("stealth") else "no")),
        ]
        if life.rulebooks[0]["systems"].get(QUICK[0], {}).get(USUAL, {}).get("stun_minutes"):
            rows.append(("stun", "stuns", say("yes" if life.character().value("stuns") else "no")))
        if life.field["off_game"]:
            rows.append(("off_game", "off_game", say("yes" if life.off_game_in() else "no")))
        settings: list[Row] = [(i, say("setting." + name), value, name) for i, name, value in rows]
        return settings + [("settings", say("menu.selftest"), None, "selftest")]

    def hint(self, meaning: Any) -> str | None:
        life = self.badge.life
        if meaning == "selftest":
            return None
        if meaning == "marker":
            return say("setting.marker." + life.get("marker"))
        return say("setting.%s.hint" % meaning, life.field["off_game_seconds"])

    def choose(self, meaning: Any) -> None:
        life = self.badge.life
        if meaning == "marker":
            marker = MARKERS[(MARKERS.index(life.get("marker")) + 1) % len(MARKERS)]
            life.note({"marker": marker}, "marker")
        elif meaning == "brightness":
            life.note({"brightness": life.get("brightness", BRIGHTEST) % BRIGHTEST + 1})
        elif meaning == "sound":
            life.note({"silent": not life.get("silent")})
        elif meaning == "stealth":
            life.note({"stealth": not life.get("stealth")})
        elif meaning == "selftest":
            self.badge.go("selftest")
        elif meaning == "stuns":
            draft = life.draft()
            draft.condition["values"]["stuns"] = not life.character().value("stuns")
            life.note({"condition": draft.condition})
        elif life.off_game_in():
            life.note({"off_game": None}, "back_in_game")
        else:
            life.note({"off_game": life.now + life.field["off_game_seconds"]}, "leaving")
            self.on_back()


ACTIVITY = Settings

"""A character, as a master's badge shows it."""

from __future__ import annotations

from touche.badge import wording
from touche.rules.character import DEFAULT_STRENGTH
from touche.rules.rulebook import character_under
from touche.ui.language import duration, knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.master.office import Office
    from touche.orders.service import Dossier, Status


class Person:
    def __init__(self, office: Office, alias: str, dossier: Dossier, status: Status) -> None:
        self.office = office
        self.alias = alias
        self.dossier = dossier
        self.status = status
        now = status["paused"] or status["clock"]
        self.character = character_under(
            office.store.health, dossier["sheet"], status["condition"], now
        )

    def rows(self) -> list[tuple[str, str]]:
        return self._condition_rows() + self._sheet_rows()

    def _condition_rows(self) -> list[tuple[str, str]]:
        character = self.character
        if character.own:
            from touche.badge.own.corrections import reading_of

            rows, numbers = reading_of(character)
        else:
            state = "dead" if character.value("dead") else str(-character.value("state"))
            strength = str(character.value("strength", DEFAULT_STRENGTH))
            rows, numbers = [(say("state." + state), ""), (say("sheet.strength"), strength)], []
        for timer in sorted(character.condition["timers"]):
            if knows("timer." + timer):
                rows.append((say("timer." + timer), duration(character.seconds_left(timer))))
        if self.status["trouble"]:
            rows.append((say("news.master"), ""))
        if any(not fight["result"] for fight in self.dossier["fights"]):
            rows.append((say("home.unsettled"), ""))
        return rows + numbers

    def _sheet_rows(self) -> list[tuple[str, str]]:
        from touche.badge.activities.sheet import field_rows

        character, status, sheet = self.character, self.status, self.character.sheet
        rows = [(name, wording.uses(character, name)) for name in sorted(sheet["abilities"])]
        for key in sorted(set(sheet) | set(character.condition["values"])):
            if key not in ("strength", "hits", "protection") and knows("sheet." + key):
                value = character.value(key)
                value = max(0, value - character.used(key)) if key == "arrows" else value
                rows += field_rows(key, value)
        has_gear = sheet.get("weapons") or sheet.get("armour")
        if has_gear and "skirmish" in self.office.store.rulebook["systems"]:
            from touche.rules.systems.skirmish.sheet import gear_rows  # its rules would not fit

            rows += gear_rows(character)
        rows.append((say("setting.marker"), say("marker." + status["marker"])))
        if status["battery_mv"]:
            volts = divmod(status["battery_mv"] // 10, 100)
            rows.append((say("test.battery"), say("master.volts", "%d.%02d" % volts)))
        return rows + [(say("label", status["number"]), "")]

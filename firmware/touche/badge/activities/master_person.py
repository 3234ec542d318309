"""A character's whole sheet and condition, as a master reads them."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.rules import systems
from touche.rules.character import DEFAULT_STRENGTH, Character
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activity import Picture
    from touche.badge.badge import Badge
    from touche.rules.requests import Values

_ROWS_A_PAGE = 2  # the fewest that any panel shows


class MasterPerson(Activity):
    def __init__(self, badge: Badge, person: Values) -> None:
        super().__init__(badge)
        self._person = person
        self._rows = _status(person) + _sheet(person)
        self._first = 0

    def picture(self) -> Picture:
        data = {"name": self._person["name"], "rows": self._rows, "first": self._first}
        return "sheet", (say("button.more"), say("button.order"), True), data

    def on_next(self) -> None:
        self._first = self._first + _ROWS_A_PAGE if self._rows[self._first + _ROWS_A_PAGE :] else 0

    def on_ok(self) -> None:
        self._person["answer"] = None
        self.badge.go("master_orders", self._person)


def _character(person: Values) -> Character:
    card = person["card"]
    return Character(person["sheet"], card["condition"], card["paused"] or card["clock"])


def _status(person: Values) -> list[tuple[str, str]]:
    card, character, answer = person["card"], _character(person), person["answer"]
    rows = [(say("answer." + ("done" if answer == "known" else answer)), "")] if answer else []
    state = "dead" if character.value("dead") else str(-character.value("state"))
    rows.append((say("state." + state), ""))
    rows.append((say("sheet.strength"), str(character.value("strength", DEFAULT_STRENGTH))))
    for timer in sorted(card["condition"]["timers"]):
        if knows("timer." + timer):
            rows.append((say("timer." + timer), wording.duration(character.seconds_left(timer))))
    if card["trouble"]:
        rows.append((say("news.master"), ""))
    if any(not fight["result"] for fight in person["fights"]):
        rows.append((say("home.unsettled"), ""))
    return rows


def _sheet(person: Values) -> list[tuple[str, str]]:
    card, character, sheet = person["card"], _character(person), person["sheet"]
    rows = [(name, "×%d" % character.uses_left(name)) for name in sorted(sheet["abilities"])]
    for key in sorted(set(sheet) | set(card["condition"]["values"])):
        if key != "strength" and knows("sheet." + key):
            rows += _field(character, key)
    if sheet.get("weapons") or sheet.get("armour"):
        rows += systems.load("skirmish").gear_rows(character)
    rows.append((say("setting.marker"), say("marker." + card["marker"])))
    if card["battery_mv"]:
        volts = divmod(card["battery_mv"] // 10, 100)
        rows.append((say("test.battery"), say("master.volts", "%d.%02d" % volts)))
    return rows + [(say("label", card["number"]), "")]


def _field(character: Character, key: str) -> list[tuple[str, str]]:
    from touche.badge.views._words import word

    label, value = say("sheet." + key), character.value(key)
    if isinstance(value, dict):
        return [(label, str(value.get("name", "")))]
    if isinstance(value, list):
        items = sorted({item for item in value if isinstance(item, (str, int))})
        rows = [(" " + word(key, item, ""), "×%d" % value.count(item)) for item in items]
        return [(label, "")] + rows
    value = max(0, value - character.used(key)) if key == "arrows" else value
    return [(label, word(key, value, ""))]


ACTIVITY = MasterPerson

"""The skirmish's screens: what has just happened, line by line, and then the next choice."""

from __future__ import annotations

from touche.badge.views.plain import View
from touche.rules.systems.skirmish.gear import FISTS
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Ask, Values
    from touche.rules.systems.skirmish.shapes import Line, Report
    from touche.ui.display import Picture

_ROWS_A_PAGE = 4
_LAST_CALL_SECONDS = 10  # lines that are still unread then give way to the choice


class Skirmishing(View):
    _report: Any = None  # the latest, whose lines have gone to `_lines`
    _lines: Sequence[Line] = ()  # that the player has yet to read

    def question(self) -> Any:
        report: Any = self.fight.exchange.shown.get("report")
        if report and report is not self._report:
            self._report = report
            self._lines = list(self._lines) + _worded(report, self.fight.side)
            if report["round"]:  # the terms are kept, to be read again after a break
                report["lines"] = ()
        return self._lines[0] if self._lines else None

    def asking(self, ask: Ask, seconds: int) -> Picture:
        if self.question() and seconds > min(_LAST_CALL_SECONDS, ask.seconds // 2):
            return _page(self._report, self._lines, self.fight.side, seconds)
        self._lines = ()
        data = {
            "title": say("skirmish.ask." + ask.name),
            "rows": [(None, self._option(ask.name, option), None) for option in self.options],
            "selected": self.selected,
            "seconds": seconds,
        }
        if ask.facts:
            name, loaded, left = ask.facts["weapon"]
            key = "skirmish.hint.shots" if left else "skirmish.hint"
            data["hint"] = say(key, _weapon_name(name), ask.facts["metres"], loaded, left)
        return "menu", (say("button.next"), say("button.choose"), False), data

    def waiting(self) -> Picture:
        if self.question():
            return _page(self._report, self._lines, self.fight.side, None)
        rows = [(self.opponent, ""), (" " + say("duel.waiting"), "")]
        return "sheet", (None, None, False), {"name": say("wait.title"), "rows": rows, "first": 0}

    def on_ok(self, ask: Ask) -> Any:
        if self._lines:
            self._lines = self._lines[len(self.waiting()[2]["rows"]) :]
            return None
        return self.options[self.selected]

    def _option(self, name: str, option: str) -> str:
        if name == "weapon":
            return _weapon_name(option)
        if name == "sector":
            return _sector_name(self.fight.settings["sector_names"], int(option))
        if name in ("range", "metres"):
            return say("skirmish.metres", option)
        return say("skirmish.do." + option)


def last_page(shown: Values, side: str, opponent: str) -> Picture | None:
    """The end of the last action."""
    report: Any = shown.get("report")
    lines = report and report["round"] and _worded(report, side)[-_ROWS_A_PAGE:]
    return _page(report, lines, side, None) if lines else None


def _worded(report: Report, side: str) -> list[Line]:
    """The lines that are worth a row. Each has its round in place of `whom`, which no row names."""
    number = report["round"]
    lines: list[Line] = []
    for line in reversed(report["lines"]):
        number -= line[0] == "round"
        if _key(line, side):
            lines.insert(0, line[:2] + (number,) + line[3:])
    return lines


def _page(report: Report, lines: Sequence[Line], side: str, seconds: int | None) -> Picture:
    """The first of these lines. A page tells of one round only."""
    number, names = lines[0][2], report["sector_names"]
    title = say("skirmish.round" if number else "skirmish.terms", number)
    rows = [_row(line, names, side) for line in lines[:_ROWS_A_PAGE] if line[2] == number]
    data = {"name": title, "rows": rows, "first": 0, "seconds": seconds}
    return "sheet", (None, say("button.go_on"), False), data


def _row(line: Line, sector_names: list[str], side: str) -> tuple[str, str]:
    what, who, _, *details = line
    words = [_weapon_name(detail) for detail in details]
    if what in ("damage", "inside", "destroyed"):
        words[0] = _sector_name(sector_names, details[0])
    who = say("skirmish.you" if who == side else "skirmish.foe")
    label, _, value = say(_key(line, side), who, *words).rpartition("|")
    if what == "armour":
        _, before, left, through = details[:4]
        if left == before and through:
            value = say("skirmish.pierced")
    return label, value


def _key(line: Line, side: str) -> str:
    """Of the line's most particular text: a key may go on with the first one or two details."""
    what, who, _, *details = line
    keys = ["skirmish.line." + what] + ["skirmish.foe." + what] * (who != side)
    for detail in details[:2]:
        keys.insert(0, "%s.%s" % (keys[0], detail))
    for key in keys:
        if knows(key):
            return key
    return ""


def _sector_name(names: list[str], number: int) -> str:
    return names[number - 1] if names else say("skirmish.sector.%d" % number)


def _weapon_name(name: str) -> str:
    return say("skirmish.fists") if name == FISTS else name


VIEW = Skirmishing

"""A skirmish's lines in words, with the arithmetic behind each roll."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from touche.rules.systems.skirmish.gear import COVER_SLOT, FISTS, SHIELD_SLOT
from touche_tools.language import Plurals, Texts
from touche_tools.paths import SYSTEMS

_FILES = (
    SYSTEMS / "skirmish" / "texts.toml",
    Path(__file__).with_name("lines.toml"),
)
_DEFENCE_PARTS = ("stance", "cover", "gear", "speed", "master")


@cache
def texts() -> Texts:
    return Texts().load(_FILES)


class Explainer(Plurals):
    """`names` and `sector_names` are by party. A text's gaps are {who}, {whom} and the line's
    details by number; after a colon, a gap may name the family of texts that its value is in.
    """

    def __init__(
        self,
        language: str,
        names: Mapping[str, str],
        sector_names: Mapping[str, Sequence[str]],
        states: Sequence[str] = (),
    ) -> None:
        self._language = language
        self._names = names
        self._sector_names = sector_names
        self._states = states  # the names of a game's own
        self._struck = ""  # whose sectors the present line speaks of

    def explain(self, line: Sequence[Any]) -> str:
        what, who, whom, *details = line
        self._struck = whom or who
        if what == "defence":
            return self._defence(who, whom, *details)
        parties = {"who": self._names.get(who), "whom": self._names.get(whom)}
        return self.format(self._text(_variant(what, details)), *details, **parties)

    def sector(self, party: str, number: int) -> str:
        own = self._sector_names.get(party)
        return own[number - 1] if own else self._text(f"skirmish.sector.{number}")

    def weapon(self, name: str) -> str:
        return self._text("skirmish.fists") if name == FISTS else name

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "sector":
                return f"{value} ({self.sector(self._struck, value)})"
            case "barrier":
                return self._text({COVER_SLOT: "cover.it", SHIELD_SLOT: "shield"}.get(value, "own"))
            case "weapon":
                return self.weapon(value)
            case "state" if self._states:
                return self._states[min(value, len(self._states) - 1)]
            case "sum":
                return " + ".join(map(str, value))
            case "list":
                return ", ".join(map(str, value))
            case "plus" | "minus":
                signed = value if format_spec == "plus" else -value
                return f" {'+' if signed > 0 else '−'} {abs(signed)}" if signed else ""
            case _ if not format_spec or "|" in format_spec:
                return super().format_field(value, format_spec)
        return self._text(f"{format_spec}.{value}")

    def _defence(self, who: str, holder: str | None, total: int, own: int, *parts: int) -> str:
        terms = "".join(
            f"{self.format_field(part, 'plus')} {self._text(f'defence.{name}')}"
            for name, part in zip(_DEFENCE_PARTS, parts, strict=True)
            if part
        )
        sum_ = f"{own}{self._text('defence.held') if holder else ''}{terms}"
        return self._text("defence").format(
            self._names[who], f"{sum_} = {total}" if terms else sum_
        )

    def _text(self, key: str) -> str:
        return texts()[key][self._language]


def _variant(what: str, details: Sequence[Any]) -> str:
    """The text for a line whose wording depends on its numbers."""
    line: list[Any] = [what, *details]
    match line:
        case "check" | "entered", "parry" | "group" as purpose, grade, *_:
            return f"{what}.{purpose}.{'failed' if grade < 2 else 'passed'}"
        case "armour", _, _, after, _, layers, penetration, *_:
            return "armour." + (
                "pierced" if penetration >= layers else "held" if after else "broken"
            )
        case "damage", _, _, _, _, factor, _ if factor > 1:
            return "damage.critical"
        case "needed", _, defence, attack, _ if defence - attack < 1:
            return "needed.least"
        case "range", _, _, _, jolting if jolting:
            return "range.jolted"
        case "cover" | "unready", 0, *_:
            return f"{what}.none"
    return what

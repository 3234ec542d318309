"""A medic's visit: `a` examines `b`, and may spend time and a healing ability on them."""

from __future__ import annotations

from touche.rules.character import HEALTHY, LADDER, MOST_INJURIES
from touche.rules.fields import ABILITIES, CUSTOM, DERIVED, RUNNING, flag, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.own.book import CONDITION
from touche.rules.requests import FIGHTERS, A, B, Choose, Show, Stay
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Character
    from touche.rules.fields import Fields
    from touche.rules.outcome import Script
    from touche.rules.requests import Values
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        abilities: dict[str, dict[str, int]]
        medic: bool
        injuries: list[list[Any]]
        timers: list[list[Any]]
        cooling: bool

    class Rules(Settings):
        choice_seconds: int
        treatment_seconds: int
        cooldown_minutes: int


_COOLDOWN = "treated"
_VISIBLE_TIMERS = ("dying", "stun", "wake", "heal", "worsen", "respawn", _COOLDOWN)


def _is_finding(value: Any) -> bool:
    """An injury's cause and its wound, or a timer and its seconds."""
    return isinstance(value, list) and [type(part) for part in value] == [str, int]


def _injuries(character: Character) -> Any:
    return character.condition["injuries"]


def _timers(character: Character) -> Any:
    timers = [[timer, character.seconds_left(timer)] for timer in _VISIBLE_TIMERS]
    return [timer for timer in timers if timer[1]]


def _is_medic(character: Character) -> bool:
    """Even with a spent ability: examining costs no use."""
    return any("heal" in ability for ability in character.sheet["abilities"].values())


def _ailments(character: Any) -> int:
    """A bit for each of a game's own conditions, in their order."""
    held = character.conditions()
    return sum((name in held) << at for at, name in enumerate(character.own.names(CONDITION)))


_FINDINGS = list_of(
    (CUSTOM, None, (_is_finding, "a name and a whole number")), [], 0, MOST_INJURIES
)


class Treat(System):
    has_odds = False
    opens_itself = True
    interruptible = FIGHTERS
    fighter = {
        "abilities": (ABILITIES, {}, ("heal",)),
        "medic": (DERIVED, False, (flag(False), _is_medic)),
        "injuries": (DERIVED, [], (_FINDINGS, _injuries)),
        "timers": (DERIVED, [], (_FINDINGS, _timers)),
        "cooling": (RUNNING, False, _COOLDOWN),
    }
    settings = {
        "choice_seconds": whole(30, 5, 300),
        "treatment_seconds": whole(60, 0, 1800),
        "cooldown_minutes": whole(10, 0, 1440),
    }

    def fields(self, settings: Values) -> Fields:
        fields = super().fields(settings)
        if LADDER in settings:
            fields["ailments"] = (DERIVED, 0, (whole(0, 0, 0xFFFF), _ailments))
        return fields

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        if side == B:
            return None  # even the dead can be examined
        if not (fighter["medic"] or fighter["abilities"]):
            return "no_medic"
        return super().unfit(side, fighter, settings)

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        yield Show("patient", b, A)
        is_hurt = b["state"] < HEALTHY or b.get("hits", 0) < b.get("most_hits", 0)
        treatable = is_hurt and not (b["dead"] or b["cooling"])
        remedies = sorted(a["abilities"]) if treatable else []
        ask = Choose(A, "remedy", remedies + ["leave"], settings["choice_seconds"])
        ask.default = "leave"
        ask.forced = True
        remedy = yield ask
        if remedy == "leave":
            return Outcome("examined")
        treating = Stay(A, "treating", settings["treatment_seconds"])
        treating.beside = True
        if not ((yield treating) and (yield Stay(B, "treated", 0))):
            return Outcome("broken_off")
        outcome = Outcome("treated")
        outcome.change(A, "use", remedy)
        outcome.change(B, "heal", a["abilities"][remedy]["heal"])
        if settings["cooldown_minutes"]:
            outcome.change(B, "timer", _COOLDOWN, settings["cooldown_minutes"] * 60)
        return outcome


SYSTEM = Treat()

"""What every rule system declares, and what it gets for free."""

from __future__ import annotations

from touche.rules import opening
from touche.rules.character import DYING, HEALTHY, LADDER, helpless
from touche.rules.fields import (
    ABILITIES,
    CUSTOM,
    DERIVED,
    FLAG,
    LIST,
    RUNNING,
    STATUS,
    WHOLE,
    Invalid,
    filled,
    flag,
    whole,
)
from touche.rules.requests import A, B, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from touche.rules.character import Character
    from touche.rules.fields import Fields
    from touche.rules.outcome import Script
    from touche.rules.requests import Ask, Values

    class Fighter(TypedDict):
        """What every system's fighter has: `COMMON_FIELDS`. A system's own shape extends it."""

        state: int
        dead: bool
        stunned: bool
        caught: bool
        disputed: bool
        marker: NotRequired[str]  # on badges; a written case has none
        # Under a game's own rules; see `own.ladder`.
        hits: NotRequired[int]
        most_hits: NotRequired[int]
        protection: NotRequired[int]

    class Settings(TypedDict):
        """What every system's settings have: `HEALTH_SETTINGS` and `OPENING_SETTINGS`."""

        wounds_add_up: bool
        light_minutes: int
        wake_minutes: int
        dying_minutes: int
        window_seconds: int
        caught_seconds: int
        dispute_seconds: int
        challenge_seconds: int
        champion_minutes: int
        second_minutes: int


_DAY_MINUTES = 1440

HEALTH_SETTINGS: Fields = {
    "wounds_add_up": flag(True),
    "light_minutes": whole(10, 1, _DAY_MINUTES),
    "wake_minutes": whole(0, 0, _DAY_MINUTES),
    "dying_minutes": whole(0, 0, _DAY_MINUTES),
}

OPENING_SETTINGS: Fields = {
    "window_seconds": whole(5, 2, 60),
    "caught_seconds": whole(60, 0, 3600),
    "dispute_seconds": whole(60, 0, 3600),
    "challenge_seconds": whole(30, 5, 99),
    "champion_minutes": whole(30, 0, _DAY_MINUTES),
    "second_minutes": whole(60, 1, _DAY_MINUTES),
}

COMMON_FIELDS: Fields = {
    "state": whole(HEALTHY, DYING, HEALTHY),
    "dead": (STATUS, False, None),
    "stunned": (RUNNING, False, "stun"),
    "caught": (RUNNING, False, opening.FLED),
    "disputed": (RUNNING, False, opening.DISPUTED),
}


class System:
    """Fighters and settings are `Any` here, so that each system can declare its own shapes."""

    revision = 1  # raise it when the same answers would give another outcome
    fighter: Fields
    settings: Fields
    ceilings: tuple[tuple[str, str], ...] = ()  # (a fighter's field, the setting that caps it)
    stakes: tuple[str, ...] = ()  # sheet fields that no second fight may risk meanwhile
    spends = ""  # a counted thing, of which `a` holds one back until the fight is settled
    opens_itself = False  # its script needs no challenge or window before it
    interruptible: tuple[str, ...] = ()  # the sides that an attack may tear away from it
    marker = ""  # the only one that `b` may wear, if there is such
    has_odds = True  # false if it only records what people did

    def script(self, a: Any, b: Any, settings: Any) -> Script:
        raise NotImplementedError

    def first_ask(self, a: Any, settings: Any) -> Ask | None:
        """What `a` answers before the other badge is even reached, if anything."""
        return None

    def forced(self, settings: Any) -> bool:
        """Whether it falls on `b` unasked."""
        return False

    def unfit(self, side: str, fighter: Any, settings: Any) -> str | None:
        """Why this fighter may not take this side, if they may not."""
        return "dead" if fighter["dead"] else "helpless" if helpless(fighter) else None

    def contest(self, a: Any, b: Any, settings: Any) -> Script:
        """The script, with whatever badges ask besides and a written case does not."""
        return self.script(a, b, settings)

    def bout(self, a: Any, b: Any, settings: Any) -> Script:
        """The contest with its opening, as badges play it."""
        if not self.opens_itself:
            ask = opening.window if self.forced(settings) else opening.challenge
            outcome = opening.avoided((yield ask(b, settings)), b, settings)
            if outcome:
                return outcome
            yield Show("begun", {})
        outcome = yield from self.contest(a, b, settings)
        for side, fighter in ((A, a), (B, b)):
            if fighter.get("champion"):
                outcome.sides[side]["champion"] = True
                outcome.change(side, "timer", opening.CHAMPION, 0)  # a champion serves once
                yield Show("champion", {"side": side, "champion": side})
        return outcome

    def at_stake(self, side: str, fighter: Any, settings: Any) -> list[str]:
        """What this fight holds back from others until it is settled."""
        return list(self.stakes)

    def companions(self, settings: Any) -> tuple[str, ...]:
        """The systems that a game gets along with this one."""
        return ("champion",) if "champion" in self.fighter else ()

    def listed(self, character: Character) -> Values:
        """The fields that the character's own sheet shows, with their present values."""
        values = {}
        for name, (kind, default, _) in self.fighter.items():
            if kind in (WHOLE, FLAG, LIST):
                value = character.value(name, default)
                values[name] = (
                    max(0, value - character.used(name)) if name == self.spends else value
                )
        return values

    def gear_rows(self, character: Character) -> list[tuple[str, str]]:
        """Further rows of that sheet: the masters' name for a thing, and what is left of it."""
        return []

    def settings_for(self, given: object) -> Values:
        """Checked, and with their defaults. Raises `Invalid`."""
        fields = HEALTH_SETTINGS | OPENING_SETTINGS | self.settings
        if isinstance(given, dict) and LADDER in given:
            from touche.rules.own.ladder import is_ladder

            fields[LADDER] = (CUSTOM, None, (is_ladder, "as a game's rulebook has it"))
        return filled(fields, given, "settings")

    def fields(self, settings: Values) -> Fields:
        """Of its fighters."""
        fields = COMMON_FIELDS | self.fighter
        if LADDER in settings:
            from touche.rules.own.ladder import Ladder

            fields.update(Ladder(settings).fields())
        return fields

    def fighter_for(self, given: object, settings: Values, where: str) -> Values:
        """A sheet, checked, and with its defaults. Raises `Invalid`."""
        fighter = filled(self.fields(settings), given, where)
        if LADDER in settings:  # no ceilings then: an item may add to what a sheet allows
            is_down = settings[LADDER]["helpless"][-fighter["state"]]
            return fighter | {"down": is_down or fighter["restraints"] > 0}
        for name, setting in self.ceilings:
            if fighter[name] > settings[setting]:
                raise Invalid(
                    "%s.%s: must be at most %s, which is %d, not %d"
                    % (where, name, setting, settings[setting], fighter[name])
                )
        return fighter

    def sheet_for(self, character: Character, peer: int, settings: Values | None = None) -> Values:
        """What this system needs to know against badge `peer`, less what has its default."""
        sheet = {}
        for name, (kind, default, details) in self.fields(settings or {}).items():
            value = character.value(name, default)
            if name == "strength":
                value = value or 1  # a non-combatant's
            elif kind == RUNNING:
                value = character.seconds_left(details.replace("%d", str(peer))) > 0
            elif kind == ABILITIES:
                value = character.ready_abilities(details)
            elif kind == DERIVED:
                value = details[1](character)
            if value != default:
                sheet[name] = value
        return sheet

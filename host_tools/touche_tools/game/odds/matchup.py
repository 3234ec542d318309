"""Who fights whom, under which settings, and how each plays."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from touche.rules import systems
from touche.rules.case import read_terms
from touche.rules.character import DYING, HEALTHY, HEAVY, LADDER, Character, fresh_condition
from touche.rules.fields import Invalid
from touche.rules.requests import FIGHTERS, A, B
from touche.rules.system import System
from touche.store.records import USUAL
from touche_tools.errors import UserError
from touche_tools.game.cases import MOST_LETTERS, parse_case
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.odds.ways import Way
from touche_tools.game.own.cases import OwnCase, as_written
from touche_tools.game.skirmish.written import packed_case
from touche_tools.language import _

NO_CONTEST = tuple(name for name in systems.NAMES if not systems.load(name).has_odds)


@dataclass(frozen=True)
class Matchup:
    name: str  # of the system
    system: System
    fighters: Mapping[str, Values]
    settings: Values
    ways: Mapping[str, Way] = field(default_factory=lambda: dict.fromkeys(FIGHTERS, Way()))
    own: OwnCase | None = None  # under a game's own rules

    def script(self) -> Any:
        if self.own:
            return self.own.script()
        return self.system.script(self.fighters[A], self.fighters[B], self.settings)

    def is_contest(self) -> bool:
        return bool(self.own and self.own.is_contest)

    def has_own_ladder(self) -> bool:
        return bool(self.own and (self.own.game.own.states or self.own.game.own.hits))

    def helpless_states(self) -> list[bool]:
        """For each state of the ladder, best first."""
        usual = [state <= HEAVY for state in range(HEALTHY, DYING - 1, -1)]
        return list(self.settings[LADDER]["helpless"]) if self.own else usual

    def written(self, side: str) -> Values:
        """The fighter, as `changed` takes it."""
        return self.fighters[side] | (self.own.written(side) if self.own else {})

    def played(self, a: Way, b: Way) -> "Matchup":
        return replace(self, ways={A: a, B: b})

    def changed(self, **parts: Values) -> "Matchup":
        """With some values of `a`, `b` or `settings` replaced, and checked again."""
        if self.own:
            return replace(from_case(self.own.changed(parts), self.own.game), ways=self.ways)
        case: Values = {"system": self.name}
        for part, values in {**self.fighters, "settings": self.settings}.items():
            case[part] = values | parts.get(part, {})
        return replace(from_case(case), ways=self.ways)


def from_json(data: bytes, game: Game | None = None) -> Matchup:
    """One case, on one line or on many, in any encoding that JSON may have."""
    if len(data) > MOST_LETTERS:
        raise UserError(
            _("The case is too long: the limit is {most:,} bytes.").format(most=MOST_LETTERS)
        )
    if not data.strip():
        raise UserError(
            _("There is no case. The least is {case}.").format(case='{"system": "touch"}')
        )
    try:
        case = parse_case(data)
    except UnicodeDecodeError:
        raise UserError(_("The case is not UTF-8. Save it again with that encoding.")) from None
    except json.JSONDecodeError as error:
        cause = (
            _("give one case at a time")
            if error.msg == "Extra data"
            else _("not JSON: {reason}").format(reason=error.msg)
        )
        raise UserError(
            _("line {line}, column {column}: {cause}").format(
                line=error.lineno, column=error.colno, cause=cause
            )
        ) from None
    except RecursionError:
        raise UserError(_("The case is nested too deeply.")) from None
    except ValueError as error:
        raise UserError(str(error)) from None
    return from_case(case, game)


def from_case(case: Any, game: Game | None = None) -> Matchup:
    name = case.get("system") if isinstance(case, dict) else None
    if name in NO_CONTEST and not (game and name in game.own.contests):
        raise UserError(
            _("system: {system} has no odds: it records what people did.").format(
                system=case["system"]
            )
        )
    try:
        if own := OwnCase(case, game) if game else None:
            name, system, fighters, settings = own.name, own.system, own.fighters, own.settings
        else:
            system, fighters, settings = read_terms(packed_case(case))
    except Invalid as error:
        raise UserError(str(error)) from None
    for key in ("dice", "choices"):
        if case.get(key):
            raise UserError(
                _(
                    "{key}: leave them out, as the odds try all of them."
                    " `touche resolve` plays one written fight."
                ).format(key=key)
            )
    return Matchup(str(name), system, fighters, settings, own=own)


def contests(game: Game) -> list[tuple[str, str]]:
    """The game's own, and each system that is on and has odds, with each of its presets."""
    enabled = game.rulebook["systems"]
    names = [name for name in systems.NAMES if name in enabled and name not in NO_CONTEST]
    own = [(name, USUAL) for name, contest in game.own.contests.items() if contest["menu"]]
    return own + [(name, preset) for name in names for preset in enabled[name]]


def from_roster(
    game: Game, a: Role, b: Role, name: str | None, preset: str | None = None
) -> Matchup:
    """Both are healthy and have every use of their abilities, as when the game begins."""
    enabled = game.rulebook["systems"] | {name: {USUAL: {}} for name in game.own.contests}
    names = list(dict(contests(game)))
    if not names:
        raise UserError(_("No system that has odds is on in this game."))
    name, preset = name or names[0], preset or USUAL
    if name not in names:
        raise UserError(
            _("This game has odds for {names}; not for {name!r}.").format(
                names=", ".join(names), name=name
            )
        )
    if preset not in enabled[name]:
        known = ", ".join(repr(each) for each in enabled[name] if each != USUAL) or "none"
        raise UserError(
            _("{name} has no preset {preset!r} in this game; it has {known}.").format(
                name=name, preset=preset, known=known
            )
        )
    if game.own:
        sheets = {A: as_written(a.sheet), B: as_written(b.sheet)}
        return from_case({"system": name, "settings": enabled[name][preset]} | sheets, game)
    case = {"system": name, "settings": game.rulebook["common"] | enabled[name][preset]}
    for side, role, opponent in ((A, a, b), (B, b, a)):
        character = Character(role.sheet, fresh_condition(), 0)
        case[side] = systems.load(name).sheet_for(character, opponent.number)
        case[side].pop("alone", None)  # a duellist is taken to have found a second
    return from_case(case)

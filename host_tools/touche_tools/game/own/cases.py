"""A written fight under a game's rules, where `a` and `b` are written as its characters are."""

from collections.abc import Mapping
from typing import Any

from touche.rules import systems
from touche.rules.case import CASE_KEYS, play_written
from touche.rules.character import LADDER, fresh_condition
from touche.rules.fields import Invalid, filled, flag, whole
from touche.rules.own.allies import Allies
from touche.rules.own.book import COUNTER, FIGHT
from touche.rules.own.character import OwnCharacter
from touche.rules.own.layout import MOST_ON_A_SIDE, Layout
from touche.rules.requests import FIGHTERS, A, B, Foul
from touche.rules.rulebook import OWN, health_of
from touche.rules.system import System
from touche.store.records import USUAL
from touche_tools.game.cast import sheet_fields
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import with_own
from touche_tools.game.own import sheets
from touche_tools.game.own.packing import Packer
from touche_tools.game.own.vocabulary import Values, listed, one_among, table_of
from touche_tools.game.skirmish.armoury import KIT, names_of
from touche_tools.game.skirmish.written import packed_sheet
from touche_tools.language import _

CONTEST = "contest"  # the system that plays them all
_HITS_LEFT = "hits_left"


class OwnCase:
    """Raises `Invalid`."""

    def __init__(self, case: Any, game: Game) -> None:
        self._case = table_of(case, (*CASE_KEYS, "allies"), "case")
        self.game = game
        # A case may use `protection` and the like in a game that does not.
        book = game.rulebook
        self._book = book if OWN in book else with_own(book, game.own)
        self._health = health_of(self._book)
        known = [*game.own.contests, *systems.NAMES]
        self.name = one_among(case.get("system"), known, _("contest or system"), "system")
        self.is_contest = self.name in game.own.contests
        self.system: System = systems.load(CONTEST if self.is_contest else self.name)
        self.settings = self.system.settings_for(self._rules())
        self._characters: dict[str, OwnCharacter] = {}
        self.fighters = {side: self._fighter(side) for side in FIGHTERS}
        for side, fighter in self.fighters.items():
            if reason := self.system.unfit(side, fighter, self.settings):
                raise Invalid(
                    _("{side}: may not take part in {name}: {reason}").format(
                        side=side, name=self.name, reason=reason
                    )
                )
        self._allies = self._read_allies()

    def script(self) -> Any:
        """The system's, with the case's allies as the victim's badge would name them."""
        script, answer = self.system.script(self.fighters[A], self.fighters[B], self.settings), None
        try:
            while True:
                request = script.send(answer)
                answer = self._party() if isinstance(request, Allies) else (yield request)
        except StopIteration as end:
            return end.value

    def written(self, side: str) -> Values:
        """The numbers on that side's sheet, with their defaults."""
        sheet = self._characters[side].sheet
        return {key: sheet.get(key, field[1]) for key, field in sheet_fields(self._book).items()}

    def changed(self, parts: Mapping[str, Values]) -> Values:
        """The case, with some values of `a`, `b` or `settings` replaced."""
        case = dict(self._case)
        return case | {part: case.get(part, {}) | values for part, values in parts.items()}

    def resolve(self) -> Values:
        outcome = play_written(self.script(), self._case)
        result: Values = dict(outcome.result(self.fighters, self.settings))
        for side, character in self._characters.items():
            result[side] |= self._after(character, result[side]["changes"])
        shares, result["allies"] = result.pop("allies", {}), {side: [] for side in FIGHTERS}
        for number, (side, ally) in enumerate(self._allies):
            changes = shares.get(str(number), [])
            result["allies"][side].append(self._after(ally, changes) | {"changes": changes})
        if not self._allies:
            del result["allies"]
        return result

    def _rules(self) -> Values:
        given = self._case.get("settings", {})
        if not isinstance(given, dict) or given.keys() & {LADDER, "pack"}:
            raise Invalid(
                _("settings: must be a system's settings, not {given!r:.80}").format(given=given)
            )
        if self.is_contest:
            rules = {"pack": Packer(self.game.own, self._health).contest(self.name)}
        else:
            rules = self._book["systems"].get(self.name, {}).get(USUAL, {})
        return dict(self._book["common"] | rules | given)

    def _fighter(self, side: str) -> Values:
        """What the system's own case may say of a fighter goes over what the character gives."""
        given = self._case.get(side, {})
        given = packed_sheet(given) if self.name == "skirmish" and not _by_name(given) else given
        written = {*sheet_fields(self._book), *sheets.LISTS, "state", "dead"}
        own = self.system.fields({}).keys() - written
        direct = {key: given[key] for key in own if isinstance(given, dict) and key in given}
        for key in ("abilities", *KIT):
            if direct.get(key) == [] or _by_name({key: direct.get(key)}):
                del direct[key]
        rest = {key: given[key] for key in given if key not in direct} if direct else given
        character = self._characters[side] = self._character(rest, side)
        sheet = self.system.sheet_for(character, 0, self.settings)
        sheet.pop("alone", None)  # a duellist is taken to have found a second
        return self.system.fighter_for(sheet | direct, self.settings, side)

    def _character(self, given: Any, where: str) -> OwnCharacter:
        fields, lowest = sheet_fields(self._book), 1 - len(self._health[LADDER]["helpless"])
        now = {"state": whole(0, lowest, 0), "dead": flag(False)}
        if "hits" in fields:
            now[_HITS_LEFT] = whole(1, 1, 999)
        table = table_of(given, [*fields, *now, *sheets.LISTS, *KIT, "abilities", "name"], where)
        sheet = {key: value for key, value in table.items() if key in fields}
        filled(fields, sheet, where)
        sheet |= sheets.held(table, self._book, where) | self.game.armoury.kit(table, where)
        abilities = self.game.abilities
        held = listed(table.get("abilities", []), len(abilities), f"{where}.abilities")
        names = [one_among(name, abilities, _("ability"), place) for place, name in held]
        sheet["abilities"] = {name: abilities[name] for name in names}

        condition = fresh_condition()
        values = filled(now, {key: table[key] for key in now if key in table}, where)
        condition["values"] = {"state": values["state"], "dead": values["dead"]}
        if _HITS_LEFT in table:
            most = OwnCharacter(self._book[OWN], sheet, condition, 0).value("most_hits")
            condition["values"]["hurt"] = max(0, most - values[_HITS_LEFT])
        return OwnCharacter(self._book[OWN], sheet, condition, 0)

    def _read_allies(self) -> list[tuple[str, OwnCharacter]]:
        given = table_of(self._case.get("allies", {}), FIGHTERS, "allies")
        allies = [
            (side, self._character(ally, place))
            for side in FIGHTERS
            for place, ally in listed(given.get(side, []), MOST_ON_A_SIDE, f"allies.{side}")
        ]
        is_open = self.game.own.contests.get(self.name, {}).get("group")
        if allies and not (is_open or self.settings.get("allies")):
            raise Invalid(_("allies: nobody can join {name}").format(name=self.name))
        return allies

    def _party(self) -> list[Any]:
        usual = self._book["systems"][systems.JOIN][USUAL]["pack"]
        layout = self.settings.get("layout") or Layout(usual)
        return [[at, side, layout.pack(ally)] for at, (side, ally) in enumerate(self._allies)]

    def _after(self, character: OwnCharacter, changes: list[Any]) -> Values:
        """A counter that each fight refills is shown as this one left it."""
        draft = character.draft()
        draft.apply([each for each in changes if each[0] != "swap"], self.settings, self.name, 0)
        after = character.as_of(draft.condition, 0)
        counters = {name: left for name, (left, _most) in after.counters().items()}
        for kind, *details in changes:
            if kind == "count" and after.own.get(COUNTER, details[0])["refill"] == FIGHT:
                counters[details[0]] += details[1]
        return {
            "state": after.value("state"),
            "hits": after.value("hits") if self.game.own.hits else None,
            "counters": counters,
            "items": [name for name, count in after.items().items() for _each in range(count)],
            "conditions": after.conditions(),
        }


def as_written(sheet: Values) -> Values:
    """A character of the game, as a case has one."""
    defending = {"strength": 1} if sheet.get("strength") == 0 else {}  # a non-combatant
    return sheet | defending | {"abilities": list(sheet["abilities"])} | names_of(sheet)


def resolve_under(game: Game, case: Any) -> Values:
    """The case's result, or {"error": cause} if it cannot be played."""
    try:
        return OwnCase(case, game).resolve()
    except (Invalid, Foul) as error:
        return {"error": str(error)}


def _by_name(fields: Any) -> bool:
    """Whether abilities or gear are named as in the game file, and not written out."""
    lists = [fields.get(key) for key in ("abilities", *KIT)] if isinstance(fields, Mapping) else []
    return any(isinstance(each, list) and each and isinstance(each[0], str) for each in lists)

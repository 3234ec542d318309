"""A skirmish of two, with no master: its fields and settings, its terms, and its outcome."""

from __future__ import annotations

from touche.rules.character import DEFAULT_STRENGTH, HEAVY, WORST_WOUND, state_after
from touche.rules.fields import CUSTOM, DERIVED, flag, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Together
from touche.rules.system import System
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.battle import Battle
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS, Piece, Weapon
from touche.rules.systems.skirmish.referee import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Character
    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values
    from touche.rules.systems.skirmish.shapes import Settings, Sheet

SECTOR_LETTERS = 14
_RANGES = ("1", "3", "5", "10", "20", "50", "100", "300")  # metres
_COVERS = ("none", "low", "high")


def _is_sector_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= SECTOR_LETTERS


def _fired(character: Character) -> list[int]:
    weapons = character.sheet.get("weapons", ())
    return _without_last_zeros([character.used(Weapon(row).name) for row in weapons])


def _worn(character: Character) -> list[int]:
    pieces = enumerate(gear.by_slot(character.sheet.get("armour", ())))
    return _without_last_zeros(
        [character.used(piece.wear_key(slot)) if piece else 0 for slot, piece in pieces]
    )


def _without_last_zeros(counts: list[int]) -> list[int]:
    while counts and not counts[-1]:
        counts.pop()
    return counts


_SKILL = whole(0, -10, 40)
_COUNTS = list_of(whole(0, 0, 9999), [], 0, gear.COVER_SLOT)
_POINTS = whole(1, 1, 999)
_DIFFICULTY = whole(12, 1, 60)
SECTOR_NAME = (CUSTOM, "", (_is_sector_name, "a name of 1 to 14 letters"))


class Skirmish(System):
    stakes = ("weapons",)
    fighter = {
        "strength": whole(DEFAULT_STRENGTH, 1, 99),
        "defence": whole(10, 0, 40),
        "initiative": _SKILL,
        "mental_initiative": _SKILL,
        "unarmed": _SKILL,
        "melee": _SKILL,
        "pistols": _SKILL,
        "guns": _SKILL,
        "throwing": _SKILL,
        "sniper": _SKILL,
        "reaction": _SKILL,
        "perception": _SKILL,
        "save": _SKILL,
        "parries_unarmed": flag(False),
        "weapons": (CUSTOM, [], (gear.are_weapons, "a list of at most 4 weapons")),
        "armour": (CUSTOM, [], (gear.is_armour, "a list of at most 4 pieces")),
        "fired": (DERIVED, [], (_COUNTS, _fired)),
        "worn": (DERIVED, [], (_COUNTS, _worn)),
    }
    settings = {
        "max_rounds": whole(20, 1, 1000, badge_high=40),
        "choice_seconds": whole(45, 5, 300),
        "missed_to_concede": whole(2, 0, 10),
        "sector_names": list_of(SECTOR_NAME, [], 0, HUMAN_SECTORS),
        "sector_points": list_of(_POINTS, [10, 20, 12, 12, 10, 10, 16, 16, 14, 14, 10, 10], 12, 12),
        "vital_sectors": list_of(whole(1, 1, HUMAN_SECTORS), [1, 2], 0, HUMAN_SECTORS),
        "brain_sector": whole(1, 0, HUMAN_SECTORS),
        "wound_points": list_of(_POINTS, [1, 8, 16, 28], WORST_WOUND, WORST_WOUND),
        "destroyed_wound": whole(2, 0, WORST_WOUND),
        "shock_damage": whole(6, 1, 999),
        "critical_factor": whole(2, 1, 5),
        "unarmed_die": whole(3, 1, 20),
        "running_metres": whole(10, 4, 99),
        "save_difficulty": _DIFFICULTY,
        "reaction_difficulty": _DIFFICULTY,
        "perception_difficulty": _DIFFICULTY,
        "cover_is_armour": flag(True),
        "cover_strength": whole(5, 1, 99),
        "cover_sectors": list_of(whole(1, 1, HUMAN_SECTORS - 1), [6, 9], 2, 2),
        "cover_layers": list_of(whole(1, 1, 99), [2, 10], 2, 2),
        "jolting_speed": whole(60, 1, 999),
    }

    def script(self, a: Sheet, b: Sheet, settings: Settings) -> Script:
        return _OneOnOne(a, b, settings).play()

    def listed(self, character: Character) -> Values:
        """It has a dozen skills, so it lists only those that were given."""
        values = super().listed(character)
        return {name: values[name] for name in values if name in character.sheet}

    def gear_rows(self, character: Character) -> list[tuple[str, str]]:
        rows = []
        for row in character.sheet.get("weapons", ()):
            weapon = Weapon(row)
            left = max(0, weapon.ammunition - character.used(weapon.name))
            rows.append((weapon.name, "×%d" % left if weapon.ammunition else ""))
        for row in character.sheet.get("armour", ()):
            piece = Piece(row)
            worn = [character.used(piece.wear_key(slot)) for slot in piece.slots()]
            left = sum(max(0, piece.points() - points) for points in worn)
            rows.append((piece.name, "%d%%" % (100 * left // (piece.points() * len(worn)))))
        return rows


class _OneOnOne(Battle):
    def __init__(self, a: Sheet, b: Sheet, settings: Settings) -> None:
        pair = [Combatant(A, A, a, settings), Combatant(B, B, b, settings)]
        super().__init__(pair, Referee(settings))

    def play(self) -> Script:
        referee = self.referee
        if (yield from self._agree_on_terms()):
            yield from self.roll_fractions()
            while len(self.teams()) > 1 and referee.round < referee.settings["max_rounds"]:
                yield from self.play_round()
        yield from referee.report()
        return self._outcome()

    def _agree_on_terms(self) -> Steps:
        """The range and each side's cover. False if either side then declines."""
        referee, settings, (first, second) = self.referee, self.referee.settings, self.combatants
        second.place = int((yield from referee.choose(first, "range", _RANGES)))
        covers = []
        for each in self.combatants:
            covers.append(_COVERS.index((yield from referee.choose(each, "cover", _COVERS))))
        referee.tell("terms", None, None, second.place)
        for each, cover in zip(self.combatants, covers):
            hidden = cover and settings["cover_sectors"][cover - 1]  # counted from the feet
            layers = cover and settings["cover_layers"][cover - 1]
            self.take_cover(each, range(HUMAN_SECTORS, HUMAN_SECTORS - hidden, -1), layers)
        seconds = settings["choice_seconds"]
        asks = [Choose(side, "terms", ("accept", "decline"), seconds) for side in FIGHTERS]
        for ask in asks:
            ask.default = "decline"
        return "decline" not in (yield from referee.ask(Together(*asks)))

    def _outcome(self) -> Outcome:
        outcome = Outcome("out_of_rounds" if self.referee.round else "declined")
        for each in self.combatants:
            if each.out:
                state = state_after(each.sheet["state"], each.wound, self.referee.settings)
                outcome.ending = "fought" if state <= HEAVY else "conceded"
                outcome.winner = self.teams().pop()
            outcome.changes[each.party] = each.changes()
            outcome.sides[each.party]["inside"] = each.inside
        outcome.facts["rounds"] = self.referee.round
        return outcome


SYSTEM = Skirmish()

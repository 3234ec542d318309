"""Who asks, rolls, judges and tells. Every part of the rules reaches the players through it."""

from __future__ import annotations

from touche.rules.requests import Choose, Roll, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Ask, Steps, Together
    from touche.rules.systems.skirmish.combatant import Combatant
    from touche.rules.systems.skirmish.gear import Weapon
    from touche.rules.systems.skirmish.shapes import Line, Report, Rules

FUMBLE, MISS, HIT, CRITICAL = range(4)

# Added to the defence of one who is standing, crouching or prone.
_STANCE_IN_MELEE = (0, 1, -4)
_STANCE_AT_RANGE = (0, 1, 2)


class Referee:
    """What happens is told in lines, which are shown before each ask."""

    has_master = False
    sight = 900  # metres, in the usual weather

    def __init__(self, settings: Rules) -> None:
        self.settings = settings
        self.round = 0
        self.lines: list[Line] = []  # told, and not shown yet

    def tell(
        self, what: str, who: Combatant | None, whom: Combatant | None = None, *details: Any
    ) -> None:
        self.lines.append((what, who and who.party, whom and whom.party) + details)

    def report(self) -> Steps:
        if self.lines:
            names = self.settings["sector_names"]
            report: Report = {"lines": self.lines, "round": self.round, "sector_names": names}
            self.lines = []
            yield Show("report", report)

    def ask(self, request: Ask | Together) -> Steps:
        yield from self.report()
        return (yield request)

    def choose(self, me: Combatant, name: str, options: Sequence[str]) -> Steps:
        """A single option is not asked about."""
        if len(options) == 1:
            return options[0]
        ask = Choose(me.party, name, options, self.settings["choice_seconds"])
        return (yield from self.ask(ask))

    def choose_weapon(self, me: Combatant, weapons: list[Weapon]) -> Steps:
        names = [weapon.name for weapon in weapons]
        return weapons[names.index((yield from self.choose(me, "weapon", names)))]

    def d20(self, me: Combatant, purpose: str) -> Steps:
        """The die of a check."""
        return (yield Roll(me.party, 1, 20, purpose=purpose))[0]

    def judge(
        self, me: Combatant, purpose: str, die: int, skill: int, needed: int, keen: int = 0
    ) -> Steps:
        """A check's grade. `keen` is how many faces below 20 are critical too, if they succeed."""
        yield from ()  # a master may be asked for it instead
        grade = HIT if die + skill >= needed else MISS
        if die == 20 or (grade == HIT and die >= 20 - keen):
            grade = CRITICAL
        elif die == 1:
            grade = FUMBLE
        self.tell("check", me, None, purpose, grade, die + skill, needed, die, skill)
        return grade

    def check(self, me: Combatant, skill: str, needed: int) -> Steps:
        die = yield from self.d20(me, skill)
        return (yield from self.judge(me, skill, die, me.skill(skill), needed))

    def saves(self, me: Combatant) -> Steps:
        return (yield from self.check(me, "save", self.settings["save_difficulty"])) >= HIT

    def barred(self, target: Combatant) -> int:
        """The sectors that cannot be hit, as bits: the covered ones, unless cover is armour."""
        return 0 if self.settings["cover_is_armour"] else target.covered()

    def defence(self, target: Combatant, in_melee: bool) -> int:
        own = target.sheet["defence"] // (2 if target.holder else 1)
        stance = (_STANCE_IN_MELEE if in_melee else _STANCE_AT_RANGE)[target.stance]
        cover = bin(self.barred(target)).count("1")
        parts = own, stance, cover, target.gear_defence(), target.speed_defence, target.evasion
        self.tell("defence", target, target.holder, sum(parts), *parts)
        return sum(parts)

    def needed(self, me: Combatant, defence: int, attack: int, modifier: int) -> int:
        """The total that hits. `modifier` is that of position in melee, and else that of range."""
        attack -= me.handicap
        total = max(1, defence - attack) * modifier
        self.tell("needed", me, None, total, defence, attack, modifier)
        return total

    def range_modifier(self, me: Combatant, target: Combatant, standard: int) -> int:
        """1 within the weapon's standard range, and 1 more for each further one."""
        metres, jolting = me.metres_to(target), self.jolting(me)
        modifier = (metres + standard - 1) // standard + jolting
        self.tell("range", me, None, modifier, metres, standard, jolting)
        return modifier

    def position_modifier(self, me: Combatant, target: Combatant) -> int:
        return 1

    def jolting(self, me: Combatant) -> int:
        """What a ride adds to the range modifier."""
        return 0

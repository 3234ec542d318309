"""A skirmish of two, with no master.

What a fight wants only at its start or its end is an overlay, imported where it is entered.
"""

from __future__ import annotations

from touche.rules.requests import A, B
from touche.rules.system import System
from touche.rules.systems.skirmish.battle import Battle
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.referee import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.character import Character
    from touche.rules.fields import Fields
    from touche.rules.outcome import Script
    from touche.rules.requests import Values
    from touche.rules.systems.skirmish.one_on_one import OneOnOne
    from touche.rules.systems.skirmish.shapes import Rules, Sheet


class Skirmish(System):
    stakes = ("weapons",)

    @property
    def fighter(self) -> Fields:  # type: ignore[override]
        from touche.rules.systems.skirmish.sheet import FIGHTER

        return FIGHTER

    @property
    def settings(self) -> Fields:  # type: ignore[override]
        from touche.rules.systems.skirmish.settings import SETTINGS

        return SETTINGS

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        referee = Referee(settings)
        battle = Battle([Combatant(A, A, a, settings), Combatant(B, B, b, settings)], referee)
        if (yield from _one_on_one(battle).agree_on_terms()):
            yield from battle.roll_fractions()
            while len(battle.teams()) > 1 and referee.round < settings["max_rounds"]:
                yield from battle.play_round()
        yield from referee.report()
        return _one_on_one(battle).outcome()

    def listed(self, character: Character) -> Values:
        """It has a dozen skills, so it lists only those that were given."""
        values = super().listed(character)
        return {name: values[name] for name in values if name in character.sheet}

    def gear_rows(self, character: Character) -> list[tuple[str, str]]:
        from touche.rules.systems.skirmish.sheet import gear_rows

        return gear_rows(character)


def _one_on_one(battle: Battle) -> OneOnOne:
    from touche.rules.systems.skirmish.one_on_one import OneOnOne

    return OneOnOne(battle)


SYSTEM = Skirmish()

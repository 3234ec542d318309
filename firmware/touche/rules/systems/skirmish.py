"""A skirmish of two, with no master. The rules themselves are in `rules/skirmish/`."""

from __future__ import annotations

from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.fields import Fields
    from touche.rules.outcome import Outcome, Script
    from touche.rules.requests import Steps, Values
    from touche.rules.skirmish.battle import Battle


class Skirmish(System):
    stakes = ("weapons",)

    @property
    def fighter(self) -> Fields:  # type: ignore[override]
        from touche.rules.skirmish.declarations import fighter_fields

        return fighter_fields()

    @property
    def settings(self) -> Fields:  # type: ignore[override]
        from touche.rules.skirmish.declarations import setting_fields

        return setting_fields()

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        battle = _battle(a, b, settings)
        if (yield from _terms(battle)):
            while len(battle.teams()) > 1 and battle.round < settings["max_rounds"]:
                yield from battle.play_round()
        yield from battle.report()
        return _outcome(battle)


# What `script` imported itself would stay loaded for as long as it runs.


def _battle(a: Values, b: Values, settings: Values) -> Battle:
    from touche.rules.skirmish.one_on_one import battle_of

    return battle_of(a, b, settings)


def _terms(battle: Battle) -> Steps:
    from touche.rules.skirmish.terms import agree

    return agree(battle)


def _outcome(battle: Battle) -> Outcome:
    from touche.rules.skirmish.one_on_one import outcome_of

    return outcome_of(battle)


SYSTEM = Skirmish()

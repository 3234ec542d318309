"""The beginning and the end of a skirmish between two badges."""

from __future__ import annotations

from touche.rules.character import HEAVY, state_after
from touche.rules.outcome import Outcome
from touche.rules.requests import A, B
from touche.rules.skirmish.battle import Battle
from touche.rules.skirmish.combatant import Combatant
from touche.rules.skirmish.muster import changes_of, equip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values


def battle_of(a: Values, b: Values, settings: Values) -> Battle:
    pair = [equip(Combatant(), side, side, sheet, settings) for side, sheet in ((A, a), (B, b))]
    return Battle(pair, settings)


def outcome_of(battle: Battle) -> Outcome:
    outcome = Outcome("out_of_rounds" if battle.round else "declined")
    for each in battle.combatants:
        if each.out:
            felled = state_after(each.sheet["state"], each.wound, battle.settings) <= HEAVY
            outcome.ending = "fought" if felled else "conceded"
            outcome.winner = battle.teams().pop()
        outcome.changes[each.party] = changes_of(each)
        outcome.sides[each.party]["inside"] = each.inside
    outcome.facts["rounds"] = battle.round
    return outcome

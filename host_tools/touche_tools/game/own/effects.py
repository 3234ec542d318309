"""An effect as the game file has it."""

from typing import Any

from touche.rules.fields import Invalid, filled, flag
from touche.rules.own.book import CONDITION, COUNTER, ITEM
from touche_tools.game.own.formulas import Scope
from touche_tools.game.own.vocabulary import Values, table_of
from touche_tools.language import _

_NAMED = {"condition": CONDITION, "lift": CONDITION, "gain": ITEM, "lose": ITEM}
_FLAGS = {"pierces": flag(False), "kill": flag(False)}


def read_effect(given: Any, scope: Scope, where: str) -> Values:
    """With the keys that it was given, names as they were declared, and amounts as formulas."""
    effect: Values = {}
    for key, value in table_of(given, ["wound", *_FLAGS, *_NAMED, "change"], where).items():
        place = f"{where}.{key}"
        if key in _NAMED:
            effect[key] = scope.vocabulary.one(_NAMED[key], value, place)
        elif key in _FLAGS:
            effect[key] = filled(_FLAGS, {key: value}, where)[key]
        elif key == "wound":
            effect[key] = scope.formula(value, place)
        else:
            effect[key] = {
                name: scope.formula(amount, f"{place}.{name}")
                for name, amount in by_counter(value, scope, place).items()
            }
    if effect.get("pierces") and "wound" not in effect:
        raise Invalid(_("{where}.pierces: there is no `wound` beside it").format(where=where))
    return effect


def by_counter(given: Any, scope: Scope, where: str) -> Values:
    if not isinstance(given, dict):
        raise Invalid(
            _('{where}: must be counters with amounts, as in {{ "NAME" = 1 }}').format(where=where)
        )
    amounts = {scope.vocabulary.one(COUNTER, name, where): given[name] for name in given}
    if len(amounts) < len(given):
        raise Invalid(_("{where}: a counter stands twice").format(where=where))
    return amounts

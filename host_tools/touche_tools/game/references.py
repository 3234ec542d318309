"""Follows one of the game's own names through its file, when it is renamed or removed."""

import re
from typing import Any

from touche_tools.game.house_rules import Values
from touche_tools.game.own.vocabulary import key_of

NUMBERS = ("attributes", "counters")  # each is a key of a sheet
LISTS = {  # the sheet's list that holds a section's names
    "abilities": "abilities",
    "items": "items",
    "conditions": "conditions",
    "weapons": "weapons",
    "armours": "armour",
}
_IN_FORMULAS = (*NUMBERS, "abilities", "items", "conditions")
_FORMULAS = ("needs", "roll", "power", "when", "wound")
_AMOUNTS = ("adds", "costs", "change")
_NAMED_BY = {"items": ("gain", "lose", "take"), "conditions": ("condition", "lift")}
_NAMED_BY |= {"contests": ("next",)}


def rename_in_rules(values: Values, section: str, old: str, new: str) -> None:
    def renamed(name: Any, spelling: str = new) -> Any:
        return spelling if isinstance(name, str) and key_of(name) == key_of(old) else name

    def in_formula(formula: Any) -> Any:
        if not (isinstance(formula, str) and section in _IN_FORMULAS):
            return formula
        return re.sub(r"\w+", lambda word: renamed(word[0], new.replace(" ", "_")), formula)

    def followed(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [followed(key, each) for each in value]
        if not isinstance(value, dict):
            if key in _FORMULAS:
                return in_formula(value)
            return renamed(value) if key in _NAMED_BY.get(section, ()) else value
        if key in _AMOUNTS:
            return {
                renamed(name) if section in NUMBERS else name: in_formula(amount)
                for name, amount in value.items()
            }
        return {inner: followed(inner, each) for inner, each in value.items()}

    for part in ("items", "conditions", "contests"):
        if isinstance(values.get(part), dict):
            values[part] = {name: followed("", table) for name, table in values[part].items()}


def renamed_sheet(sheet: Values, section: str, old: str, new: str | None) -> Values:
    """With no `new` name, it loses the old one."""

    def renamed(name: Any) -> Any:
        return new if key_of(str(name)) == key_of(old) else name

    if section in NUMBERS:
        return {name: value for key, value in sheet.items() if (name := renamed(key))}
    held = sheet.get(LISTS.get(section, ""))
    if not isinstance(held, list):
        return sheet
    return sheet | {LISTS[section]: [name for each in held if (name := renamed(each))]}

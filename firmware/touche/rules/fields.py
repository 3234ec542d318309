"""How a system declares its fighters' fields and its settings, and the checks of their values.

A declaration is a plain tuple, (kind, default, details), because it stays in memory for a whole
fight. The same checks serve a written case, the game file, and a sheet that came by radio.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any, TypeAlias

    from touche.rules.requests import Values

    Field: TypeAlias = tuple[str, Any, Any]
    Fields: TypeAlias = dict[str, Field]

WHOLE, FLAG, LIST = "whole", "flag", "list"
ABILITIES = "abilities"  # details: the kinds of effect that the system knows
CUSTOM = "custom"  # details: (a test of a value, what is allowed in words)
# The badge works these out, so masters do not write them on a sheet.
STATUS = "status"  # a flag of the character's condition
RUNNING = "running"  # a flag; details: a timer's name, with `%d` for the opponent's number
DERIVED = "derived"  # details: (the field that it is like, a function of the character)


WORDS_OF_THE_RULES = ("strike", "stand", "flee", "dispute", "leave", "champion", "arrows", "deck")


class Invalid(ValueError):
    """A key or value that is not allowed. The message names the key and what is allowed."""


def whole(default: int, low: int, high: int, badge_high: int = 0) -> Field:
    """`badge_high` is a lower limit for the game file, where a badge's memory sets one."""
    return WHOLE, default, (low, high, badge_high or high)


def flag(default: bool) -> Field:
    return FLAG, default, None


def list_of(item: Field, default: list[Any], least: int, most: int) -> Field:
    return LIST, default, (item, least, most)


def filled(fields: Fields, given: Any, where: str) -> Values:
    """The given values, checked, with defaults for the rest. Raises `Invalid`."""
    check_keys(given, fields, where)
    values = {}
    for name, field in fields.items():
        value = values[name] = given.get(name, field[1])
        if name in given and not allows(field, value):
            raise Invalid("%s.%s: must be %s, not %r" % (where, name, in_words(field), value))
    return values


def check_keys(given: Any, allowed: Collection[str], where: str) -> None:
    if not isinstance(given, dict):
        raise Invalid("%s: must hold keys and values, not %r" % (where, given))
    for key in sorted(given):
        if key not in allowed:
            raise Invalid(
                "%s.%s: unknown key; allowed: %s" % (where, key, ", ".join(sorted(allowed)))
            )


def allows(field: Field, value: Any) -> bool:
    kind, _, details = field
    if kind == WHOLE:
        return type(value) is int and bool(details[0] <= value <= details[1])
    if kind == LIST:
        fits = isinstance(value, list) and details[1] <= len(value) <= details[2]
        return fits and all(allows(details[0], item) for item in value)
    if kind == ABILITIES:
        return isinstance(value, dict) and all(_is_ability(n, value[n], details) for n in value)
    if kind == CUSTOM:
        return bool(details[0](value))
    return allows(details[0], value) if kind == DERIVED else isinstance(value, bool)


def _is_ability(name: str, effect: Any, kinds: Sequence[str]) -> bool:
    if not name or name in WORDS_OF_THE_RULES or not isinstance(effect, dict) or len(effect) != 1:
        return False
    kind, amount = next(iter(effect.items()))
    legal = amount is True if kind == "escape" else type(amount) is int and 0 <= amount <= 99
    return legal and kind in kinds


def in_words(field: Field) -> str:
    kind, _, details = field
    if kind == WHOLE:
        return "a whole number from %d to %d" % details[:2]
    if kind == LIST:
        item, least, most = details
        size = "%d" % most if least == most else "%d to %d" % (least, most)
        return "a list of %s, each %s" % (size, in_words(item))
    if kind == ABILITIES:
        return "names other than %s, each with one of %s (escape is true, the rest 0 to 99)" % (
            ", ".join(WORDS_OF_THE_RULES),
            ", ".join(details),
        )
    if kind == CUSTOM:
        return str(details[1])
    return in_words(details[0]) if kind == DERIVED else "true or false"

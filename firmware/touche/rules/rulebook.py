"""What a rulebook means for a character and for a fight, with or without rules of its own."""

from __future__ import annotations

from touche.rules import systems
from touche.rules.character import Character
from touche.rules.system import HEALTH_SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from touche.rules.character import Condition
    from touche.rules.requests import Values

OWN = "own"  # the key of a game's own rules, which `own.book` reads
OWN_FORMAT = 2  # ends such a book's edition, so that a firmware without them refuses the book


def health_of(book: Mapping[str, Any]) -> Values:
    """The settings that apply to a character between fights."""
    health: Values = {name: default for name, (_, default, _) in HEALTH_SETTINGS.items()}
    if OWN in book:
        health[OWN] = book[OWN]
    health.update(book["common"])
    return health


def character_under(
    health: Values, sheet: Values, condition: Condition, now: int, reserved: Sequence[str] = ()
) -> Character:
    if OWN not in health:
        return Character(sheet, condition, now, reserved)
    from touche.rules.own.character import OwnCharacter

    return OwnCharacter(health[OWN], sheet, condition, now, reserved)


def rules_in(book: Mapping[str, Any], system: str, preset: str) -> Values | None:
    """The settings that such a fight freezes in its first entry, if the book has such a fight."""
    rules = book["systems"].get(system, {}).get(preset)
    if OWN in book and system in systems.OWN:
        from touche.rules.own.book import OwnRules

        reader: Any = systems.load(system)  # an `OwnSystem`
        rules = reader.rules_in(OwnRules(book[OWN]), preset)
    return None if rules is None else book["common"] | rules

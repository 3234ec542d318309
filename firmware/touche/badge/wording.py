"""Phrases that several screens share, and a script's options and facts in the player's language.

A text names a fact as <fact>, or one side's as <fact.mine> and <fact.theirs>. A bar ends a line.
"""

from __future__ import annotations

from touche.rules.character import UNLIMITED
from touche.rules.requests import FIGHTERS, B, other
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Character
    from touche.rules.requests import Values
    from touche.store.character import CharacterStore
    from touche.store.records import Opponent

_TERMS_OF_USE = ("uses", "least_strength")  # an ability's keys that are not its effect
OPTION_ICONS = {"strike": "sword", "stand": "shield", "dispute": "dispute", "flee": "flee"}


def alias_of(alias: str, number: int) -> str:
    return alias or say("label", number)


def opponent(store: CharacterStore, about: Opponent) -> str:
    """Who the other side of a fight is, as far as this player may know."""
    if about["side"] == B and about["forced"] and store.field["anonymous"]:
        return say("someone")
    return alias_of(about["alias"], about["peer"])


def uses_left(store: CharacterStore, ability: str) -> str:
    return uses(store.character(store.fights.reserved()), ability)


def uses(character: Character, ability: str) -> str:
    """Nothing for a mere word."""
    count = character.uses_left(ability)
    if all(kind in _TERMS_OF_USE for kind in character.sheet["abilities"][ability]):
        return ""
    return say("ability.always") if count == UNLIMITED else "×%d" % count


def health(character: Any) -> Values:
    """As the screens take it."""
    if not character.own:
        return dict(character.health())
    from touche.badge.own.standing import Standing

    return Standing(character).look()


def ability_hint(store: CharacterStore, ability: str) -> str | None:
    """What it does."""
    for kind, amount in store.identity["sheet"]["abilities"].get(ability, {}).items():
        if kind not in _TERMS_OF_USE:
            return say("ability." + kind, amount)
    return None


def word(name: str, value: object, side: str) -> str:
    """`name` is that of the ask or the fact. A word with no text is someone's own, and stays."""
    if isinstance(value, (list, tuple)):
        gap = " " if value and isinstance(value[0], int) else ", "
        return gap.join([word(name, item, side) for item in value]) or "—"
    if value is None or isinstance(value, bool):
        value = "yes" if value else "no"
    elif value in FIGHTERS:
        value = "mine" if value == side else "theirs"
    elif not isinstance(value, str):
        return str(value)
    stem, _, level = value.partition(":")  # as in a card, "attack:3"
    for key in ("option.%s.%s" % (name, stem), "option." + stem):
        if knows(key):
            return (say(key) + " " + level).rstrip()
    return value


def lines(key: str, facts: Values, side: str) -> list[str]:
    """A line that comes out empty, or names a fact that is not there, is left out."""
    filled = []
    for template in say(key).split("|"):
        parts = template.split("<")
        line = parts[0]
        for part in parts[1:]:
            place, _, rest = part.partition(">")
            name, _, whose = place.partition(".")
            if name not in facts:
                line = ""
                break
            value = facts[name][side if whose == "mine" else other(side)] if whose else facts[name]
            line += word(name, value, side) + rest
        if line:
            filled.append(line)
    return filled


def page(key: str, facts: Values, side: str) -> Values:
    """The data of the screen `page`."""
    text = lines(key, facts, side)
    return {"title": text[0], "lines": text[1:]}

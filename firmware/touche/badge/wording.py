"""Phrases that several screens share."""

from __future__ import annotations

from touche.rules.requests import B
from touche.ui.language import duration as duration
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values
    from touche.store.life import Life


def alias_of(alias: str, number: int) -> str:
    return alias or say("label", number)


def opponent(life: Life, about: Values) -> str:
    """Who the other side of a fight is, as far as this player may know."""
    if about["side"] == B and about["forced"] and life.field["anonymous"]:
        return say("someone")
    return alias_of(about["alias"], about["peer"])


def health(life: Life) -> Values:
    character = life.character()
    return {
        "state": character.value("state"),
        "dead": character.value("dead"),
        "stunned": character.seconds_left("stun") > 0,
    }

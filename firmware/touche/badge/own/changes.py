"""What a fight, an item or an order did to a character, in a game's own words."""

from __future__ import annotations

from touche.badge.own.pages import ACT_LETTERS, cut, pages
from touche.badge.own.standing import Standing, state_name
from touche.rules.own.book import CONDITION
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.character import Change
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values

_LINE_LETTERS = 25  # on a mono panel


def change_in_words(own: OwnRules, change: Change) -> str:
    """Nothing for one that the player need not hear of."""
    kind = change[0]
    if kind in ("wound", "heal", "die"):
        return say("effect." + kind, change[-1])
    if change[:2] == ["timer", "stun"]:
        return say("effect.stun", change[2] // 60)
    if kind == "count":
        amount = " %+d" % change[2]
        return cut(change[1], _LINE_LETTERS - len(amount)) + amount
    if kind == "revive":
        return state_name(own, change[1])
    if kind == "counter":
        amount = ": %d" % change[2]
        return cut(change[1], _LINE_LETTERS - len(amount)) + amount
    return cut(say("change." + kind, change[-1]), _LINE_LETTERS) if knows("change." + kind) else ""


class Changes:
    def __init__(self, own: OwnRules, changes: list[Change]) -> None:
        self.lines = [line for line in [change_in_words(own, each) for each in changes] if line]

    def in_a_line(self) -> str:
        """Only the first, unless all fit."""
        return self.lines[0] if self.pages() else ", ".join(self.lines) or say("effect.none")

    def pages(self) -> list[Values]:
        """None if a line holds them all."""
        is_long = self.lines[1:] and len(", ".join(self.lines)) > _LINE_LETTERS
        return pages(say("change.title"), self.lines) if is_long else []


def prompt_after(character: Any, changes: list[Change]) -> str:
    """That of the state or the condition which these have brought, if it has one."""
    prompts = Standing(character).prompts()
    of_state = character.own.state(character.value("state"))["prompt"]
    for change in changes:
        if change[0] == "condition" and (entry := character.own.get(CONDITION, change[1])):
            if entry["prompt"] in prompts:
                return cut(entry["prompt"], ACT_LETTERS)
        elif change[0] == "wound" and of_state in prompts:
            return cut(of_state, ACT_LETTERS)
    return ""

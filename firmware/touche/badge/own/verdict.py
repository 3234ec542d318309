"""A settled fight in a game's own words. It tells this side's share, and nothing of the other."""

from __future__ import annotations

from touche.badge.own.changes import Changes, prompt_after
from touche.badge.own.pages import ACT_LETTERS, cut, pages, power_lines
from touche.badge.verdict import Verdict
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.outcome import Result
    from touche.rules.own.character import OwnCharacter
    from touche.rules.requests import Values


class OwnVerdict(Verdict):
    def __init__(self, result: Result, side: str, character: Any) -> None:
        super().__init__(result, side)
        self.changes = Changes(character.own, self._mine["changes"])
        self._character: OwnCharacter = character
        self._facts: Values = dict(result)
        self._power: Values | None = self._facts[side].get("power")
        if self._ending in ("given", "dosed", "searched"):
            self.icon, self.tone = "bag", "plain"
        self._is_empty = self._ending == "searched" and not self._facts["taken"]

    def pages(self) -> list[Values]:
        text = self._facts.get("text", "")
        is_long = len(text) > ACT_LETTERS
        return (pages(self.title(), [text]) if is_long else []) + self.changes.pages()

    def why(self) -> list[Values]:
        if not self._power:
            return []
        total, chosen = self._power["total"], self._facts["chosen"]
        lines = power_lines(self._power) + [say("power.chosen", chosen)] * bool(chosen)
        return pages(say("power.title") if total is None else say("power.total", total), lines)

    def act(self, health: Values) -> str:
        """The masters' text for this ending, or the prompt of what it has brought."""
        character, changes = self._character, self._mine["changes"]
        if health["dead"] and character.seconds_left("respawn"):
            return say("act.respawn")
        if health["dead"] or health["stunned"]:
            return super().act(health)
        if self._facts.get("text"):
            return cut(self._facts["text"], ACT_LETTERS)
        if prompt := prompt_after(character, changes):
            return prompt
        if self._mine["wound"] and (character.own.state(0)["name"] or character.value("hits")):
            return say("act.down" if character.health()["down"] else "act.hurt")
        return super().act(character.health())

    def _harm(self) -> str:
        return say("effect.no_loss") if self._is_empty else self.changes.in_a_line()

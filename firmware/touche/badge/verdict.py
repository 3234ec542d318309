"""A settled fight in words, from this badge's side."""

from __future__ import annotations

from touche.rules.outcome import share_of
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Result
    from touche.rules.requests import Values

_LOOKS = {
    "won": ("win", "good"),
    "lost": ("lose", "bad"),
    "fled": ("flee", "warn"),
    "escaped": ("flee", "warn"),
    "disputed": ("dispute", "warn"),
    "call_master": ("master", "warn"),
    "treated": ("heal", "good"),
    "examined": ("heal", "plain"),
    "finished": ("skull", "bad"),
    "saved": ("shield", "good"),
    "championed": ("shield", "warn"),
    "champion": ("shield", "good"),
    "second": ("shield", "good"),
}


class Verdict:
    def __init__(self, result: Result, side: str) -> None:
        self._mine = share_of(result, side)
        self._ending = "call_master" if "call_master" in result["marks"] else result["ending"]
        self._lawful = result.get("lawful")
        self._role = side
        if result["winner"]:
            self._role = "won" if result["winner"] == side else "lost"
        self.icon, self.tone = _LOOKS.get(self._ending, _LOOKS.get(self._role, ("draw", "plain")))

    def pages(self) -> list[Values]:
        """What `effect` has no room for, as the data of the screen `page`."""
        return []

    def why(self) -> list[Values]:
        """Likewise, how this side's power came about."""
        return []

    def title(self) -> str:
        return self._text("end")

    def effect(self) -> str:
        if self._lawful is None:
            return self._harm()
        return say("lawful.yes" if self._lawful else "lawful.no", self._harm())

    def _harm(self) -> str:
        if self._mine["wound"]:
            return say("effect.wound", self._mine["wound"])
        for change in self._mine["changes"]:
            if change[0] in ("heal", "die"):
                return say("effect." + change[0], change[-1])
            if change[:2] == ["timer", "stun"]:
                return say("effect.stun", change[2] // 60)
        return say("effect.none")

    def act(self, health: Values) -> str:
        """What to act out: the state that a wound has brought, or else the ending itself."""
        if health["dead"] or health["stunned"]:
            return say("act.dead" if health["dead"] else "act.stunned")
        if not self._mine["wound"]:
            return self._text("act")
        won = self._role == "won" and health["state"]
        return say(("act.won.%d" if won else "act.%d") % -health["state"])

    def _text(self, kind: str) -> str:
        key = "%s.%s" % (kind, self._ending)
        return say(key + "." + self._role if knows(key + "." + self._role) else key)

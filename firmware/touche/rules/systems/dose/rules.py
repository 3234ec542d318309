"""`a` uses the item that the preset names on `b`, who must agree unless they are helpless."""

from __future__ import annotations

from touche.rules.character import helpless
from touche.rules.outcome import Outcome
from touche.rules.own.book import ITEM
from touche.rules.own.ladder import Ladder
from touche.rules.own.side import changes_by
from touche.rules.requests import A, B
from touche.rules.systems.give.rules import Give

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values


class Dose(Give):
    def rules_in(self, own: OwnRules, preset: str) -> Values | None:
        item = own.get(ITEM, preset)
        return {"item": preset, "pack": item["use"]} if item and item["use"] else None

    def unfit(self, side: str, fighter: Values, settings: Values) -> str | None:
        reason = super().unfit(side, fighter, settings)
        return None if (side, reason) == (B, "helpless") else reason

    def at_stake(self, side: str, fighter: Values, settings: Values) -> list[str]:
        return [settings["item"]] if side == A else list(settings["layout"].stakes(fighter))

    def bout(self, a: Values, b: Values, settings: Values) -> Script:
        return self.script(a, b, settings) if helpless(b) else super().bout(a, b, settings)

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        outcome = Outcome("dosed")
        outcome.facts["item"] = settings["item"]
        outcome.change(A, "lose", settings["item"])
        changes = yield from changes_by(settings["layout"], B, b["numbers"], Ladder(settings))
        outcome.changes[B] = changes
        if ["die"] in changes:
            outcome.sides[B]["dead"] = True
        return outcome


SYSTEM = Dose()

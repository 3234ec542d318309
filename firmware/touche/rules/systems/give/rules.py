"""`a` hands `b` the item that the preset names. As a fight, it moves exactly once."""

from __future__ import annotations

from touche.rules.fields import CUSTOM, DERIVED, flag
from touche.rules.outcome import Outcome
from touche.rules.own.book import ITEM
from touche.rules.own.system import OwnSystem
from touche.rules.requests import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.fields import Fields
    from touche.rules.outcome import Script
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values


def _is_name(value: object) -> bool:
    return isinstance(value, str)


class Give(OwnSystem):
    has_odds = False
    settings = OwnSystem.settings | {"item": (CUSTOM, "", (_is_name, "an item's name"))}

    def rules_in(self, own: OwnRules, preset: str) -> Values | None:
        return {"item": preset} if own.game()["handing_over"] and own.get(ITEM, preset) else None

    def fields(self, settings: Values) -> Fields:
        def holds_it(character: Any) -> bool:
            return bool(character.number(ITEM, settings["item"]))

        return super().fields(settings) | {"holds": (DERIVED, False, (flag(False), holds_it))}

    def unfit(self, side: str, fighter: Values, settings: Values) -> str | None:
        reason = super().unfit(side, fighter, settings)
        return reason or ("no_item" if side == A and not fighter["holds"] else None)

    def at_stake(self, side: str, fighter: Values, settings: Values) -> list[str]:
        return [settings["item"]] if side == A else []

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        yield from ()
        outcome = Outcome("given")
        outcome.facts["item"] = settings["item"]
        outcome.change(A, "lose", settings["item"])
        outcome.change(B, "gain", settings["item"])
        return outcome


SYSTEM = Give()

"""`a` sees what a helpless or dead `b` carries, and may take one item."""

from __future__ import annotations

from touche.rules.outcome import Outcome
from touche.rules.own.book import ALL_ITEMS, ITEM
from touche.rules.own.layout import of_items
from touche.rules.own.system import OwnSystem
from touche.rules.requests import A, B, Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values

_CHOICE_SECONDS = 45


class Search(OwnSystem):
    has_odds = False
    opens_itself = True
    interruptible = (A,)

    def rules_in(self, own: OwnRules, preset: str) -> Values | None:
        items = own.names(ITEM)
        return (
            {"pack": of_items(items)} if items and own.game()["searching"] and not preset else None
        )

    def forced(self, settings: Values) -> bool:
        return True

    def unfit(self, side: str, fighter: Values, settings: Values) -> str | None:
        reason = super().unfit(side, fighter, settings)
        return reason if side == A else None if reason else "standing"

    def at_stake(self, side: str, fighter: Values, settings: Values) -> list[str]:
        return [ALL_ITEMS] if side == B else []

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        items = _items(b, settings)
        ask = Choose(A, "take", sorted(items) + ["leave"], _CHOICE_SECONDS)
        ask.default, ask.forced, ask.facts = "leave", True, {"items": items}
        taken = yield ask
        outcome = Outcome("searched")
        outcome.facts["taken"] = taken if taken in items else ""
        if taken in items:
            outcome.change(B, "lose", taken)
            outcome.change(A, "gain", taken)
        return outcome


def _items(fighter: Values, settings: Values) -> dict[str, int]:
    layout = settings["layout"]
    numbers = layout.unpack(fighter["numbers"])
    return {layout.name(slot): numbers[slot] for slot in layout.slots(ITEM) if numbers[slot] > 0}


SYSTEM = Search()

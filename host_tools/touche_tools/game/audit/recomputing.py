"""The condition that a ruling on a settled fight must leave, by the badge's own reckoning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from touche.orders.history import Past, fight_settled_by
from touche.orders.order import Order
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.house_rules import Values

if TYPE_CHECKING:
    from touche.rules.character import Condition


def overrides(ruled: Entry, effects: Sequence[Entry]) -> bool:
    """Whether this entry's ruling is on a fight that has had its effect."""
    fight = Order(*ruled.record["order"]).argument["fight"]
    return "again" in ruled.record or any(fight_settled_by(e.record) == fight for e in effects)


def recomputed(
    ruled: Entry, earlier: Sequence[Entry], sheet: Values, health: Values
) -> Condition | None:
    """`earlier` are the badge's effects, oldest first. None if they do not reach far enough."""
    past = Past(ruled.number, Order(*ruled.record["order"]).argument, ruled.record["at"])
    for index in reversed(range(len(earlier))):
        if past.is_complete():
            before = earlier[index].changes["condition"]
            return past.replayed(before, lambda key: earlier[key].record, sheet, health)
        past.add(index, earlier[index].record)
    return None

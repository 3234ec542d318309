"""A character's story, from its journals and from its opponents'."""

from dataclasses import dataclass, replace
from typing import Any

from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.fights import Fight, Fights
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.ledger.meaning import as_order


@dataclass(frozen=True)
class Happening:
    clock: int
    kind: str  # "fight", "order" or "event"
    what: str | None  # the fight's system, the order's kind, or the event's name
    journal_id: int | None = None  # None for a fight whose result is in none of its own journals
    state: int | None = None  # afterwards, if its entry tells
    dead: bool | None = None
    fight: Fight | None = None  # also for a ruling
    by: str | None = None  # the master
    detail: Any = None  # the order's argument, or the event's record
    refused: str | None = None


@dataclass(frozen=True)
class History:
    _entries: Entries
    _journals: Journals
    _fights: Fights

    def of(self, number: int, limit: int | None = None) -> list[Happening]:
        """Newest first. What a badge recorded keeps its journal's order, whatever the clock."""
        fought = {each.id: each for each in self._fights.listed(number=number)}
        told = "number = ? AND volume = ? AND kind IN ('result', 'order', 'event')"
        own = [
            entry
            for journal in self._journals.where("number = ?", number)
            for entry in self._entries.where(told, *journal.key)
        ]
        recorded = {entry.record["fight"] for entry in own if entry.kind == "result"}
        others = [each for each in reversed(fought.values()) if each.id not in recorded]
        story: list[Happening] = []
        while (own or others) and (limit is None or len(story) < limit):
            if others and (not own or others[-1].clock > (own[-1].clock or 0)):
                fight = others.pop()
                story.append(Happening(fight.clock, "fight", fight.system, fight=fight))
            else:
                story.append(_happening(own.pop(), fought))
        return story


def _happening(entry: Entry, fought: dict[bytes, Fight]) -> Happening:
    record, values = entry.record, entry.changes.get("condition", {}).get("values", {})
    state, dead = values.get("state"), values.get("dead")
    event = Happening(entry.clock or 0, "event", None, entry.journal_id, state, dead)
    if entry.kind == "event":
        return replace(event, what=record["event"], detail=record)
    if entry.kind == "result":
        fight = fought.get(record["fight"])
        return replace(event, kind="fight", what=record["about"]["system"], fight=fight)
    order, refused = as_order(record["order"]), record.get("refused")
    is_ruling = order.kind == "ruling" and refused != "invalid"
    return replace(
        event,
        kind="order",
        what=order.kind,
        fight=fought.get(order.argument["fight"]) if is_ruling else None,
        by=order.name,
        detail=order.argument,
        refused=refused,
    )

"""A character's story, from its journals and from its opponents'."""

from dataclasses import dataclass, replace
from heapq import merge
from typing import Any

from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.fights import Fight, Fights
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.meaning import as_order
from touche_tools.game.officials import name_and_text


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
    text: str = ""  # that came with an order
    detail: Any = None  # the order's argument, or the event's record
    refused: str | None = None
    on_old_badge: bool = False  # which a spare had replaced by then, so its state is not shown


@dataclass(frozen=True)
class History:
    _entries: Entries
    _journals: Journals
    _fights: Fights

    def of(self, number: int, limit: int | None = None) -> list[Happening]:
        """Newest first. What a badge recorded keeps its journal's order, whatever the clock."""
        fought = {each.id: each for each in self._fights.listed(number=number)}
        told = "number = ? AND volume = ? AND kind IN ('result', 'order', 'event')"
        lines, recorded = [], set()
        for journal in self._journals.where("number = ?", number):
            entries = self._entries.where(told, *journal.key)
            recorded |= {entry.record["fight"] for entry in entries if entry.kind == "result"}
            lines.append([_happening(entry, journal, fought) for entry in entries])
        lines.append(
            [
                Happening(fight.clock, "fight", fight.system, fight=fight)
                for fight in reversed(fought.values())
                if fight.id not in recorded
            ]
        )
        return list(merge(*lines, key=lambda each: each.clock))[::-1][:limit]


def _happening(entry: Entry, journal: Journal, fought: dict[bytes, Fight]) -> Happening:
    record, values = entry.record, entry.changes.get("condition", {}).get("values", {})
    state, dead = values.get("state"), values.get("dead")
    event = Happening(entry.clock or 0, "event", None, entry.journal_id, state, dead)
    if journal.replaced_at is not None and event.clock > journal.replaced_at:
        event = replace(event, state=None, dead=None, on_old_badge=True)
    if entry.kind == "event":
        return replace(event, what=record["event"], detail=record)
    if entry.kind == "result":
        fight = fought.get(record["fight"])
        return replace(event, kind="fight", what=record["about"]["system"], fight=fight)
    order, refused = as_order(record["order"]), record.get("refused")
    if order.kind == "heal" and dead:
        refused = refused or "dead"
    if order.kind == "character" and not refused:  # the state is the new character's
        event = replace(event, state=None, dead=None)
    master, text = name_and_text(order.name)
    is_ruling = order.kind == "ruling" and refused != "invalid"
    return replace(
        event,
        kind="order",
        what=order.kind,
        fight=fought.get(order.argument["fight"]) if is_ruling else None,
        by=master,
        text=text,
        detail=order.argument,
        refused=refused,
    )

"""Sorts a fight's collected entries into one account for each badge."""

from collections.abc import Iterable
from typing import Protocol

from touche_tools.game.house_rules import Values


class Placed(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def offset(self) -> int: ...
    @property
    def record(self) -> Values: ...


def records_by_badge(entries: Iterable[Placed]) -> dict[int, list[Values]]:
    """For `replay_fight`. `entries` come by journal, oldest first, and then by serial.

    Moves count only in an unbroken chain from the fight's start. A restored badge may have gone on
    from an earlier point than the original had reached; then the later branch stands.
    """
    chains: dict[int, list[Placed]] = {}
    records: dict[int, list[Values]] = {}
    for entry in entries:
        chain, own = chains.setdefault(entry.number, []), records.setdefault(entry.number, [])
        offsets, previous = [each.offset for each in chain], entry.record.get("previous")
        if previous in offsets:
            chain[offsets.index(previous) + 1 :] = [entry]
        elif "start" in entry.record and not chain:
            chain.append(entry)
        own.append(entry.record)
    for number, own in records.items():
        linked = {id(entry.record) for entry in chains[number]}
        own[:] = [each if id(each) in linked else _without_moves(each) for each in own]
    return records


def _without_moves(record: Values) -> Values:
    return {key: value for key, value in record.items() if key not in ("moves", "start")}

"""The records of the fights that are still open, which are part of the journal's state.

Each points to its fight's last entry, and each entry to the `previous` one.
"""

from __future__ import annotations

from binascii import hexlify

from touche.store.journal import SPAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from touche.store.journal import Journal
    from touche.store.records import FightRecord, State

MOST_OPEN = 16
_MOST_HANDED = 32
_PREFIX = "fight "


def key_of(fight_id: bytes) -> str:
    return _PREFIX + hexlify(fight_id).decode()


def records_in(state: Mapping[str, Any]) -> list[FightRecord]:
    return [record for key, record in state.items() if key.startswith(_PREFIX)]


class OpenFights:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._pruned_segment = -1
        self._is_over_cap = False  # open fights keep the journal from dropping its oldest commits

    def all(self) -> list[FightRecord]:
        return records_in(self._journal.state)

    def get(self, fight_id: bytes) -> FightRecord | None:
        return self._journal.state.get(key_of(fight_id))

    def allies_in(self, fight_id: bytes) -> list[FightRecord]:
        return [record for record in self.all() if record.get("joins") == fight_id]

    def reserved(self) -> list[str]:
        return [stake for record in self.all() for stake in record["stakes"]]

    def is_full(self) -> bool:
        return self._is_over_cap or len(self.all()) >= MOST_OPEN

    def may_have_forgotten(self, peer: int) -> bool:
        """If so, having no record of a fight with that badge does not make the fight void."""
        state: State = self._journal.state
        is_whole = not (state.get("doubtful") or state.get("restored"))
        return not is_whole or peer in (state.get("handed") or ())

    def close(self, fight_id: bytes) -> None:
        """Costs no commit: if a restart loses it, the two badges only confirm once more."""
        self._journal.defer({key_of(fight_id): None})
        if self._is_over_cap:
            self._pruned_segment = -1

    def handing_over(self, records: Sequence[FightRecord]) -> State:
        """What must be noted if these are closed before the other badges know how they ended."""
        handed = set(self._journal.state.get("handed", ()))
        peers = sorted(handed | {record["peer"] for record in records})
        if len(peers) > _MOST_HANDED:
            return {"restored": True, "handed": None}
        return {"handed": peers} if records else {}

    def prune_journal(self) -> None:
        """Once for each segment. A damaged one is evidence, and stays."""
        journal = self._journal
        if self._pruned_segment != journal.end() // SPAN:
            self._pruned_segment = journal.end() // SPAN
            needed = journal.state.get("doubtful") or journal.next_offset()
            for record in self.all():
                needed = min(needed, record["first"])
            self._is_over_cap = not journal.prune(needed)

"""What an order changes on a badge."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.orders.history import Step
    from touche.store.character import CharacterStore, Document
    from touche.store.records import Entry, FightRecord, State


class Refused(Exception):
    """A genuine order cannot be obeyed. Its argument is the answer."""


class Effect:
    """A change to the character that is no fight's outcome: gathered first, then one commit."""

    def __init__(self, store: CharacterStore, entry: Entry) -> None:
        self.entry = entry
        self.condition = store.state["condition"]
        self.changes: State = {}
        self.closed: dict[bytes, FightRecord | None] = {}
        self.document: Document | None = None
        self._store = store
        entry["effect"], entry["at"] = [], store.character().now

    def take(self, step: Step) -> None:
        """Raises `ValueError`."""
        store = self._store
        character = store.character().as_of(self.condition, self.entry["at"])
        self.condition = step.applied_to(character, store.health, store.clock_synced)
        self.entry["effect"] += step.changes

    def close(self, records: list[FightRecord]) -> None:
        for record in records:
            self.closed[record["id"]] = None

    def commit(self) -> None:
        """Raises `OSError`; then nothing has changed."""
        self.changes["condition"] = self.condition
        self._store.commit_effect(self.changes, self.entry, self.closed, self.document)

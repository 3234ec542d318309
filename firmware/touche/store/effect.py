"""A change to the character that is no fight's outcome: gathered first, then one commit."""

from __future__ import annotations

from touche.rules.character import Character
from touche.store.records import heads_in, key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.requests import Values
    from touche.store.life import Life

_MOST_HANDED = 32


class Effect:
    def __init__(self, life: Life, record: Values) -> None:
        self.life = life
        self.condition: Any = life.get("condition")
        self.state: Values = {}  # further changes to the journal's state
        self.record = record
        self.paper: tuple[str, Any] | None = None  # a file that is replaced in the same commit
        record["effect"], record["at"] = [], life.character().now

    def change(self, changes: Sequence[Any], cause: str = "master", peer: int = 0) -> None:
        """Raises `ValueError`."""
        from touche.rules.character import Draft

        life = self.life
        character = Character(life.identity["sheet"], self.condition, self.record["at"])
        draft = Draft(character, life.sure)
        draft.correct(changes, life.health, cause, peer)
        self.condition = draft.condition
        self.record["effect"] += changes

    def drop_open_fights(self) -> None:
        for head in heads_in(self.life.journal.state):
            self.state[key_of(head["id"])] = None

    def commit(self) -> None:
        """Raises `OSError`; then nothing has changed."""
        life, state = self.life, self.state
        self.record["earlier"] = life.get("last_result")
        state["condition"], state["last_result"] = self.condition, life.journal.next_place()
        if self.paper:
            from touche.store.papers import commit_with

            commit_with(life, state, self.record, *self.paper)
        else:
            life.commit(state, self.record)


def handed_over(life: Life, heads: Sequence[Values]) -> Values:
    """The changes that close these fights before the other badges know how they ended.

    Asked later by one of those, this badge must not call a fight void for want of a record.
    """
    changes: Values = {key_of(head["id"]): None for head in heads}
    peers = sorted({head["peer"] for head in heads} | set(life.get("handed", ())))
    if len(peers) > _MOST_HANDED:
        changes["restored"], changes["handed"] = True, None
    elif heads:
        changes["handed"] = peers
    return changes

"""A witness's or a master's word in a fight, which each fighter verifies with its own key.

A statement is [topic, answer, tag for `a`, tag for `b`]. Its topic is `STOP` or an ask's name.
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, shaped
from touche.link.crypto import is_signed, sign
from touche.rules.requests import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.link.crypto import Keys
    from touche.link.messages import Official


def testify(keys: Sequence[bytes], fight_id: bytes, topic: str, answer: object) -> list[Any]:
    """`keys` are the official's for the badges of `a` and `b`."""
    return [topic, answer] + [sign(key, (fight_id, topic, answer)) for key in keys]


class Witness:
    """The official that a fight's terms name, as one fighter's badge knows them."""

    def __init__(self, official: Official, keys: Keys, fight_id: bytes, side: str) -> None:
        self.role, self.number = official
        self.heard: dict[str, list[Any]] = {}  # statements, by topic
        self._keys = keys
        self._fight_id = fight_id
        self._side = side

    def hear(self, statement: list[Any]) -> str | None:
        """Its topic, if it is genuine and new."""
        topic = self.topic_of(statement)
        if topic is None or topic in self.heard:
            return None
        self.heard[topic] = statement
        return topic

    def topic_of(self, statement: object) -> str | None:
        """None if this official never said it."""
        try:
            topic, answer, tag_a, tag_b = shaped(statement, str, object, bytes, bytes)
        except Malformed:
            return None
        subject, tag = (self._fight_id, topic, answer), tag_a if self._side == A else tag_b
        return topic if is_signed(self._keys, self.role, self.number, subject, tag) else None

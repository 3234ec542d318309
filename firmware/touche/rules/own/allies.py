"""Bystanders under a game's own rules: each brings their numbers, and gets their own changes."""

from __future__ import annotations

import struct

from touche.rules.own.layout import FIRST_KEY, MOST_ON_A_SIDE, PROTECTION, STATE
from touche.rules.requests import FIGHTERS, A, Ask, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.character import Change

_STRENGTH = FIRST_KEY  # in the layout that all allies have


class Allies(Ask):
    """Who has joined, as the victim's badge knows: [badge number, side, packed numbers] each."""

    def __init__(self) -> None:
        super().__init__(B, "party", [], 0)

    def allows(self, answer: object) -> bool:
        return (
            isinstance(answer, list)
            and len(answer) <= 2 * MOST_ON_A_SIDE
            and all(
                isinstance(ally, list)
                and [type(part) for part in ally] == [int, str, bytes]
                and ally[1] in FIGHTERS
                and len(ally[2]) > 2 * (_STRENGTH - STATE) + 1
                for ally in answer
            )
        )


class Share(Ask):
    """An ally's changes, as the victim's badge knows them."""

    def __init__(self) -> None:
        super().__init__(B, "share", [], 0)

    def allows(self, answer: object) -> bool:
        return isinstance(answer, list) and all(
            isinstance(change, list) and [type(part) for part in change] == _shape_of(change)
            for change in answer
        )


class Bystanders:
    """The allies in a `touch`."""

    def __init__(self, allies: Sequence[Any]) -> None:
        self.changes: dict[str, list[Change]] = {str(number): [] for number, _, _ in allies}
        self._allies = allies

    def powers(self, by_strength: bool, wounds_weaken: bool) -> dict[str, int]:
        powers = {A: 0, B: 0}
        for _, side, packed in self._allies:
            strength = _number(packed, _STRENGTH) + _number(packed, STATE) * wounds_weaken
            powers[side] += max(1, strength) if by_strength else 1
        return powers

    def wound(self, side: str, wound: int) -> None:
        for number, theirs, packed in self._allies:
            left = wound - max(0, _number(packed, PROTECTION))
            if theirs == side and left > 0:
                self.changes[str(number)].append(["wound", left])


def _shape_of(change: list[Any]) -> list[type] | None:
    kind = change[0] if change else None
    if kind in ("wound", "heal"):
        return [str, int]
    if kind in ("condition", "lift", "gain", "lose"):
        return [str, str]
    return [str] if kind == "die" else [str, str, int] if kind == "count" else None


def _number(packed: bytes, slot: int) -> int:
    return int(struct.unpack_from(">h", packed, 2 * (slot - STATE))[0])

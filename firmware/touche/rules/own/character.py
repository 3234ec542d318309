"""A character in a game with its own attributes, counters, items, conditions or ladder.

Its condition holds differences from the sheet, so that a new sheet neither brings back what was
given away nor takes what was won: `changed` by name, and `hurt`, the hits that are lost.
"""

from __future__ import annotations

from touche.rules.character import (
    DEFAULT_STRENGTH,
    STRONGEST,
    Character,
    Draft,
)
from touche.rules.own.book import (
    ABILITY,
    ALL_ITEMS,
    ATTRIBUTE,
    CONDITION,
    COUNTER,
    ITEM,
    MOST,
    OwnRules,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from touche.rules.character import Change, Condition
    from touche.rules.requests import Roll, Values

_burden_cache: list[Any] = [(None, None)]


class OwnCharacter(Character):
    own: OwnRules

    def __init__(
        self,
        packed: Sequence[bytes],
        sheet: Values,
        condition: Condition,
        now: int,
        reserved: Sequence[str] = (),
    ) -> None:
        super().__init__(sheet, condition, now, reserved)
        self.own = OwnRules(packed)
        self._changed: dict[str, int] = condition["values"].get("changed", {})
        self._worked_out: Values | None = None

    def as_of(self, condition: Condition, now: int) -> OwnCharacter:
        return OwnCharacter(self.own.packed, self.sheet, condition, now)

    def draft(self, clock_synced: bool = True) -> Draft:
        from touche.rules.own.draft import OwnDraft

        return OwnDraft(self, clock_synced)

    def value(self, name: str, default: Any = None) -> Any:
        """As a built-in system reads it."""
        if name == "strength":
            least = 0 if self.is_noncombatant() else 1
            return max(least, min(self.number(ATTRIBUTE, name), STRONGEST))
        if name in ("state", "hits", "most_hits", "protection", "restraints"):
            return max(-MOST * (name == "state"), min(self.number(ATTRIBUTE, name), MOST))
        return super().value(name, default)

    def number(self, kind: str, name: str) -> int:
        """As a formula reads it. What unsettled fights have at stake is not there to spend."""
        if kind == ABILITY:
            return int(name in self.sheet["abilities"])
        if kind == COUNTER:
            return max(0, self.count(kind, name) - self._reserved.count(name))
        if kind != ATTRIBUTE:
            return 0 if kind == ITEM and self._is_staked(name) else self.count(kind, name)
        totals = self._totals()
        if name in totals:
            return int(totals[name])
        return int(self._written(ATTRIBUTE, name) + totals["adds"].get(name, 0))

    def count(self, kind: str, name: str) -> int:
        """Of a counter, an item or a condition."""
        count = max(0, self.full(kind, name) + self._changed.get(name, 0))
        return min(count, 1 if kind == CONDITION else MOST)

    def full(self, kind: str, name: str) -> int:
        """The same, by the sheet alone."""
        if kind == COUNTER:
            return self._written(kind, name)
        return int(self.sheet.get("items" if kind == ITEM else "conditions", []).count(name))

    def health(self) -> Values:
        health, totals = super().health(), self._totals()
        for name in ("state", "hits", "most_hits"):
            health[name] = totals[name]
        health["down"] = bool(totals["restraints"] or self.own.state(totals["state"])["helpless"])
        return health

    def attributes(self) -> dict[str, int]:
        return {name: self.number(ATTRIBUTE, name) for name in self.own.names(ATTRIBUTE)}

    def counters(self) -> dict[str, tuple[int, int]]:
        """What is left of each, and its full amount."""
        names = self.own.names(COUNTER)
        return {name: (self.count(COUNTER, name), self.full(COUNTER, name)) for name in names}

    def items(self) -> dict[str, int]:
        counts = [(name, self.count(ITEM, name)) for name in self.own.names(ITEM)]
        return {name: count for name, count in counts if count}

    def free_items(self) -> dict[str, int]:
        return {name: count for name, count in self.items().items() if not self._is_staked(name)}

    def conditions(self) -> list[str]:
        return [name for name in self.own.names(CONDITION) if self.count(CONDITION, name)]

    def using(self, item: str, random_bytes: Callable[[], bytes]) -> list[Change]:
        """What using it on oneself does."""
        from touche.rules.own.side import thrown

        effect = self.working_out(self.own.get(ITEM, item)["use"])
        return [["lose", item]] + thrown(effect, random_bytes)

    def working_out(self, effect: bytes) -> Generator[Roll, Any, list[Change]]:
        """Asks for the effect's dice, and returns its changes."""
        from touche.rules.own.side import changes_alone

        return changes_alone(effect, self)

    def _is_staked(self, item: str) -> bool:
        return item in self._reserved or ALL_ITEMS in self._reserved

    def _written(self, kind: str, name: str) -> int:
        value = super().value(name)
        return int(self.own.get(kind, name)["default"] if value is None else value)

    def _totals(self) -> Values:
        """The built-in numbers, with the `adds` of all that it holds."""
        if self._worked_out is None:
            adds, restraints, game = self._burden()
            values = self.condition["values"]
            totals: Values = {"adds": adds, "restraints": restraints}
            for name, default in (("strength", DEFAULT_STRENGTH), ("protection", 0), ("hits", 1)):
                totals[name] = values.get(name, self.sheet.get(name, default)) + adds.get(name, 0)
            state = totals["state"] = max(
                game["lowest"], values["state"]
            )  # it may have been longer
            most = totals["most_hits"] = max(1, totals["hits"]) if game["hits"] else 0
            totals["hits"] = max(1, most - values.get("hurt", 0)) if most and not state else 0
            self._worked_out = totals
        return self._worked_out

    def _burden(self) -> tuple[dict[str, int], int, Values]:
        """Its `adds`, how many helpless conditions it has, and the game's entry.

        Every picture asks, and decoding all that a character holds takes longer than a picture.
        """
        items, conditions = self.sheet.get("items", []), self.sheet.get("conditions", [])
        holding = (self.own.packed, items, conditions, self._changed)
        known, burden = _burden_cache[0]
        if known != holding:
            adds: dict[str, int] = {}
            restraints = 0
            for kind, written in ((ITEM, items), (CONDITION, conditions)):
                for name in set(written) | set(self._changed):
                    if entry := self.count(kind, name) and self.own.get(kind, name):
                        restraints += entry.get("helpless", 0)
                        for target, amount in entry["adds"].items():
                            adds[target] = adds.get(target, 0) + amount
            burden = adds, restraints, self.own.game()
            _burden_cache[0] = holding, burden
        return burden

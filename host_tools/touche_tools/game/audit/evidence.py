"""What the audit reads."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from touche_tools.game.house_rules import Values
from touche_tools.game.keys import RootKey
from touche_tools.game.timeline import Timeline

Progress = Callable[[str, int, int], None]  # `journals` or `fights`, how many are done, of how many

# A volume's origin.
ISSUED = "issued"
COPIED = "copied"  # a spare, or restored from a backup
REBORN = "character"  # by an order, which is the last entry of its parent
FOUND = "found"  # this laptop has not made it


@dataclass(frozen=True)
class Entry:
    number: int
    volume: int
    serial: int
    offset: int
    end: int  # the place that follows it
    changes: Values
    record: Any  # a `records.Entry`, if the badge was honest; empty if it has none


@dataclass(frozen=True)
class Volume:
    number: int
    volume: int
    began: int  # game time
    count: int  # of its entries that have been collected
    papers: Sequence[Values]  # what it may have begun with: each has `sheet` and `monsters`
    origin: str = ISSUED
    begins: int = 0  # its first serial
    parent: int | None = None  # the volume that it was copied from, or goes on from
    replaced: int | None = None  # when another badge took its place
    sure_at: int = -1  # at this serial its clock was known to be right
    is_wiped: bool = False  # after it was read to its end
    lost_to: int = -1  # the badge itself was read up to this serial
    rewritten: Sequence[int] = ()  # the serials that came twice, with different contents


@dataclass(frozen=True)
class MastersBadge:
    official: int
    began: int
    replaced: int | None
    unloaded: int  # the clock up to which the laptop has all that it ordered and collected
    is_revoked: bool


class Evidence(Protocol):
    root: RootKey
    epoch: int  # the wall's time at game time 0
    rulebooks: list[Values]
    decrees: Timeline
    volumes: list[Volume]  # the characters', oldest first
    orders: list[list[Any]]  # as their issuers recorded them
    masters: list[MastersBadge]

    def entries(self, volume: int, after: int = -1) -> Iterable[Entry]:
        """In the order of their serials."""

    def inherited(self, volume: int) -> Iterable[Entry]:
        """The effects that a spare began with; the first is only a starting point."""

    def fights(self) -> Mapping[bytes, int]:
        """How many entries each fight has, in all volumes."""

    def fight_entries(self, fight: bytes) -> Iterable[Entry]:
        """By volume, oldest first, and then by serial."""

"""Matches the orders in a badge's journal with their issuers' own records."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from touche.codec.cbor import shaped
from touche.link.crypto import digest
from touche.orders.announcement import Announcement
from touche.orders.order import BROADCASTS, CONSOLE_NUMBER, Order
from touche_tools.game.audit.absences import CHECKPOINT_SECONDS
from touche_tools.game.audit.evidence import FOUND, Entry, Evidence, MastersBadge, Volume
from touche_tools.game.audit.findings import Finding, Kind, Report


@dataclass(frozen=True)
class Obeyed:
    key: str
    volume: int  # that it was made out for
    official: int
    name: str
    kind: str
    issued: int  # game time
    clock: int
    schedule: str = ""  # the key of the one that came with a phase
    top_up: tuple[int, str] | None = None  # a planned phase that nobody has announced, and when


def obeyed_in(entry: Entry) -> Obeyed:
    order = Order(*shaped(entry.record["order"], int, str, int, int, int, str, str, object))
    signer = (order.journal_id, order.official, order.name)
    obeyed = Obeyed(_key(order), *signer, order.kind, order.clock, entry.changes["clock"])
    if order.kind != "phase":
        return obeyed
    rank, value = order.argument
    heard = Announcement(rank, order.name, value)
    top_up = None if heard.name else (heard.begins, heard.phase)
    return replace(obeyed, schedule=_schedule_key(value), top_up=top_up)


class OrderBook:
    def __init__(self, evidence: Evidence) -> None:
        self._masters = evidence.masters
        self._known = {_key(Order(*order)) for order in evidence.orders}
        self._known |= {_decree_key(d.kind, d.rank, d.value) for d in evidence.decrees.made}
        self._known |= {_decree_key("rules", b["edition"][0], None) for b in evidence.rulebooks}
        self._timeline = evidence.decrees
        phases = [each.value for each in evidence.decrees.made if each.kind == "phase"]
        self._schedules = {"", *map(_schedule_key, phases)}

    def is_all_unloaded(self, clock: int) -> bool:
        """Whether no master in the field can still hold anything from before this time."""
        return all(_is_unloaded(each, clock) for each in self._masters if not each.is_revoked)

    def check(self, volume: Volume, obeyed: Iterable[Obeyed], report: Report) -> None:
        seen = set()
        for each in obeyed:
            facts = {"order": each.kind, "official": each.official, "name": each.name}
            finding = Finding(Kind.ORDER, [volume.number], each.clock, None, facts)
            if (each.key, each.schedule) in seen or each.volume != volume.volume:
                report.add(finding)
            elif not self._is_known(each):
                report.add(finding, self._would_be_known(each, volume))
            seen.add((each.key, each.schedule))

    def _is_known(self, order: Obeyed) -> bool:
        is_planned = order.top_up is not None and self._timeline.was_planned(*order.top_up)
        return (is_planned or order.key in self._known) and order.schedule in self._schedules

    def _would_be_known(self, order: Obeyed, volume: Volume) -> bool:
        if order.kind in BROADCASTS:  # any master may have made it
            return self.is_all_unloaded(order.clock)
        issued = min(order.issued, order.clock + CHECKPOINT_SECONDS)
        own = [each for each in self._masters if each.official == order.official]
        if not own and volume.origin == FOUND and order.official != CONSOLE_NUMBER:
            return False  # the laptop has not issued this badge, so it may not know every master
        return all(_is_unloaded(each, issued) for each in own)


def _is_unloaded(badge: MastersBadge, clock: int) -> bool:
    was_in_use = badge.began <= clock and (badge.replaced is None or clock <= badge.replaced)
    return badge.unloaded > clock or not was_in_use


def _key(order: Order) -> str:
    if order.kind in BROADCASTS:  # each master signs it anew
        return _decree_key(order.kind, *order.argument)
    return digest(order.pack()).hex()


def _decree_key(kind: str, rank: int, value: Any) -> str:
    return digest(kind, rank, value[:2] if kind == "phase" else None).hex()


def _schedule_key(value: list[Any]) -> str:
    return digest(value[3:]).hex() if value[3:] else ""

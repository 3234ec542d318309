"""What goes out to badges: the console's queued and broadcast orders, each signed for its badge."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from touche.orders.order import CONSOLE, CONSOLE_NUMBER, Order
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.officials import Officials
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.shapes import Status

COLLECT_AGAIN = 0  # in place of an order's sequence number


class Job(NamedTuple):
    """What a master's badge is to do when it meets one badge."""

    number: int
    journal_id: int
    sequence: int
    content: list[bytes] | int  # a signed order, or the offset from which to collect again


@dataclass(frozen=True)
class Outbox:
    _db: Database
    _journals: Journals
    _orders: Orders
    _officials: Officials
    _broadcasts: Broadcasts

    def signed(self, order: QueuedOrder) -> list[bytes]:
        return self._sign(order.number, order.items())

    def hand_out(self) -> list[Job]:
        """All that a master's badge should carry. From now on none of it can be cancelled."""
        with self._db.transaction():
            waiting = _in_turn(self._orders.waiting())
            for order in waiting:
                self._orders.note_handed(order)
        jobs = [Job(e.number, e.journal_id, e.sequence, self.signed(e)) for e in waiting]
        return jobs + [Job(*e.journal.key, COLLECT_AGAIN, e.offset) for e in self._journals.gaps()]

    def next_for(self, journal: Journal) -> QueuedOrder | None:
        """The order to deliver by cable now."""
        with self._db.transaction():
            for order in self._orders.waiting_for(journal):
                self._orders.note_handed(order)
                return order
        return None

    def broadcasts_for(self, status: Status) -> list[list[bytes]]:
        """Those that this badge lacks, the rules first. They go by rank, and have no sequence."""
        signer = [status.journal_id, CONSOLE, CONSOLE_NUMBER, 0, self._db.clock()]
        timeline, told = self._broadcasts.timeline(), []
        for kind, each in sorted(timeline.latest.items(), reverse=True):
            if kind == "phase" and timeline.announcement:
                if news := timeline.announcement.news_for(status.ranks, status.clock):
                    told.append([news.name, kind, [news.rank, news.value()]])
            elif each.rank > status.ranks.get(kind, 0):
                told.append([each.name, kind, [each.rank, each.value]])
        return [self._sign(status.number, signer + each) for each in told]

    def revocations(self) -> list[list[int | bytes]]:
        return [self._db.root.revocation(official) for official in self._officials.revoked()]

    def _sign(self, number: int, items: list[Any]) -> list[bytes]:
        order, root = Order(*items), self._db.root
        order.countersign = root.countersign(number, items)
        return order.seal(root.for_console(number))


def _in_turn(waiting: list[QueuedOrder]) -> list[QueuedOrder]:
    """Of two with one number a badge obeys one. The other, and all behind it, wait for that."""
    due: list[QueuedOrder] = []
    numbers: set[tuple[int, int]] = set()
    held_up: set[int] = set()
    for order in waiting:
        if (order.journal_id, order.sequence) in numbers:
            held_up.add(order.journal_id)
        numbers.add((order.journal_id, order.sequence))
        if order.journal_id not in held_up:
            due.append(order)
    return due

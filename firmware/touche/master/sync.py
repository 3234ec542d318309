"""A master's sync with one badge, as scripts that yield (request, argument) for each answer."""

from __future__ import annotations

from touche import overlays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.master.batch import Batch
    from touche.master.office import Office
    from touche.orders.service import Status
    from touche.rules.requests import Steps

_IN_HAND_BYTES = 12 * 1024  # a piece that arrives, the one before, and their batch
_MOST_PIECES = 24  # in one sync, so that one long journal does not hold up the round


class BadgeSync:
    def __init__(self, office: Office) -> None:
        self.collects = True  # False breaks the collecting off: orders go before records
        self._office = office
        self._piece: tuple[Status, int, list[bytes]] | None = None  # that has just come
        self._batch: Batch | None = None
        self._stored_to = 0  # the offset up to which the spool has the journal
        self._is_refused = False  # by the flash
        self._has_told = False  # the badge something, so that its status is out of date

    def whole(self, can_relay: bool = False) -> Steps:
        """Returns whether nothing is left to collect."""
        status: Status = yield "card", None
        serial = status["serial"]
        yield from self._tell_news(status, can_relay)
        if not self.collects:
            return False
        is_all = yield from self._collect_what_is_wanted(status)
        if not (yield from self._deliver_orders(status, is_all)):
            return True

        if self._has_told or status["open"]:  # collecting may have closed some fights
            status = yield "card", None
        if not self._office.spool.is_full():
            self._office.spool.put_status(self._office.store.now, status)
        if is_all and status["serial"] != serial:
            is_all = yield from self._collect(status, status["collected"])
        return is_all

    def pack_piece(self) -> bool:
        """False if none waits. The best time is while the other badge works on the next request."""
        piece, self._piece = self._piece, None
        if piece and not self._is_refused:
            from touche.master.batch import Batch

            (status, offset, parts), spool = piece, self._office.spool
            batch = self._batch = self._batch or Batch(status, spool.window, spool.next_file())
            for part in parts:
                batch.add(offset, part)
                offset += len(part)
            if batch.is_full():
                self._store_batch()
        return piece is not None

    def _tell_news(self, status: Status, can_relay: bool) -> Steps:
        from touche.master.courier import Courier

        courier = Courier(self._office)
        yield from courier.tell_time(status)
        yield from courier.tell_broadcasts(status)
        if can_relay:
            yield from courier.hand_over_bulletin(status)
        self._has_told = courier.has_told

    def _deliver_orders(self, status: Status, is_all_collected: bool) -> Steps:
        """Returns whether the badge is still the one that we reached."""
        from touche.master.courier import Courier

        courier = Courier(self._office)
        yield from courier.deliver_owed(status)
        is_the_same = yield from courier.deliver_queued(status, is_all_collected)
        self._has_told = self._has_told or courier.has_told
        return is_the_same

    def _collect_what_is_wanted(self, status: Status) -> Steps:
        """The laptop repeats its wish to have a part again, until that part reaches it."""
        office, number, offset = self._office, status["number"], status["collected"]
        wish = office.queue.next_for(number, status["volume"], -1)
        if not wish or wish.number or office.round.has_recollected(number, wish.content):
            return (yield from self._collect(status, offset))
        is_all = yield from self._collect(status, min(offset, wish.content))
        if self.collects:
            office.round.note_recollected(number, wish.content)
        return is_all

    def _collect(self, status: Status, offset: int) -> Steps:
        """The badge hears that a piece is collected only once the spool has stored it."""
        spool, end, self._stored_to = self._office.spool, status["end"], offset
        if offset < end:
            overlays.make_room(_IN_HAND_BYTES)
        for _ in range(_MOST_PIECES):
            if offset >= end or self._is_refused or spool.is_full() or not self.collects:
                break
            begins, commits, following = yield "journal", offset
            self.pack_piece()
            parts = commits if isinstance(commits, list) else [commits]  # as a radio brings it
            self._piece = (status, begins, parts) if commits else None
            offset = following if commits else end
            commits = parts = []  # or they would take memory until the next has come
        self.pack_piece()
        self._store_batch()
        if self._stored_to != status["collected"]:
            yield "collected", self._stored_to
            status["collected"] = self._stored_to
        return offset >= end or self._is_refused or spool.is_full()

    def _store_batch(self) -> None:
        batch, self._batch = self._batch, None
        if batch and self._office.spool.put_batch(batch.file, batch.encoded()):
            self._stored_to = batch.end
        elif batch:
            self._is_refused = True

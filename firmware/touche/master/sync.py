"""A master's sync with one badge, as scripts that yield (request, argument) for each answer."""

from __future__ import annotations

from touche.orders.announcement import Announcement
from touche.orders.order import BROADCASTS, CONSOLE_NUMBER, DONE, Order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.master.batch import Batch
    from touche.master.office import Office
    from touche.orders.order import SealedOrder
    from touche.orders.service import Status
    from touche.rules.requests import Steps

_SLACK_SECONDS = 5  # between two synced clocks
_MOST_PIECES = 24  # in one sync, so that one long journal does not hold up the round
_LAST_ORDERS = ("character", "wipe")  # after these the badge is no longer the one that we reached


class BadgeSync:
    def __init__(self, office: Office) -> None:
        self.collects = True  # False breaks the collecting off: orders go before records
        self._office = office
        self._store = office.store
        self._piece: tuple[Status, int, list[bytes]] | None = None  # that has just come
        self._batch: Batch | None = None
        self._stored_to = 0  # the offset up to which the spool has the journal
        self._is_refused = False  # by the flash
        self._has_told = False  # the badge something, so that its status is out of date

    def whole(self, can_relay: bool = False) -> Steps:
        """Returns whether nothing is left to collect."""
        status: Status = yield "card", None
        serial = status["serial"]
        yield from self._noting(self.tell_time(status))
        yield from self._noting(self.tell_broadcasts(status))
        held = Announcement.held_in(self._store.state) if can_relay else None
        if held and held.rank > status["ranks"].get("phase", 0):
            yield from self._office.bulletin(held).hand_over()
        if not self.collects:
            return False
        is_all = yield from self._collect_what_is_wanted(status)
        yield from self._deliver_owed(status)
        if not (yield from self._deliver_queued(status, is_all)):
            return True

        if self._has_told or status["open"]:  # collecting may have closed some fights
            status = yield "card", None
        if not self._office.spool.is_full():
            self._office.spool.put_status(self._store.now, status)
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

    def tell_time(self, status: Status) -> Steps:
        now = self._store.now
        if self._store.clock_synced and (
            not status["sure"] or status["clock"] < now - _SLACK_SECONDS
        ):
            yield "clock", now

    def tell_broadcasts(self, status: Status) -> Steps:
        """Those that this badge has obeyed and the other has not."""
        key = self._office.keyring.key_for(status["number"])
        assert key
        for kind in BROADCASTS:
            if news := self._news_for(status, kind):
                rank, name, value = news
                order = self._office.order(status["volume"], 0, kind, [rank, value])
                order.name = name
                yield "obey", order.seal(key)

    def deliver(self, status: Status, sealed: SealedOrder) -> Steps:
        self._has_told = True
        answer = yield "obey", sealed
        self._office.spool.put_receipt(status, Order.inside(sealed), answer)
        return answer

    def _news_for(self, status: Status, kind: str) -> tuple[int, str, object] | None:
        """A broadcast's rank, whose it is, and its value."""
        store = self._store
        if kind == "phase":
            held = Announcement.held_in(store.state)
            news = held.news_for(status["ranks"], store.now) if held else None
            return (news.rank, news.name, news.value()) if news else None
        rank, name, value = store.state.get("decrees", {}).get(kind) or [
            0,
            store.identity["name"],
            0,
        ]
        if kind == "rules":
            rank, value = store.rulebook["edition"][0], store.rulebook
        return (rank, name, value) if rank > status["ranks"].get(kind, 0) else None

    def _noting(self, requests: Steps) -> Steps:
        """For requests whose answers do not matter."""
        for request in requests:
            self._has_told = True
            yield request

    def _deliver_owed(self, status: Status) -> Steps:
        store = self._store
        for owed in store.state.get("owed", ()):
            badge, ruling = owed
            if badge == status["number"]:
                sealed = self._office.issue(status, "ruling", ruling)
                if (yield from self.deliver(status, sealed)) != "full":
                    store.note({"owed": [each for each in store.state["owed"] if each != owed]})

    def _deliver_queued(self, status: Status, is_all_collected: bool) -> Steps:
        """Returns whether the badge is still the one that we reached."""
        after = status["obeyed"].get(str(CONSOLE_NUMBER), 0)
        while queued := self._office.queue.next_for(status["number"], status["volume"], after):
            after, kind = queued.number, Order.inside(queued.content).kind
            if kind == "retire" and not is_all_collected:
                break  # it would switch its radio off
            answer = yield from self.deliver(status, queued.content)
            if answer == DONE and kind in _LAST_ORDERS:
                return False
            if answer == "full":
                break  # a later one must not overtake it
        return True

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

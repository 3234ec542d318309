"""A master's sync with one badge, as scripts that yield (request, argument) for each answer."""

from __future__ import annotations

from touche.orders.announcement import Announcement
from touche.orders.order import BROADCASTS, CONSOLE_NUMBER, DONE, Order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.master.office import Office
    from touche.orders.order import SealedOrder
    from touche.orders.service import Status
    from touche.rules.requests import Steps

_SLACK_SECONDS = 5  # between two synced clocks
_MOST_PIECES = 24  # in one sync, so that one long journal does not hold up the round
_LAST_ORDERS = ("character", "wipe")  # after these the badge is no longer the one that we reached


class BadgeSync:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._store = office.store

    def whole(self) -> Steps:
        """Returns whether nothing is left to collect."""
        status: Status = yield "card", None
        serial = status["serial"]
        yield from self.tell_time(status)
        yield from self.tell_broadcasts(status)
        is_all = yield from self._collect_what_is_wanted(status)
        yield from self._deliver_owed(status)
        if not (yield from self._deliver_queued(status, is_all)):
            return True

        status = yield "card", None
        if not self._office.spool.is_full():
            self._office.spool.put_status(self._store.now, status)
        if is_all and status["serial"] != serial:
            is_all = yield from self._collect(status, status["collected"])
        return is_all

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
        office.round.note_recollected(number, wish.content)
        return is_all

    def _collect(self, status: Status, offset: int) -> Steps:
        """The badge hears that a piece is collected only once the spool has stored it."""
        spool, has_more = self._office.spool, False
        for _ in range(_MOST_PIECES):
            if spool.is_full():
                break
            begins, commits, following = yield "journal", offset
            has_more = bool(commits) and spool.put_journal(status, begins, commits)
            if not has_more:
                break
            offset = following
        if offset != status["collected"]:
            yield "collected", offset
        return not has_more or spool.is_full()

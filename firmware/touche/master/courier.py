"""What a master tells one badge, as scripts that yield (request, argument) for each answer."""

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
_LAST_ORDERS = ("character", "wipe")  # after these the badge is no longer the one that we reached


class Courier:
    def __init__(self, office: Office) -> None:
        self.has_told = False  # the badge something, so that its status is out of date
        self._office = office
        self._store = office.store

    def tell_time(self, status: Status) -> Steps:
        now = self._store.now
        if self._store.clock_synced and (
            not status["sure"] or status["clock"] < now - _SLACK_SECONDS
        ):
            self.has_told = True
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
                self.has_told = True
                yield "obey", order.seal(key)

    def hand_over_bulletin(self, status: Status) -> Steps:
        """If the badge is behind: it then passes the phase on to others."""
        held = Announcement.held_in(self._store.state)
        if held and held.rank > status["ranks"].get("phase", 0):
            yield from self._office.bulletin(held).hand_over()

    def deliver(self, status: Status, sealed: SealedOrder) -> Steps:
        self.has_told = True
        answer = yield "obey", sealed
        self._office.spool.put_receipt(status, Order.inside(sealed), answer)
        return answer

    def deliver_owed(self, status: Status) -> Steps:
        store = self._store
        for owed in store.state.get("owed", ()):
            badge, ruling = owed
            if badge == status["number"]:
                sealed = self._office.issue(status, "ruling", ruling)
                if (yield from self.deliver(status, sealed)) != "full":
                    store.note({"owed": [each for each in store.state["owed"] if each != owed]})

    def deliver_queued(self, status: Status, is_all_collected: bool) -> Steps:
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

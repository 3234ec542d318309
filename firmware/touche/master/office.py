"""A master's own things: keys, queued orders and spool, the lock, and the orders that they give."""

from __future__ import annotations

from binascii import crc32

from touche.codec.cbor import shaped
from touche.master.keyring import Keyring
from touche.master.queue import OrderQueue
from touche.master.spool import Spool
from touche.orders.order import DONE, TEXT_MARK
from touche.rules.requests import MASTER, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.orders.announcement import Announcement
    from touche.orders.bulletin import Bulletin
    from touche.orders.order import Order, Ruling, SealedOrder
    from touche.orders.service import FightSummary, Status
    from touche.rules.character import Change
    from touche.store.character import CharacterStore

_OPEN_SECONDS = 300
_MOST_OWED = 6
_MOST_REMEMBERED = 200
_MOST_RECOLLECTED = 32
_ADDRESS_BITS = 14  # with a badge's number, a small integer


class Round:
    """When each badge is due for its next sync. It is forgotten at a restart."""

    def __init__(self, store: CharacterStore) -> None:
        self.syncs = 0  # that have ended well
        self.calls = 0  # of `seek`, so that a sync can tell that one came meanwhile
        self.is_announcing = False  # everyone in reach is to be told before anyone is collected
        self._store = store
        self._due_at: dict[int, int] = {}
        self._recollected: list[tuple[int, int]] = []  # badges' numbers, and offsets

    def is_due(self, number: int, address: bytes) -> bool:
        """During an announcement each badge is due only once."""
        due_at = self._due_at.get(_key(number, address))
        return due_at is None or (due_at <= self._store.now and not self.is_announcing)

    def put_off(self, number: int, address: bytes, seconds: int) -> None:
        now = self._store.now
        if len(self._due_at) >= _MOST_REMEMBERED:
            self.is_announcing = False  # it can no longer tell who has been told
            soonest = max(now, min(self._due_at.values()))
            self._due_at = {key: at for key, at in self._due_at.items() if at > soonest}
        self._due_at[_key(number, address)] = now + seconds

    def seek(self, number: int) -> None:
        """Makes that badge due at once. 0 is everyone."""
        self.calls += 1
        for key in list(self._due_at):
            if number in (0, key >> _ADDRESS_BITS):
                del self._due_at[key]

    def announce(self) -> None:
        """This badge has a new broadcast order to pass on."""
        self.is_announcing = True
        self.seek(0)

    def note_sync(self, has_ended_well: bool) -> None:
        self.syncs += has_ended_well

    def has_recollected(self, number: int, offset: int) -> bool:
        return (number, offset) in self._recollected

    def note_recollected(self, number: int, offset: int) -> None:
        self._recollected = self._recollected[1 - _MOST_RECOLLECTED :] + [(number, offset)]


def _key(number: int, address: bytes) -> int:
    """A spare has the number of the badge that it replaces, which may yet turn up."""
    return number << _ADDRESS_BITS | crc32(address) & (1 << _ADDRESS_BITS) - 1


class Office:
    def __init__(self, store: CharacterStore) -> None:
        self.store = store
        self.keyring = Keyring(store.folder)
        self.queue = OrderQueue(store.folder)
        self.spool = Spool(store.folder)
        self.round = Round(store)
        self._open_until = 0
        self._bulletin: Bulletin | None = None

    def is_open(self) -> bool:
        return self.store.now < self._open_until

    def keep_open(self) -> None:
        self._open_until = self.store.now + _OPEN_SECONDS

    def lock(self) -> None:
        self._open_until = 0

    def order(self, journal_id: int, number: int, kind: str, argument: object) -> Order:
        from touche.orders.order import Order

        me, now = self.store.identity["office"], self.store.now
        return Order(journal_id, MASTER, me["official"], number, now, me["name"], kind, argument)

    def issue(
        self, status: Status, kind: str, argument: Any, text: str = "", clock: int | None = None
    ) -> SealedOrder:
        """Stores an order for that badge. Raises `OSError`.

        Its number is never below the clock, so it outgrows those of this master's earlier badge.
        A ruling is owed to the fight's other side too, until this badge or the laptop delivers it.
        The orders of a group share a `clock`, and may have a `text` for the player.
        """
        store, badge = self.store, status["number"]
        number = max(store.now, store.state.get("issued", 0) + 1)
        order = self.order(status["volume"], number, kind, argument)
        order.clock = order.clock if clock is None else clock
        order.name += text and TEXT_MARK + text
        owed = store.state.get("owed", [])
        if kind == "ruling" and [badge, argument] not in owed:
            other = argument["b"] if argument["a"] == badge else argument["a"]
            owed = owed[1 - _MOST_OWED :] + [[other, argument]]
        store.commit(
            {"issued": number, "owed": owed}, {"issued_to": badge, "ordered": order.pack()}
        )
        key = self.keyring.key_for(badge)
        assert key
        return order.seal(key)

    def ruling_on(
        self,
        number: int,
        fight: FightSummary,
        winner: str | None,
        changes: dict[str, list[Change]] | None,
    ) -> Ruling:
        """`fight` is as badge `number` tells it. The rank outdoes any that it has obeyed."""
        clock = max(self.store.now, (fight["rank"] or [0])[0] + 1)
        a, b = (number, fight["peer"]) if fight["side"] == A else (fight["peer"], number)
        return {
            "fight": fight["fight"],
            "rank": [clock, self.store.identity["office"]["official"]],
            "system": fight["system"],
            "a": a,
            "b": b,
            "winner": winner,
            "changes": changes,
        }

    def broadcast(self, kind: str, value: object) -> bool:
        """This badge obeys it, and so begins to pass it on. False if the flash refuses."""
        from touche.orders.announcement import Announcement
        from touche.orders.executor import Executor

        store = self.store
        held = store.ranks().get(kind, 1)
        if kind == "phase" and (latest := Announcement.held_in(store.state)):
            held = latest.topped_up(store.now).rank
        rank = held + 1 if kind == "day" else max(held + 1, store.now)
        order = self.order(store.identity["volume"], 0, kind, [rank, value])
        self.round.announce()
        return Executor(store).carry_out(order) == DONE

    def bulletin(self, held: Announcement) -> Bulletin:
        """Signing takes about a second, so one serves for half of its life. Raises `OSError`."""
        from touche.orders.bulletin import LIFE_SECONDS, Bulletin

        last, argument = self._bulletin, [held.rank, held.value()]
        is_fresh = last and self.store.now < last.order.clock + LIFE_SECONDS // 2
        if not (last and is_fresh and last.order.argument == argument):
            order = self.order(0, 0, "phase", argument)
            order.name = held.name
            last = self._bulletin = Bulletin.signed(order, self.keyring.keys())
        return last

    def answer_laptop(self, request: str, argument: Any) -> bool | None:
        """To `drop`, `seek` or `errands`. Raises `ValueError`, or `OSError`."""
        if request == "drop":
            return self.spool.drop(*shaped(argument, str, int))
        badges = [argument] if request == "seek" else self.queue.add(*shaped(argument, bool, list))
        for number in badges:
            self.round.seek(number)
        return None

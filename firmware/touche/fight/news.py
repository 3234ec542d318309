"""What the player has yet to be told."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.fight.fight import Fight
    from touche.store.records import Entry, FightRecord

# What a `Reminder` says of its fight.
UNSETTLED, INVITED, SEE_MASTER = "unsettled", "invited", "master"
LOW_BATTERY = "battery"  # the subject of plain `News`

_MOST = 4


class News:
    def __init__(self, subject: object) -> None:
        self.subject = subject  # such as a fight's id: later news of it replaces this
        self.is_seen = False

    def mark_seen(self) -> None:
        """If a fight takes the screen now, this need not come back afterwards."""
        self.is_seen = True


class Settled(News):
    def __init__(self, fight: Fight, entry: Entry) -> None:
        super().__init__(fight.id)
        self.result, self.about = entry["result"], entry["about"]
        self.preset, self.is_late = fight.preset, fight.is_late
        self.shown, self.unread = fight.exchange.shown, fight.exchange.unread


class Refusal(News):
    def __init__(self, fight_id: bytes | None, reason: str, is_ours: bool) -> None:
        super().__init__(fight_id)
        self.reason = reason
        self.is_ours = is_ours  # the cause lies with this badge


class Reminder(News):
    def __init__(self, kind: str, record: FightRecord) -> None:
        super().__init__(record["id"])
        self.kind = kind
        self.record = record


class Obeyed(News):
    """An order, or the beginning of a planned phase."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset  # of its entry in the journal


class Inbox:
    """The player reads the latest first."""

    def __init__(self) -> None:
        self.items: list[News] = []

    def tell(self, news: News) -> None:
        older = [each for each in self.items if each.subject != news.subject]
        self.items = older[1 - _MOST :] + [news]

    def latest(self) -> News | None:
        return self.items[-1] if self.items else None

    def dismiss(self, news: News) -> None:
        self.items = [each for each in self.items if each is not news]

    def dismiss_seen(self) -> None:
        self.items = [each for each in self.items if not each.is_seen]

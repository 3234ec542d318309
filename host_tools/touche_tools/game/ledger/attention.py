"""What a master should look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.characters import Characters
from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.fights import UNCONFIRMED, Fight, Fights
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.standing import Standing
from touche_tools.game.officials import checked_name
from touche_tools.language import _

# Most urgent first.
KINDS = (
    "dying",
    "for_master",
    "call_master",
    "trouble",  # a badge shows "see a master"
    "refused",  # an order of the console's
    "unknown_fate",  # an order whose record, if there was one, the badge has lost
    "unsent",  # an encounter is over, and its wounds wait for Send
    "unsettled",
    UNCONFIRMED,  # a ruling that so far only a player's journal has
    "disputed",
    "unanswered",
)
_OF_FIGHTS = ("for_master", "call_master", "unsettled", UNCONFIRMED, "disputed", "unanswered")
_UNDER_WAY_S = 120  # a younger fight that has no result is probably just going on
_OPEN = """concern = ?1 AND clock <= ?2
    AND NOT EXISTS (SELECT 1 FROM dismissals WHERE kind = ?1 AND subject = id)"""


class EncounterName(NamedTuple):
    number: int
    title: str


class _Onset(NamedTuple):
    serial: int
    clock: int | None


@dataclass(frozen=True)
class Concern:
    kind: str
    subject: bytes
    clock: int | None  # when it began, if that is known
    numbers: tuple[int, ...]
    fight: Fight | None = None
    standing: Standing | None = None
    order: QueuedOrder | None = None
    encounter: EncounterName | None = None

    @property
    def key(self) -> str:
        """For `dismiss`."""
        return f"{self.kind}:{self.subject.hex()}"


@dataclass(frozen=True)
class Attention:
    _db: Database
    _entries: Entries
    _orders: Orders
    _fights: Fights
    _broadcasts: Broadcasts
    _characters: Characters

    def concerns(
        self,
        cast: list[Standing] | None = None,
        most_of_a_kind: int = 50,
        further: Sequence[Concern] = (),
    ) -> list[Concern]:
        """In the order of `KINDS`, and then newest first. `cast` saves reading it again.

        `further` are those that the ledger cannot see: encounters are kept in files.
        """
        found = self._besides_fights(cast, further)
        in_earnest = self._broadcasts.outside_practice("clock")
        for kind in _OF_FIGHTS:
            for fight in self._fights.where(*self._open(kind, in_earnest), limit=most_of_a_kind):
                found.append(Concern(kind, fight.id, fight.clock, (fight.a, fight.b), fight))
        return sorted(found, key=lambda each: (KINDS.index(each.kind), -(each.clock or 0)))

    def counts(
        self, cast: list[Standing] | None = None, further: Sequence[Concern] = ()
    ) -> dict[str, int]:
        found, in_earnest = dict.fromkeys(KINDS, 0), self._broadcasts.outside_practice("clock")
        for each in self._besides_fights(cast, further):
            found[each.kind] += 1
        for kind in _OF_FIGHTS:
            found[kind] = self._fights.count_where(*self._open(kind, in_earnest))
        return found

    def dismiss(self, key: str, by: str) -> None:
        """It comes back if it becomes a concern of another kind, or the character changes."""
        kind, _mark, text = key.partition(":")
        try:
            subject = bytes.fromhex(text)
        except ValueError:
            subject = b""
        if kind not in KINDS or not subject:
            raise UserError(_("{key!r} names nothing that needs attention.").format(key=key))
        signed = {"name": checked_name(by), "clock": self._db.clock()}
        self._db.insert("dismissals", "OR IGNORE", kind=kind, subject=subject, **signed)

    def _open(self, kind: str, in_earnest: str) -> tuple[str, str, int]:
        latest = self._db.clock() - _UNDER_WAY_S if kind == "unsettled" else 2**32
        return f"{_OPEN} AND {in_earnest}", kind, latest

    def _besides_fights(
        self, cast: list[Standing] | None, further: Sequence[Concern]
    ) -> list[Concern]:
        found = [each for each in further if not self._is_dismissed(each)]
        for standing in self._characters.cast() if cast is None else cast:
            if standing.journal and standing.on_badge:
                found += self._of_badge(standing, standing.journal)
        for order in self._orders.gone_wrong():
            kind = "refused" if order.status == "refused" else "unknown_fate"
            subject = f"order/{order.id}".encode()
            concern = Concern(kind, subject, order.clock, (order.number,), order=order)
            found += [] if self._is_dismissed(concern) else [concern]
        return found

    def _of_badge(self, standing: Standing, journal: Journal) -> list[Concern]:
        """A dismissal names how far the journal was known, and covers all that began by then."""
        onsets = {}
        if standing.is_dying and not standing.dead:
            onsets["dying"] = self._began_dying(journal, standing.state)
        if standing.trouble:
            onsets["trouble"] = self._last_cause_of_trouble(journal)
        found = []
        for kind, (serial, clock) in onsets.items():
            query = "SELECT CAST(subject AS TEXT) FROM dismissals WHERE kind = ?"
            dismissed = [each.partition("/") for each in self._db.column(query, kind)]
            own = [
                to
                for whose, _unused, to in dismissed
                if whose == str(journal.id) and to.isdecimal()
            ]
            if all(int(to) < serial for to in own):
                subject = f"{journal.id}/{max(serial, journal.known_to)}".encode()
                found.append(Concern(kind, subject, clock, (journal.number,), standing=standing))
        return found

    def _began_dying(self, journal: Journal, state: int) -> _Onset:
        """A phase or a restart writes the condition anew, and begins nothing."""
        onset = _Onset(journal.written.serial + 1 if journal.written else 0, None)
        for entry in self._entries.newest_first(*journal.key, "has_condition"):
            is_dying, is_revived = _dying_after(entry, state)
            if not is_dying:
                break
            onset = _Onset(entry.serial, entry.clock)
            if is_revived:
                break
        return onset

    def _last_cause_of_trouble(self, journal: Journal) -> _Onset:
        """When it began is in no record. A later fight, or `clear`, makes it news again."""
        for entry in self._entries.newest_first(*journal.key, "kind IN ('result', 'order')"):
            if entry.kind == "result" or entry.order_kind == "clear":
                return _Onset(entry.serial, None)
        return _Onset(0, None)

    def _is_dismissed(self, concern: Concern) -> bool:
        query = "SELECT 1 FROM dismissals WHERE kind = ? AND subject = ?"
        return bool(self._db.value(query, concern.kind, concern.subject))


@lru_cache(maxsize=8192)
def _dying_after(entry: Entry, state: int) -> tuple[bool, bool]:
    """And whether by `revive`. Decoding is slow, and the first page asks every few seconds."""
    values = entry.changes["condition"]["values"]
    return values["state"] == state and not values["dead"], entry.order_kind == "revive"

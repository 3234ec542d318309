"""What only an official's badge gives and gets by cable: its spool, its jobs and its keys."""

from touche.codec.cbor import encode
from touche.link.crypto import KEY_BYTES, MOST_OFFICIALS
from touche.master.keyring import KEYS
from touche.master.queue import QUEUE
from touche.master.spool import SPOOL
from touche.store.formats import FOLDER, HEADER, pack_entry
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.badge import UsbBadge
from touche_tools.game.badge_data import last_keyed
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.outbox import COLLECT_AGAIN, Job
from touche_tools.game.ledger.shapes import Status
from touche_tools.game.officials import MASTER, ORGANISER

Carried = dict[int, list[Job]]  # by the journal id of the master's badge

_BYTES_A_REQUEST = 2000  # the badge holds a request in memory several times over
_KEYS_A_REQUEST = 100
_MOST_SPENT = 50  # jobs that are done, and stay on the badge to spare its flash


class Briefing:
    def __init__(self, badge: UsbBadge, ledger: Ledger) -> None:
        self._badge = badge
        self._ledger = ledger

    def empty_spool(self) -> int:
        """A file is dropped only once it is stored, and only if it has not grown meanwhile."""
        new = 0
        for path, size in sorted(self._badge.listing().items()):
            if path.startswith(FOLDER + SPOOL + "/"):
                content = self._badge.file(path, size)
                new += self._ledger.intake.add_spool(content)
                self._badge.request("drop", [path, len(content)])
        return new

    def brief_master(self, status: Status, carried: Carried) -> int:
        """Returns how many jobs it has to do."""
        self._add_keys(MASTER, status.number - FIRST_MASTER_BADGE, status.keys or 0)
        wanted = self._ledger.outbox.hand_out()
        held = self._held(carried.pop(status.journal_id, wanted))
        if held is None:  # some may be another laptop's, and must not be dropped
            size = self._badge.listing().get(FOLDER + QUEUE, 0)
            self._ledger.intake.add_jobs(self._badge.file(FOLDER + QUEUE, size))
            self._ledger.follow_up()
            wanted = self._ledger.outbox.hand_out()
        recalled = self._ledger.orders.recalled()
        spent = [each for each in held or [] if each not in wanted]
        is_stale = len(spent) > _MOST_SPENT or any(
            each.sequence == COLLECT_AGAIN or (each.journal_id, each.sequence) in recalled
            for each in spent
        )
        afresh = held is None or is_stale
        kept = [] if held is None or afresh else held
        batches = _batches([each for each in wanted if each not in kept])
        for count, batch in enumerate(batches or [[]] * afresh):
            self._badge.request("errands", [afresh and count == 0, batch])
        carried[status.journal_id] = kept + [each for batch in batches for each in batch]
        return len(wanted)

    def brief_organiser(self, official: int) -> None:
        size = self._badge.listing().get(FOLDER + KEYS, 0)
        held = (size - len(HEADER)) // KEY_BYTES - MOST_OFFICIALS
        if held >= 0:
            self._add_keys(ORGANISER, official, held)

    def _held(self, expected: list[Job]) -> list[Job] | None:
        """`expected`, if that is what it holds. Another program may have briefed it since."""
        content = HEADER + b"".join(map(pack_entry, expected))
        size = self._badge.listing().get(FOLDER + QUEUE)
        if size is None:
            return []
        if size != len(content):
            return None
        ending = max(0, size - 256)  # which has the tag of the latest order
        is_same = self._badge.file(FOLDER + QUEUE, size, ending) == content[ending:]
        return expected if is_same else None

    def _add_keys(self, role: str, official: int, held: int) -> None:
        """For the characters who have joined since it was provisioned."""
        last = last_keyed(self._ledger.game)
        for first in range(held + 1, last + 1, _KEYS_A_REQUEST):
            numbers = range(first, min(first + _KEYS_A_REQUEST, last + 1))
            keys = self._ledger.database.root.for_official(role, official, numbers)
            self._badge.request("keys", [first, b"".join(keys.values())])


def _batches(wanted: list[Job]) -> list[list[Job]]:
    batches: list[list[Job]] = []
    room = 0
    for job in wanted:
        size = len(encode(job))
        if size > room:
            batches.append([])
            room = _BYTES_A_REQUEST
        batches[-1].append(job)
        room -= size
    return batches

"""The laptop's orders, which a master's badge carries to the badges that they are for."""

from __future__ import annotations

from touche.codec.cbor import shaped
from touche.store.formats import HEADER, Damaged, check_header, pack_entry, read_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUEUE = "/errands"


class QueuedOrder:
    """With `number` 0 it is no order: the laptop wants the journal again from that offset on."""

    def __init__(self, badge: int, journal_id: int, number: int, content: Any) -> None:
        self.badge = badge
        self.journal_id = journal_id
        self.number = number
        self.content = content  # the sealed order, or the offset


class OrderQueue:
    def __init__(self, data_folder: str) -> None:
        self._path = data_folder + QUEUE

    def add(self, afresh: bool, packed: list[Any]) -> list[int]:
        """Returns the badges that they are for. Raises `Malformed`, or `OSError`."""
        data = b"".join(pack_entry(shaped(each, int, int, int, object)) for each in packed)
        with open(self._path, "wb" if afresh else "ab") as file:
            file.write((b"" if file.seek(0, 2) else HEADER) + data)
        return [QueuedOrder(*each).badge for each in packed]

    def next_for(self, badge: int, journal_id: int, after: int) -> QueuedOrder | None:
        """The one with the lowest number above `after`."""
        found = None
        try:
            with open(self._path, "rb") as file:
                check_header(file)
                while packed := read_entry(file):
                    each = QueuedOrder(*packed)
                    is_theirs = (each.badge, each.journal_id) == (badge, journal_id)
                    if is_theirs and after < each.number < (found.number if found else 1 << 32):
                        found = each
        except (OSError, Damaged):
            return None  # an order out of turn would make the badge pass over the earlier for ever
        return found

"""Puts a character on a spare badge, as it was last known."""

import threading
from dataclasses import dataclass
from functools import partial

from touche_tools.device.badge import UsbBadge
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.ledger import Ledger
from touche_tools.language import _
from touche_tools.workflows.backing_up import keep_what_it_holds, papers_of, take_note
from touche_tools.workflows.provisioning import Desk, where_saved
from touche_tools.workflows.reading import health_in_words
from touche_tools.workflows.syncing import sync

# A forgotten request would take the next blank badge hours later, and retire one that works.
REQUEST_MINUTES = 10


@dataclass(frozen=True)
class SpareRequest:
    number: int
    journal_id: int  # the one to replace
    by: str  # empty if the master has given no name
    clock: int


class NextBlank:
    """Whose spare the next blank badge becomes. Any thread may call it.

    There is one request at a time, since a blank badge does not say which master plugged it in.
    """

    def __init__(self) -> None:
        self._request: SpareRequest | None = None
        self._lock = threading.Lock()

    def request(self, ledger: Ledger) -> SpareRequest | None:
        """It stands until the spare exists, and so outlasts a pulled cable."""
        request = self._request
        if request is None or ledger.clock() - request.clock > REQUEST_MINUTES * 60:
            return None
        latest = ledger.journals.replaceable(request.number)
        return request if latest and latest.id == request.journal_id else None

    def claim(self, wanted: SpareRequest, ledger: Ledger) -> SpareRequest:
        """Returns the request that stands, which is an earlier one if there is any."""
        with self._lock:
            self._request = self.request(ledger) or wanted
            return self._request

    def release(self, number: int) -> None:
        with self._lock:
            if self._request and self._request.number == number:
                self._request = None


def replace(desk: Desk, badge: UsbBadge, role: Role) -> str:
    ledger, chip, papers = desk.ledger, badge.hello.id, papers_of(badge)
    take_note(chip, papers, ledger)
    desk.check_usable(badge, papers)
    saved = keep_what_it_holds(badge, ledger)
    old = ledger.journals.replaceable(role.number)
    if old is None:
        raise UserError(
            _("{name} has no badge to replace. `touche provision {number}` gives one.").format(
                name=role.name, number=role.number
            )
        )
    journal_id = ledger.journals.unused_id()
    spare = ledger.spares.made_from(old, desk.fresh_data(role, journal_id))
    desk.install(badge, spare.files, partial(ledger.spares.intend, spare, journal_id, chip), True)
    sync(badge, ledger)  # which brings it the orders that waited for the other

    now = ledger.characters.standing(role.number)
    age = _("never")
    if old.heard is not None:
        age = _("{minutes} min ago").format(minutes=max(0, ledger.clock() - old.heard) // 60)
    new = ledger.journals.get(role.number, journal_id)
    carried = ledger.carry_over.fights_carried_to(new)
    in_doubt = ledger.carry_over.fights_in_doubt(new)
    told = [
        _("Badge {chip} is now {name} ({number}): {noun}.").format(
            chip=chip, name=role.name, number=role.number, noun=health_in_words(now.character)
        )
    ]
    if carried:
        told.append(_("Fights taken from opponents' records: {count}.").format(count=len(carried)))
    if in_doubt:
        told.append(
            _("Fights that this state may lack: {count}. Ask the player if it is right.").format(
                count=len(in_doubt)
            )
        )
    told.append(
        _(
            "The old badge was last heard {hint}; it is retired when a master next meets it."
            " The marker is red until the player sets it."
        ).format(hint=age)
    )
    return " ".join(told) + where_saved(saved)

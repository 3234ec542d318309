"""Who holds which official's number."""

from dataclasses import dataclass

from touche.link.keys import MOST_OFFICIALS
from touche.store.life import FIRST_MASTER_BADGE
from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger, volumes
from touche_tools.game.ledger.volumes import Volume
from touche_tools.game.names import folded
from touche_tools.game.officials import MASTER


@dataclass(frozen=True)
class Official:
    official: int
    role: str  # "master" or "organiser"
    name: str
    number: int  # of its badge
    code: str | None
    revoked_at: int | None
    volume: Volume | None  # its badge's latest, with its `card` and when it was `heard`


def listed(ledger: Ledger) -> list[Official]:
    rows = ledger.execute(
        "SELECT official, role, name, number, code, revoked_at FROM officials ORDER BY official"
    ).fetchall()
    return [
        Official(official, role, name, number, code, revoked_at, volumes.latest(ledger, number))
        for official, role, name, number, code, revoked_at in rows
    ]


def revoked(ledger: Ledger) -> list[int]:
    query = "SELECT official FROM officials WHERE revoked_at IS NOT NULL ORDER BY official"
    return [official for (official,) in ledger.execute(query)]


def serving(ledger: Ledger, role: str, name: str, number: int | None = None) -> Official | None:
    """A master is known by name, and an organiser by its badge's `number`."""
    for each in listed(ledger):
        is_same = folded(each.name) == folded(name) if role == MASTER else each.number == number
        if each.role == role and each.revoked_at is None and is_same:
            return each
    return None


def appoint(
    ledger: Ledger, role: str, name: str, number: int | None = None, code: str | None = None
) -> Official:
    """Whoever serves already keeps their number. Masters count up from 0, organisers down."""
    with ledger.transaction():
        if held := serving(ledger, role, name, number):
            official = held.official
        else:
            free = set(range(MOST_OFFICIALS)) - {each.official for each in listed(ledger)}
            if not free:
                raise UserError(f"All {MOST_OFFICIALS} officials' numbers are in use, or revoked.")
            official = min(free) if role == MASTER else max(free)
        ledger.execute(
            "INSERT INTO officials VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT"
            " DO UPDATE SET name = excluded.name, code = coalesce(excluded.code, code)",
            (official, role, name, number or FIRST_MASTER_BADGE + official, code),
        )
        return next(each for each in listed(ledger) if each.official == official)


def find(ledger: Ledger, wanted: str) -> Official:
    """By its number, or by the name of one who is not revoked."""
    everyone, text = listed(ledger), folded(wanted)
    found = [each for each in everyone if str(each.official) == text]
    found = found or [e for e in everyone if folded(e.name) == text and e.revoked_at is None]
    if len(found) != 1:
        raise UserError(
            f"{wanted!r} is not the number or name of one official. `touche masters list` has them."
        )
    return found[0]


def revoke(ledger: Ledger, official: int) -> None:
    """For good. It holds on each badge once that badge has heard of it."""
    changed = ledger.execute(
        "UPDATE officials SET revoked_at = coalesce(revoked_at, ?) WHERE official = ?",
        (ledger.clock(), official),
    )
    if not changed.rowcount:
        raise UserError(f"There is no official with number {official}.")

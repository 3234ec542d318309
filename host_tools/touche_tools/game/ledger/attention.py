"""What a master should look at."""

from dataclasses import dataclass

from touche.orders.sealing import CONSOLE_NUMBER
from touche.rules.character import DYING
from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger, decreeing, fights, orders, standing
from touche_tools.game.ledger.fight_index import UNCONFIRMED
from touche_tools.game.ledger.fights import Fight
from touche_tools.game.ledger.standing import Standing
from touche_tools.game.officials import checked_name

# Most urgent first.
KINDS = (
    "dying",
    "for_master",
    "call_master",
    "trouble",  # a badge shows "see a master"
    "refused",  # an order of the console's
    "unsettled",
    UNCONFIRMED,  # a ruling that so far only a player's journal has
    "disputed",
    "unanswered",
)
_OF_FIGHTS = ("for_master", "call_master", "unsettled", UNCONFIRMED, "disputed", "unanswered")
_UNDER_WAY_S = 120  # a younger fight that has no result is probably just going on
_OPEN = """FROM fights WHERE concern = ?1 AND clock BETWEEN ?2 AND ?3
    AND NOT EXISTS (SELECT 1 FROM dismissals WHERE kind = ?1 AND subject = id)"""


@dataclass(frozen=True)
class Concern:
    kind: str
    subject: bytes
    clock: int | None
    numbers: tuple[int, ...]
    fight: Fight | None = None
    standing: Standing | None = None
    order: orders.Order | None = None

    @property
    def key(self) -> str:
        """For `dismiss`."""
        return f"{self.kind}:{self.subject.hex()}"


def concerns(
    ledger: Ledger, cast: list[Standing] | None = None, most_of_a_kind: int = 50
) -> list[Concern]:
    """In the order of `KINDS`, and then newest first. `cast` saves reading it again."""
    found = _of_badges(ledger, cast)
    for kind in _OF_FIGHTS:
        query = f"SELECT {fights.COLUMNS} {_OPEN} ORDER BY clock DESC LIMIT ?4"
        for row in ledger.execute(query, (kind, *_period(ledger, kind), most_of_a_kind)):
            fight = fights.from_row(row)
            found.append(Concern(kind, fight.id, fight.clock, (fight.a, fight.b), fight))
    return sorted(found, key=lambda each: (KINDS.index(each.kind), -(each.clock or 0)))


def counts(ledger: Ledger, cast: list[Standing] | None = None) -> dict[str, int]:
    found = dict.fromkeys(KINDS, 0)
    for each in _of_badges(ledger, cast):
        found[each.kind] += 1
    for kind in _OF_FIGHTS:
        values = (kind, *_period(ledger, kind))
        found[kind] = ledger.execute(f"SELECT count(*) {_OPEN}", values).fetchone()[0]
    return found


def dismiss(ledger: Ledger, key: str, by: str) -> None:
    """It comes back if it becomes a concern of another kind, or the character's state changes."""
    kind, _, text = key.partition(":")
    try:
        subject = bytes.fromhex(text)
    except ValueError:
        subject = b""
    if kind not in KINDS or not subject:
        raise UserError(f"{key!r} names nothing that needs attention.")
    ledger.execute(
        "INSERT OR IGNORE INTO dismissals VALUES (?, ?, ?, ?)",
        (kind, subject, checked_name(by), ledger.clock()),
    )


def _period(ledger: Ledger, kind: str) -> tuple[int, int]:
    clock = ledger.clock()
    latest = clock - _UNDER_WAY_S if kind == "unsettled" else 2**32
    return decreeing.made(ledger).end_of_practice(clock), latest


def _of_badges(ledger: Ledger, cast: list[Standing] | None) -> list[Concern]:
    found = []
    for each in standing.cast(ledger) if cast is None else cast:
        is_dying = each.state == DYING and not each.dead
        if each.volume and each.on_badge and (is_dying or each.trouble):
            written = each.volume.written
            subject = f"{each.volume.volume}/{written.serial if written else 0}".encode()
            for kind in ["dying"] * is_dying + ["trouble"] * each.trouble:
                found.append(Concern(kind, subject, each.heard, (each.role.number,), None, each))
    refused = "official = ? AND kind != 'wipe' AND status = 'refused'"
    for order in orders.where(ledger, refused, CONSOLE_NUMBER):
        subject = str(order.sequence).encode()
        found.append(Concern("refused", subject, order.clock, (order.number,), order=order))
    query = "SELECT kind, subject FROM dismissals WHERE kind IN ('dying', 'trouble', 'refused')"
    dismissed = set(ledger.execute(query))
    return [each for each in found if (each.kind, each.subject) not in dismissed]

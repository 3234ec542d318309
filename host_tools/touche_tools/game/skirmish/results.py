"""What an encounter did to its characters, and the orders that take it to their badges."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.attention import Concern, EncounterName
from touche_tools.game.ledger.orders import QueuedOrder
from touche_tools.game.officials import checked_name
from touche_tools.game.skirmish.playing import Situation, replayed
from touche_tools.game.skirmish.record import Record
from touche_tools.game.skirmish.shelf import Shelf
from touche_tools.language import _


@dataclass(frozen=True)
class Result:
    party: str
    number: int
    changes: list[list[Any]]
    order: QueuedOrder | None  # once it is given
    obstacle: str | None  # why none can be given now

    @property
    def is_due(self) -> bool:
        return bool(self.changes) and not (self.order or self.obstacle)


def results(ledger: Ledger, situation: Situation) -> list[Result]:
    found = []
    for member, each in zip(situation.record.members, situation.battle.combatants, strict=True):
        if member.number is None:
            continue
        changes, obstacle = each.changes(), None
        order = _standing_order(ledger, situation.record, member.number)
        if changes and not order:
            try:
                ledger.characters.addressee(member.number)
                ledger.characters.check_changes(member.number, changes)
            except UserError as error:
                obstacle = str(error)
        found.append(Result(each.party, member.number, changes, order, obstacle))
    return found


def send(ledger: Ledger, situation: Situation, by: str) -> None:
    """Gives each character's order once, however often it is called."""
    if situation.waiting:
        raise UserError(_("The encounter is not over yet."))
    name, record = checked_name(by), situation.record
    with ledger.transaction():
        for result in results(ledger, situation):
            if result.is_due:
                attempt = len(_given(ledger, record, result.number))
                cause = f"{_cause(record, result.number)}{attempt}"
                journal = ledger.characters.addressee(result.number)
                ledger.orders.queue(journal, "changes", result.changes, name, cause)


def is_sent(ledger: Ledger, record: Record) -> bool:
    numbers = [member.number for member in record.members if member.number is not None]
    return any(_standing_order(ledger, record, number) for number in numbers)


def unsent(ledger: Ledger) -> list[Concern]:
    """A concern for each encounter that is over, and has changes that nobody has ordered."""
    shelf, found = Shelf(ledger.folder), []
    for number in shelf.numbers():
        with suppress(UserError):  # the list of encounters says what is wrong with it
            record = shelf.read(number)
            changed = _changed_in(record.model_dump_json())
            if owed := tuple(n for n in changed if not _standing_order(ledger, record, n)):
                subject = f"{record.seed}/{record.mark()}".encode()
                name = EncounterName(number, record.title)
                found.append(Concern("unsent", subject, None, owed, encounter=name))
    return found


@lru_cache(maxsize=256)
def _changed_in(stored: str) -> tuple[int, ...]:
    """The characters whom it has changed, if it is over. The first page asks every few seconds."""
    situation = replayed(Record.model_validate_json(stored))
    pairs = zip(situation.record.members, situation.battle.combatants, strict=True)
    changed = [member.number for member, each in pairs if each.changes()]
    return () if situation.waiting else tuple(filter(None, changed))


def _standing_order(ledger: Ledger, record: Record, number: int) -> QueuedOrder | None:
    """One that a master has cancelled may be given again."""
    return next((o for o in _given(ledger, record, number) if o.status != "cancelled"), None)


def _given(ledger: Ledger, record: Record, number: int) -> list[QueuedOrder]:
    return ledger.orders.where("number = ? AND instr(cause, ?) = 1", number, _cause(record, number))


def _cause(record: Record, number: int) -> str:
    return f"encounter:{record.seed}/{number}/"

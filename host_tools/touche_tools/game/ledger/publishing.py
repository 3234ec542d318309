"""Sends the badges in play whatever has changed in the game file and the roster."""

from dataclasses import dataclass

from touche.codec.cbor import encode
from touche_tools.errors import UserError
from touche_tools.game import badge_data, editions
from touche_tools.game.cast import NAME
from touche_tools.game.database import Database
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.journals import Journals, Key
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.officials import checked_name
from touche_tools.game.timeline import Broadcast
from touche_tools.language import _


@dataclass(frozen=True)
class Published:
    rules: Broadcast | None
    sheets: list[QueuedOrder]


@dataclass(frozen=True)
class Publisher:
    _db: Database
    _setup: Setup
    _journals: Journals
    _orders: Orders
    _broadcasts: Broadcasts

    def publish(self, by: str | None = None) -> Published:
        """Refuses rules that have changed and kept their version."""
        return Published(self.publish_rules(by), self.publish_sheets(by))

    def publish_rules(self, by: str | None = None) -> Broadcast | None:
        rulebook = self._setup.game.rulebook
        version = rulebook["edition"][0]
        with self._db.transaction():
            if not editions.earlier_rules(self._db, rulebook):
                return None  # the first edition comes with each badge
            if self._broadcasts.timeline().rank("rules") >= version:
                return None
            editions.record_rules(self._db, rulebook)
            name = checked_name(by or self._setup.usual_name)
            return self._broadcasts.record(Broadcast("rules", version, name, rulebook))

    def publish_sheets(self, by: str | None = None) -> list[QueuedOrder]:
        """An order for each badge whose character is no longer as it was given."""
        name, game, given = checked_name(by or self._setup.usual_name), self._setup.game, []
        with self._db.transaction():
            sheets = self._journals.sheets_given()
            held = {Key(each.number, each.journal_id): each.description for each in sheets}
            for number, journal in self._journals.all_latest().items():
                role = self._setup.roles.get(number)
                if role is None or journal.ended:
                    continue
                was, now = held.get(journal.key), badge_data.description(game, role)
                if encode(was) == encode(now) or not self._orders.are_taken_by(journal):
                    continue
                self._journals.note_sheet(*journal.key, now)
                if was:  # otherwise it was not issued here, and there is no telling
                    self._check_same_character(number, was["name"])
                    sheet = badge_data.papers(game, role)
                    given.append(self._orders.queue(journal, "sheet", sheet, name))
        return given

    def _check_same_character(self, number: int, name: str) -> None:
        """A character put into the middle of the game file's list shifts all that follow it."""
        namesakes = (role for role in self._setup.game.cast if NAME.drawn(role.name) == name)
        now = next((role.number for role in namesakes), number)
        is_imported = self._db.value("SELECT 1 FROM roster WHERE number = ?", number)
        if now != number and not is_imported:
            raise UserError(
                _(
                    "{name} is on badge number {number}, but is number {now} in the game file."
                    " Add new characters at the end, or give it `number = {number}`."
                ).format(name=name, number=number, now=now)
            )

"""Imports a roster into a game that may be in play."""

from dataclasses import dataclass
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.game import key_file, snapshots
from touche_tools.game.database import FILE_NAME, Clock, has_begun, open_database
from touche_tools.game.game_file import Game, load_game_file
from touche_tools.game.ledger import Ledger
from touche_tools.game.roster import store
from touche_tools.game.roster.draft import Draft
from touche_tools.game.roster.importing import Changes, checked_merge, import_roster
from touche_tools.game.roster.rows import Spreadsheet
from touche_tools.game.roster.store import Stored
from touche_tools.language import _


@dataclass(frozen=True)
class Imported:
    changes: Changes
    remarks: list[str]

    def report(self) -> list[str]:
        return self.changes.report() + self.remarks


def import_draft(draft: Draft, *, by: str | None = None, clock: Clock | None = None) -> Imported:
    """Its new words go into the game file first: without them the cast could not be read."""
    written, folder = draft.game(), draft.folder
    if draft.new_words:
        checked_merge(draft.read(written), written, store.stored_in(folder), draft.drops_missing)
        draft.editor().save()
        written = load_game_file(folder)
    return import_cast(
        draft.read(written), written, folder, draft.drops_missing, by=by, clock=clock
    )


def import_cast(
    read: Spreadsheet,
    written: Game,
    folder: Path,
    drop_missing: bool = False,
    *,
    by: str | None = None,
    clock: Clock | None = None,
) -> Imported:
    """Stores the characters, with orders for the badges that they outdate, or else nothing.

    `written` is the game file's game alone.
    """
    is_new = not has_begun(folder)
    if not (folder / FILE_NAME).exists():
        checked_merge(read, written, Stored(), drop_missing)  # a refusal must leave no key behind
    with open_database(folder, clock) as database:
        with database.transaction():
            changes = import_roster(read, written, database, drop_missing)
            game = written.with_roster(store.read(database.execute))
            given = Ledger(folder, database, game).publisher.publish_sheets(by)
        report = []
        if is_new:
            key = folder / key_file.FILE_NAME
            made = _("Made the game's key, {key}. Keep it secret, and keep a copy.")
            report.append(made.format(key=key))
        if given:
            orders = _("Orders with a new sheet, which leave wounds as they are: {count}.")
            report.append(orders.format(count=len(given)))
        try:
            snapshots.take(database, folder)
        except UserError as error:
            warning = _("The import is stored, but no snapshot was taken. {error}")
            report.append(warning.format(error=error))
    return Imported(changes, report)

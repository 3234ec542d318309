"""Imports a roster into a game that may be in play."""

from pathlib import Path

from touche_tools.game import snapshots
from touche_tools.game.database import Clock
from touche_tools.game.game_file import Game
from touche_tools.game.ledger import open_ledger
from touche_tools.game.roster.importing import import_roster
from touche_tools.game.roster.spreadsheet import Spreadsheet


def import_cast(
    read: Spreadsheet,
    written: Game,
    folder: Path,
    drop_missing: bool = False,
    *,
    by: str | None = None,
    clock: Clock | None = None,
) -> list[str]:
    """`import_roster`, then orders for the badges that it outdates, and a snapshot."""
    report = import_roster(read, written, folder, drop_missing)
    with open_ledger(folder, clock) as ledger:
        snapshots.take(ledger.database, folder)
        if given := ledger.publisher.publish_sheets(by):
            report.append(f"Orders with a new sheet, which leave wounds as they are: {len(given)}.")
    return report

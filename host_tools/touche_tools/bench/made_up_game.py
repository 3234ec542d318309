"""A game of any size, made from one troupe that really plays and from copies of its records."""

from dataclasses import replace
from pathlib import Path

from touche_tools.bench.made_up_play import play
from touche_tools.console.papers.spreadsheets import Cell, Table, as_xlsx
from touche_tools.game.ledger import Ledger

DAY_SECONDS = 36_000
_TROUPE = 10
# The columns that differ in a copy. A made-up volume has the number of its badge.
_SHIFTED = {
    "volumes": ("volume",),
    "entries": ("volume", "fight"),
    "fights": ("id", "a", "b"),
    "answers": ("volume",),
}


def write_spreadsheet(path: Path, characters: int) -> None:
    columns = dict.fromkeys(("Character", "Player", "Strength", "Fight", "Duelist", "Notes"), 20)
    rows: list[list[Cell]] = [
        [f"Character {n}", f"Player {n}", 2 + n % 4, n % 5, "yes" if n % 3 else "no", "…" * 40]
        for n in range(1, characters + 1)
    ]
    path.write_bytes(as_xlsx([Table("Cast", columns, rows)]))


def fill(ledger: Ledger, fights: int) -> None:
    """The copies keep the troupe's numbers, which are in their moves, until `hand_out_copies`."""
    troupe = replace(ledger.game, cast=ledger.game.cast[:_TROUPE])
    troupes = len(ledger.game.cast) // len(troupe.cast)
    with ledger.transaction():
        for parcels in play(troupe, -(-fights // troupes), DAY_SECONDS):
            ledger.intake.add_parcels(parcels)
        for table in _SHIFTED:
            _copy_rows(ledger, table, range(_TROUPE, troupes * _TROUPE, _TROUPE))


def hand_out_copies(ledger: Ledger) -> None:
    """Each to a character of its own."""
    with ledger.transaction():
        for table in ("volumes", "entries"):
            ledger.database.execute(f"UPDATE {table} SET number = volume")


def _copy_rows(ledger: Ledger, table: str, shifts: range) -> None:
    def copied(column: str) -> str:
        if column not in _SHIFTED[table]:
            return column
        is_id = column in ("id", "fight")
        return f"CAST(:shift || ':' || {column} AS BLOB)" if is_id else f"{column} + :shift"

    columns = ", ".join(
        copied(row["name"]) for row in ledger.database.execute(f"PRAGMA table_info({table})")
    )
    (last,) = ledger.database.execute(f"SELECT max(rowid) FROM {table}").fetchone()
    query = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE rowid <= :last"
    for shift in shifts:
        ledger.database.execute(query, {"shift": shift, "last": last})

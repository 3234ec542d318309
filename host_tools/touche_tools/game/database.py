"""The game folder's SQLite database: its key and its clock."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from touche_tools.errors import UserError
from touche_tools.game import key_file
from touche_tools.game.key_file import StoredKey
from touche_tools.game.schema import MIGRATIONS
from touche_tools.language import _

FILE_NAME = "game.db"
Execute = Callable[[str], sqlite3.Cursor]
Clock = Callable[[], int]  # game time, in seconds
SCHEMA_VERSION = len(MIGRATIONS)


class CannotStore(UserError):
    """The disk is full, or the file is locked or read-only."""


class Database:
    """One thread's connection."""

    def __init__(self, connection: sqlite3.Connection, key: StoredKey, clock: Clock | None) -> None:
        connection.row_factory = sqlite3.Row
        self.execute = connection.execute
        self.root = key.root
        self.stand_in_clock = clock
        self._connection = connection

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        first: sqlite3.Row | None = self.execute(query, values).fetchone()
        return first

    def column(self, query: str, *values: object) -> list[Any]:
        """The answer to a query for one column."""
        return [value for (value,) in self.execute(query, values)]

    def value(self, query: str, *values: object) -> Any:
        """The same, of its first row alone. None if there is none."""
        (value,) = self.row(query, *values) or (None,)
        return value

    def insert(self, table: str, on_conflict: str = "", /, **columns: object) -> int | None:
        """Returns the row's id. `on_conflict` may be "OR IGNORE" or "OR REPLACE"."""
        names, gaps = ", ".join(columns), ", ".join("?" * len(columns))
        query = f"INSERT {on_conflict} INTO {table} ({names}) VALUES ({gaps})"
        return self.execute(query, tuple(columns.values())).lastrowid

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once, so that what it reads holds until it commits.

        Within another transaction, it is a part of that one.
        """
        if self._connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def clock(self) -> int:
        """Game time now, in seconds."""
        return max(0, self.elapsed())

    def elapsed(self) -> int:
        """The same; but negative if the laptop's clock shows a time before the game began."""
        if self.stand_in_clock:
            return self.stand_in_clock() - int(self.value("SELECT shift FROM game"))
        return int(time.time()) - self.epoch()

    def epoch(self) -> int:
        """The laptop's time at game time 0. It moves with each jump that game time leaves out."""
        epoch: int = self.value("SELECT epoch + shift FROM game")
        return epoch

    def copy_to(self, path: Path) -> None:
        """As of one moment, whatever others write meanwhile."""
        with _connected(path) as copy:
            self._connection.backup(copy)


def has_begun(folder: Path) -> bool:
    return any((folder / name).exists() for name in (FILE_NAME, key_file.FILE_NAME))


@contextmanager
def open_database(folder: Path, clock: Clock | None = None) -> Iterator[Database]:
    """Makes the key and the database on first use, but never a second key for one database."""
    path = folder / FILE_NAME
    if not path.exists():
        key_file.make_key(folder)
    key = key_file.read_key(folder)
    with _connected(path) as connection:
        database = Database(connection, key, clock)
        is_current = _version(database.execute, path) == SCHEMA_VERSION
        with nullcontext() if is_current else database.transaction():  # readers take no write lock
            _migrate(database, path)
            _match_key(database, key, folder)
        yield database


@contextmanager
def peek(folder: Path, least_version: int) -> Iterator[Execute | None]:
    """For reading only. None if there is no database, or it is older than `least_version`."""
    path = folder / FILE_NAME
    if not path.exists():
        yield None
        return
    with _connected(path) as connection:
        connection.execute("BEGIN")  # so that several queries see one state
        yield connection.execute if _version(connection.execute, path) >= least_version else None


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise CannotStore(_("Cannot use {path}: {error}.").format(path=path, error=error)) from None
    except sqlite3.DatabaseError as error:
        raise UserError(
            _(
                "{path} is damaged ({error}). `touche snapshots restore` puts back its latest copy."
            ).format(path=path, error=error)
        ) from None


def _version(execute: Execute, path: Path) -> int:
    version: int = execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise UserError(
            _("{path} was written by a newer Touché. Update this one.").format(path=path)
        )
    return version


def _migrate(database: Database, path: Path) -> None:
    version = _version(database.execute, path)
    for reached, step in enumerate(MIGRATIONS[version:], version + 1):
        for statement in step:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {reached}")


def _match_key(database: Database, key: StoredKey, folder: Path) -> None:
    known = database.value("SELECT key_fingerprint FROM game")
    if known is None:
        database.insert("game", key_fingerprint=key.fingerprint, epoch=key.made_at)
    elif known != key.fingerprint:
        raise UserError(
            _("{path} is another game's key. Put back this game's own.").format(
                path=folder / key_file.FILE_NAME
            )
        )

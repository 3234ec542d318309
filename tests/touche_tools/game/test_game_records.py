import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from touche_tools.errors import UserError
from touche_tools.game.assignments import Assignment, Assignments
from touche_tools.game.backups import Backup, load_backup, save_backup
from touche_tools.game.database import SCHEMA_VERSION, open_database
from touche_tools.game.key_file import make_key

BACKUP = Backup("240a", "0.1.0", {"/data/identity": b"keys" * 50, "/data/journal/000001": b""})


def root_of(folder):
    with open_database(folder) as database:
        return database.root


def test_a_game_keeps_one_private_key(tmp_path):
    assert root_of(tmp_path / "a") == root_of(tmp_path / "a") != root_of(tmp_path / "b")
    assert (tmp_path / "a" / "game.key").stat().st_mode & 0o77 == 0


def newer_schema(folder):
    with closing(sqlite3.connect(folder / "game.db")) as connection:
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")


def change_key(folder, **changes):
    key = folder / "game.key"
    key.write_text(json.dumps(json.loads(key.read_text()) | changes))


MISHAPS = {
    "Cannot read": lambda folder: (folder / "game.key").unlink(),
    "another game's key": lambda folder: ((folder / "game.key").unlink(), make_key(folder)),
    "game.key is damaged": lambda folder: change_key(folder, root="00" * 32),
    "game.key was written by a newer": lambda folder: change_key(folder, format=2),
    "game.db is damaged": lambda folder: (folder / "game.db").write_bytes(b"rubbish" * 99),
    "game.db was written by a newer": newer_schema,
}


@pytest.mark.parametrize("cause", MISHAPS)
def test_a_mishap_is_named_and_nothing_is_written(tmp_path, cause):
    root_of(tmp_path)
    MISHAPS[cause](tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(UserError, match=cause):
        root_of(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failed_replacement_leaves_the_first_badge_in_play(tmp_path):
    name = "Robert'); DROP TABLE assignments;--"
    with open_database(tmp_path) as database, open_database(tmp_path) as second_window:
        Assignments(database).observe("aa", Assignment("aa", 1, name, 1))
        with pytest.raises(UserError, match="is on badge aa"):
            Assignments(second_window).reserve(Assignment("bb", 1, name, 1), replace=False)
        Assignments(database).reserve(Assignment("bb", 1, name, 1), replace=True)
        Assignments(database).observe("bb", None)
        assert Assignments(database).current() == [Assignment("aa", 1, name, 1, "active")]


def test_backups_are_private_and_never_written_over(tmp_path):
    paths = {save_backup(BACKUP, tmp_path) for _ in range(3)}
    assert len(paths) == 3
    assert all(load_backup(path) == BACKUP and path.stat().st_mode & 0o77 == 0 for path in paths)


def test_no_damaged_byte_of_a_backup_reaches_a_badge(tmp_path):
    path = save_backup(BACKUP, tmp_path)
    whole, refused = path.read_bytes(), 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert load_backup(path) == BACKUP
        except UserError:
            refused += 1
    assert refused > len(whole) / 2


def test_a_newer_backup_is_refused(tmp_path):
    with ZipFile(tmp_path / "new.zip", "w") as archive:
        archive.writestr("manifest.json", '{"format": 2}')
    with pytest.raises(UserError, match="newer Touché"):
        load_backup(tmp_path / "new.zip")

import shutil
from datetime import datetime, timedelta

import pytest

from touche_tools.errors import UserError
from touche_tools.game import snapshots
from touche_tools.game.assignments import Assignment, Assignments
from touche_tools.game.database import open_database
from touche_tools.game.game_file import load_game, start_game

COUNT = Assignment("aa", 1, "Count Vorwein", 1, "active")


@pytest.fixture
def taken(tmp_path):
    start_game(tmp_path / "game", "en")
    with open_database(tmp_path / "game") as database:
        Assignments(database).observe("aa", COUNT)
        yield snapshots.take(database, tmp_path / "game"), database


def test_a_private_snapshot_brings_a_game_back_on_another_laptop(tmp_path, taken):
    snapshot, original = taken
    assert snapshot.stat().st_mode & 0o77 == snapshot.parent.stat().st_mode & 0o77 == 0
    snapshots.put_back(shutil.copytree(snapshot, tmp_path / "stick"), tmp_path / "new")
    with open_database(tmp_path / "new") as database:
        assert (database.root, Assignments(database).current()) == (original.root, [COUNT])
    assert load_game(tmp_path / "new") == load_game(tmp_path / "game")


def test_putting_one_back_keeps_what_it_replaces_and_a_damaged_one_changes_nothing(tmp_path, taken):
    folder, snapshot = tmp_path / "game", taken[0]
    (folder / "game.db").write_bytes(b"rubbish" * 99)
    assert (snapshots.put_back(snapshot, folder) / "game.db").read_bytes() == b"rubbish" * 99
    whole = (snapshot / "game.db").read_bytes()
    (snapshot / "game.db").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(UserError, match="is damaged"):
        snapshots.put_back(snapshot, folder)
    assert (folder / "game.db").read_bytes() == whole


def test_the_latest_are_kept_and_fewer_of_the_older(tmp_path):
    start = datetime(2030, 6, 1, 9)
    with open_database(tmp_path) as database:
        for minutes in [0, 5, 10, 20, 1440, 1450, *range(1500, 1560, 10)]:
            now = start + timedelta(minutes=minutes)
            assert bool(snapshots.take_if_due(database, tmp_path, now)) == (minutes != 5)
    kept = " ".join(path.name[6:13] for path in snapshots.listed(tmp_path))
    assert kept == "01-0900 02-0900 02-1000 02-1010 02-1020 02-1030 02-1040 02-1050"


@pytest.mark.parametrize("back", [timedelta(hours=1), timedelta(days=30)])
def test_after_the_clock_has_gone_back_the_new_ones_are_the_latest(tmp_path, back):
    times = [datetime(2030, 10, 27, 1) + timedelta(minutes=10 * step) for step in range(15)]
    with open_database(tmp_path) as database:
        for now in times[:12]:
            snapshots.take(database, tmp_path, now)
        taken = [snapshots.take_if_due(database, tmp_path, now - back) for now in times[12:]]
        assert snapshots.listed(tmp_path)[-3:] == taken
        assert not snapshots.take_if_due(database, tmp_path, times[-1] - back)

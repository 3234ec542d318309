"""Today's tools in the game folder of the release."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.bench import open_bench
from tests.browser import DirectClient
from tests.released import kept
from touche_tools.console.app import console_app
from touche_tools.console.site import Site
from touche_tools.device.image import firmware_files
from touche_tools.game.badge_journal import stored_results, stored_state
from touche_tools.game.ledger import open_ledger

ORDERS = """\
Order 1: ruling for Doctor Yolkina (3), by Anna: delivered.
Order 2: ruling for Baroness Adelaide von Sternaue (4), by Anna: delivered.
Order 3: heal 1 for Captain Rejada (2), by Anna: delivered.
Order 4: wound 1 for Doctor Yolkina (3), by Anna: pending.
"""


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    with open_bench(tmp_path, capsys, monkeypatch) as opened:
        for path in tmp_path.iterdir():
            path.unlink()
        kept.unpack_game(tmp_path)
        yield opened


def test_the_ledger_and_its_snapshot_hold_the_orders_and_pass_the_audit(bench):
    for _ in ("as it is", "from the snapshot"):
        assert bench.does("order", "list") == ORDERS
        assert bench.does("audit").startswith("Journals: 4. Fights: 2. Findings: 0.")
        Path("game.db").write_bytes(b"rubbish" * 99)
        bench.does("snapshots", "restore")


def test_the_upgrade_keeps_each_order_and_each_dismissal(bench):
    with closing(sqlite3.connect("game.db")) as old, old:
        assert old.execute("PRAGMA user_version").fetchone() == (3,)
        before = old.execute("SELECT * FROM orders").fetchall()
        last = "FROM orders WHERE id = 4"
        old.execute(f"INSERT INTO answers SELECT volume, official, sequence, 'invalid' {last}")
        old.execute(
            f"INSERT INTO dismissals SELECT 'refused', CAST(sequence AS BLOB), '', 0 {last}"
        )
    with open_ledger(Path.cwd()) as ledger:
        after = ledger.database.execute("SELECT * FROM orders")
        assert [row[: len(before[0])] for row in after] == before
        assert ledger.orders.find(4).refusal == "invalid"
        assert ledger.attention.counts()["refused"] == 0 and ledger.follow_up() == []


def test_the_console_shows_the_cast_the_fights_and_the_ruling(bench):
    client = DirectClient(console_app(Site(Path.cwd())), "http://127.0.0.1")
    client.cookies["touche_language"] = "en"
    assert "Captain Rejada" in client.get("/").text
    assert "Anna" in client.get("/characters/2").text
    assert "Anna" in client.get("/game").text
    listed = client.get("/fights").text.split('href="/fights/')[1:]
    paths = {each.partition('"')[0] for each in listed} - {"paper"}
    pages = [client.get(f"/fights/{path}").text for path in paths]
    assert len(pages) == 2 and all("stands and fights" in page for page in pages)
    assert sorted(page.count(">delivered<") for page in pages) == [0, 2]


def test_what_the_master_collected_reaches_the_ledger(bench):
    bench.add(firmware_files(bench.board) | kept.flash("master"))
    bench.does("sync")
    assert "Fights: 3. Findings: 0." in bench.does("audit")


def test_a_badge_that_was_not_updated_is_read_and_obeys_by_cable(bench):
    doctor = bench.add(kept.firmware() | kept.flash("doctor"))
    assert "Orders obeyed: 1." in bench.does("sync")
    assert json.loads(bench.does("read", "--json"))["character"]["state"] == -1
    assert stored_state(doctor.files())["condition"]["values"]["state"] == -1


def test_a_badge_that_was_not_updated_obeys_the_orders_of_two_laptops(bench, tmp_path_factory):
    doctor = bench.add(kept.firmware() | kept.flash("doctor"))
    second = tmp_path_factory.mktemp("second")
    kept.unpack_game(second)  # so both hold the pending wound
    bench.does("order", "kill", "3", "--by", "Anna")
    bench.does("order", "refill", "3", "--by", "Boris", "--game", second)
    bench.does("order", "strength", "3", "1", "--by", "Boris", "--game", second)
    assert "Orders obeyed: 3." in bench.does("sync", "--game", second)
    assert "Orders obeyed: 1." in bench.does("sync")
    assert stored_state(doctor.files())["condition"]["values"]["dead"]
    listed = bench.does("order", "list")
    assert listed.count("by Boris at another laptop: delivered") == 2 and "pending" not in listed


def test_the_backup_is_restored_to_a_spare(bench):
    spare = bench.add()
    said = bench.does("restore", kept.DATA / "backup.zip", "--replace")
    assert "is Captain Rejada (2), as in the backup" in said
    assert stored_state(spare.files())["condition"]["values"]["state"] == -1
    assert [each["result"]["winner"] for each in stored_results(spare.files())] == ["a"]

"""The masters' commands and the station, over ptys, against whole badges."""

import threading
import time
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.stage import FAR_AWAY, state_of
from tests.touche_tools.game.folders import write_game
from touche_tools.device.ports import find_ports
from touche_tools.game import snapshots
from touche_tools.game.badge_copy import identity_in
from touche_tools.game.game_file import load_game
from touche_tools.game.ledger import open_ledger
from touche_tools.sim.duellist import fight_by_touch
from touche_tools.sim.master import CODE, Master
from touche_tools.sim.player import Player
from touche_tools.workflows import station as stations
from touche_tools.workflows.replacing import SpareRequest
from touche_tools.workflows.station import Station


def handed_out(bench, *arguments, person=Player):
    bench.only(badge := bench.add())
    said = bench.does(*arguments)
    number = identity_in(badge.files())["number"]
    cast = load_game(Path()).cast
    return person(bench.world, badge, cast[min(number, len(cast)) - 1], "en"), said


def stop_when(monkeypatch, is_done):
    """Ctrl-C, once a station has reported this."""
    step, deadline = Station.step, time.monotonic() + 120

    def watched(station):
        step(station)
        if is_done(station) or time.monotonic() > deadline:
            raise KeyboardInterrupt

    monkeypatch.setattr(Station, "step", watched)


@pytest.fixture(autouse=True)
def eager_station(monkeypatch):
    monkeypatch.setattr(stations, "AGAIN_S", 0.2)
    monkeypatch.setattr(stations, "GREETING_S", 60)  # for a loaded computer


def test_a_game_from_the_first_badge_to_the_last_wipe(bench, monkeypatch):
    count, _ = handed_out(bench, "provision", "1")
    captain, _ = handed_out(bench, "provision", "2")
    bench.world.run(1000)
    fight_by_touch(count, captain)
    assert "moderately wounded" in bench.does("read")
    assert "heal 1 for Captain Rejada (2), by Anna: pending" in bench.does(
        "order", "heal", "rejada", "1", "--by", "Anna"
    )
    Path("cast.csv").write_text("Name,Strength\nCaptain Rejada,2\n", "utf-8")
    assert "a new sheet, which leave wounds as they are: 1" in bench.does(
        "roster", "import", "cast.csv"
    )

    captain.badge.unplug(cut_power=True)
    spare, said = handed_out(bench, "replace", "rejada")
    assert "is now Captain Rejada (2): lightly wounded" in said
    assert identity_in(spare.badge.files())["sheet"]["strength"] == 2
    assert spare.sees("order.heal", 1) and spare.sees("Anna")
    bench.only(captain.badge)
    captain.badge.power_on()
    bench.does("sync")
    assert captain.stored()["retired"] and bench.does("order", "list", "--pending") == ""

    assert "must be over" in bench.refuses("return")
    bench.does("order", "phase", "over", "--by", "Anna")
    spare.badge.plug_in()
    stop_when(monkeypatch, lambda station: {e.status for e in station.sockets()} == {"wiped"})
    assert "Wiped 2 of 3; missing: 1 (Count Vorwein)." in bench.does("return")
    bench.world.run(3000)
    assert identity_in(spare.badge.files()) is identity_in(captain.badge.files()) is None

    Path("game.db").write_bytes(b"rubbish" * 99)
    assert "touche snapshots restore" in bench.refuses("return", "--list")
    bench.does("snapshots", "restore")
    assert "Wiped 2 of 3" in bench.does("return", "--list")


@pytest.mark.slow
def test_a_masters_badge_that_stays_plugged_in_is_the_laptops_radio(bench):
    count, _ = handed_out(bench, "provision", "1")
    captain, _ = handed_out(bench, "provision", "2")
    bench.world.run(1000)
    fight_by_touch(count, captain)
    master, said = handed_out(bench, "provision", "--master", "Anna", "--code", CODE, person=Master)
    assert "Its code is nonnoo: next, ok, next, next, ok, ok." in said
    assert "left as it is" in bench.does("provision", "--overwrite")

    def clock():
        return bench.world.now_ms // 1000

    def wait_until(is_so):
        deadline = time.monotonic() + 120
        while not is_so():
            assert time.monotonic() < deadline, station.sockets()
            time.sleep(0.05)

    spare, written = bench.add(plugged=False), Path("game.toml").read_text("utf-8")
    station = Station(Path(), find_ports, clock)
    thread = threading.Thread(target=station.run)
    with bench.world.live(bench.speed), open_ledger(Path(), clock) as ledger:
        thread.start()
        try:
            wait_until(lambda: ledger.fights.count(status="settled") == 1)
            ledger.characters.order(2, "wound", 2, by="Vera")
            wait_until(lambda: ledger.characters.standing(2).state == -4)
            assert ledger.characters.standing(2).battery_mv and state_of(captain) == -4

            Path("game.toml").write_text("[half an edit", "utf-8")
            wait_until(lambda: "not valid TOML" in (station.notice or ""))
            captain.badge.position = FAR_AWAY
            station.next_blank.claim(
                SpareRequest(2, ledger.journals.latest(2).id, "Vera", clock()), ledger
            )
            spare.plug_in()
            wait_until(lambda: "spare" in [each.status for each in station.sockets()])
            Path("game.toml").write_text(written, "utf-8")
            wait_until(lambda: station.notice is None)
        finally:
            station.stop()
            thread.join()
    assert identity_in(spare.files())["name"] == "Captain Rejada"
    assert snapshots.listed(Path())

    assert "official 0) is revoked" in bench.does("masters", "revoke", "anna")
    bench.only(master.badge)
    assert "It is revoked" in bench.does("sync")
    assert "revoked, code nonnoo" in bench.does("masters", "list", "--codes")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sync"], "has no badges yet"),
        (["sync", "--game", "nowhere"], "touche init"),
        (["provision", "--master", "Anna", "--code", "1234"], "6 to 12 letters"),
        (["provision", "--master", ""], "master's name"),
        (["provision", "1", "--master", "Anna"], "give no character"),
        (["provision", "--code", "nonnoo"], "add --master"),
        (["snapshots", "restore"], "no snapshot"),
        (["snapshots", "restore", "."], "no snapshot"),
    ],
)
def test_mistakes_get_one_line_and_leave_nothing_behind(bench, arguments, cause):
    assert cause in bench.refuses(*arguments)
    assert [path.name for path in Path().iterdir()] == ["game.toml"]


def test_orders_from_the_command_line(bench, monkeypatch):
    write_game(Path(), characters=5)
    with open_ledger(Path()) as ledger:
        ledger.journals.see(1, 1)
    monkeypatch.setenv("TOUCHE_MASTER", "Вера")
    assert "revive -3 for Count Vorwein (1), by Вера" in bench.does("order", "revive", "1", "heavy")
    assert "no state 'well'" in bench.refuses("order", "revive", "1", "well")
    bench.does("order", "kill", "count")
    bench.does("order", "cancel", "2")
    assert "not known to be dead" in bench.refuses("order", "character", "1", "5")
    bench.does("order", "character", "1", "5", "--alive")
    lines = bench.does("order", "list").splitlines()
    assert [line.split()[-1] for line in lines] == ["pending.", "cancelled.", "pending."]

    assert "Day 2 begins" in bench.does("order", "day")
    an_hour_ago = datetime.now() - timedelta(hours=1)
    bench.does("order", "phase", "truce", "--at", f"{an_hour_ago:%H:%M}")
    with open_ledger(Path()) as ledger:
        begins, phase = ledger.broadcasts.timeline().planned_at(ledger.clock())
        assert (round((begins - ledger.clock()) / 3600), phase) == (23, "truce")

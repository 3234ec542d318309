from pathlib import Path

import pytest

from tests.bench import BOARD
from tests.rom import Rom
from touche_tools.bench.scenes import game_with
from touche_tools.device import bootloader, repl
from touche_tools.device.image import firmware_files
from touche_tools.game.backups import load_backup
from touche_tools.game.badge_data import badge_data
from touche_tools.game.keys import RootKey
from touche_tools.workflows import flashing

GAME = game_with(language="en")
CHARACTER = badge_data(GAME, GAME.cast[0], RootKey(bytes(32)))


def firmware_on(badge):
    return {path: data for path, data in badge.files("/").items() if not path.startswith("/data")}


def outdated(bench):
    files = firmware_files(bench.board) | {"/touche/version": b"0.0.1", "/touche/gone.mpy": b"M"}
    return bench.add(files | CHARACTER)


def has_its_character(badge):
    return all(badge.files()[path].startswith(data) for path, data in CHARACTER.items())


def test_a_new_board_and_an_old_badge_are_flashed_at_once(bench):
    new, old = bench.add({"/main.py": b"print('mine')\n"}), outdated(bench)
    assert "--all" in bench.refuses("flash")
    output = bench.does("flash", "--all", "--board", BOARD)
    assert "2 of 2 boards are ready" in output
    assert "blank) runs" in output and "character 1) runs" in output
    assert firmware_on(old) == firmware_files(bench.board) and has_its_character(old)
    assert firmware_on(new) == firmware_on(old) | {"/main.py.before-touche": b"print('mine')\n"}


def test_one_bad_port_does_not_stop_the_others(bench, tmp_path):
    port = bench.add().cable.path
    status, output, errors = bench.run("flash", "-p", tmp_path / "[bold]", "-p", port)
    assert status == 1 and "already up to date" in output and "1 of 2" in output
    assert f"There is no port {tmp_path / '[bold]'}" in errors


def test_a_new_board_must_be_named_and_have_that_chip(bench):
    badge = bench.add({})
    assert "--board: " in bench.refuses("flash")
    assert "The chip is esp32, but" in bench.refuses("flash", "--board", "c3-oled")
    assert badge.files("/") == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--board", "c3-oled"], "The chip is esp32, but"),
        (["--erase", "--image", "lost.bin"], "Cannot read lost.bin"),
    ],
)
def test_a_refusal_does_not_stop_a_playing_badge(bench, options, cause):
    badge = outdated(bench)
    assert cause in bench.refuses("flash", *options)
    assert "raw REPL" not in badge.console


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("raise MemoryError", "MemoryError"),
        pytest.param("import time; time.sleep(999)", "stopped answering", marks=pytest.mark.slow),
    ],
)
def test_a_badge_plays_again_whatever_fails_at_its_prompt(bench, monkeypatch, failure, cause):
    outdated(bench)
    monkeypatch.setattr(repl, "_FACTS", failure)
    monkeypatch.setattr(repl, "_WATCHDOG_S", 1)
    assert cause in bench.refuses("flash")
    assert "firmware 0.0.1" in bench.does("read")


def test_the_firmware_is_built_before_the_board_is_stopped(bench, monkeypatch):
    badge = outdated(bench)

    def build(board):
        assert "raw REPL" not in badge.console
        return firmware_files(board)

    monkeypatch.setattr(flashing, "firmware_files", build)
    assert "files changed: 2" in bench.does("flash")


def test_a_badge_with_a_battery_comes_back_by_itself_when_the_cable_is_pulled(bench):
    badge = outdated(bench)
    badge.unplug_after_bytes(4000)
    assert "Check the cable" in bench.refuses("flash")
    bench.world.run(65_000)
    badge.plug_in()
    assert "firmware 0.0.1" in bench.does("read")


def test_an_old_micropython_is_replaced_and_the_character_stays(bench, monkeypatch):
    badge = outdated(bench)
    badge.power_off()
    badge.micropython_version = "1.24.1"
    badge.power_on()
    rom = Rom(monkeypatch, bench, badge)
    rom.failures["write-flash", 460_800] = "Serial data stream stopped"
    assert "MicroPython was written" in bench.does("flash", "--image", "stock.bin")
    assert rom.commands == ["flash-id", "write-flash", "write-flash"]
    write = rom.calls[-1]
    assert (write["chip"], write["baud"], write["erase_all"]) == ("esp32", 115_200, False)
    assert [(at, Path(file.name).name) for at, file in write["addr_filename"]] == [
        (0x1000, "stock.bin")
    ]
    assert firmware_on(badge) == firmware_files(bench.board) and has_its_character(badge)


def test_nothing_is_erased_until_it_is_backed_up(bench, monkeypatch):
    badge = outdated(bench)
    rom = Rom(monkeypatch, bench, badge)
    rom.failures = {("read-flash", baud): "Corrupt data" for baud in (460_800, 115_200)}
    assert "Corrupt data" in bench.refuses("flash", "--erase", "--image", "stock.bin")
    assert "write-flash" not in rom.commands and not list(Path("backups").glob("*.bin"))

    rom.failures, rom.calls = {}, []
    bench.does("flash", "--erase", "--image", "stock.bin")
    assert rom.commands == ["flash-id", "read-flash", "write-flash"]
    assert rom.calls[1]["address"] == 0 and rom.calls[2]["erase_all"]
    (whole,) = Path("backups").glob("*-flash.bin")
    assert whole.stat().st_mode & 0o77 == 0
    saved = load_backup(next(Path("backups").glob("*.zip")))
    assert all(saved.files[path].startswith(data) for path, data in CHARACTER.items())


@pytest.fixture
def silent(bench, monkeypatch):
    """A board that says nothing until esptool has restarted it, like one in its bootloader."""
    badge, identify = outdated(bench), bootloader.identify
    badge.power_off()
    monkeypatch.setattr(flashing, "GLANCE_S", 0.05)
    monkeypatch.setattr(repl, "KNOCK_S", 0.05)

    def identify_and_be_patient(port):
        monkeypatch.setattr(repl, "KNOCK_S", 60)
        return identify(port)

    monkeypatch.setattr(bootloader, "identify", identify_and_be_patient)
    return Rom(monkeypatch, bench, badge)


def test_a_badge_left_in_its_bootloader_keeps_its_micropython(bench, silent):
    assert "character 1" in bench.does("flash")
    assert silent.commands == ["flash-id"]


def test_the_bootloader_tells_of_the_wrong_chip(bench, silent):
    silent.chip = "ESP32-S3"
    assert "The chip is esp32s3" in bench.refuses("flash", "--board", BOARD)
    assert silent.commands == ["flash-id"]


def test_a_chip_that_will_not_enter_its_bootloader(bench, silent):
    silent.failures["flash-id", 115_200] = "Failed to connect to Espressif device: No serial data"
    assert "BOOT button" in bench.refuses("flash", "--board", BOARD)

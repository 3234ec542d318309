"""Making badges on the page, with simulated boards on simulated cables."""

import re
import time
from html import unescape
from urllib.error import URLError

import pytest
from playwright.sync_api import expect

from tests.bench import BOARD, open_bench
from tests.rom import Rom
from tests.stock_images import image_for
from touche.store.formats import SELF_TEST_REPORT
from touche_tools.bench.scenes import game_with
from touche_tools.console.boards.slots import TROUBLES
from touche_tools.console.site import Site
from touche_tools.console.texts import all_texts
from touche_tools.device import stock
from touche_tools.device.badge import UsbBadge
from touche_tools.device.boards import load_board
from touche_tools.device.image import firmware_files
from touche_tools.device.ports import find_ports
from touche_tools.game.backups import load_backup
from touche_tools.game.badge_copy import identity_in
from touche_tools.game.badge_data import badge_data
from touche_tools.game.keys import RootKey
from touche_tools.workflows import assembly
from touche_tools.workflows.outfitting import Status

OTHER_GAME = game_with(language="en")
STRANGER = badge_data(OTHER_GAME, OTHER_GAME.cast[1], RootKey(bytes(32)))


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    """A laptop with no internet, and no MicroPython image."""

    def offline(address, timeout):
        raise URLError("no route")

    monkeypatch.setattr(stock, "urlopen", offline)
    monkeypatch.setattr(stock, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(assembly, "POLL_S", 0.02)
    with open_bench(tmp_path, capsys, monkeypatch) as opened:
        yield opened


@pytest.fixture
def site(bench, tmp_path):
    site = Site(tmp_path, plugged_in=find_ports)
    with site.closing:
        yield site


class Table:
    """The master at the page, while the boards' world runs."""

    def __init__(self, bench, site, client):
        self.bench, self.line, self.client = bench, site.assembly, client

    def post(self, path, **fields):
        answer = self.client.post(f"/boards/{path}", data=fields)
        assert answer.is_success, answer.text

    def refusal(self, path, **fields):
        answer = self.client.post(f"/boards/{path}", data=fields, headers={"x-touche-script": "1"})
        assert answer.status_code == 400
        return answer.text

    def text(self, path="/boards"):
        return unescape(re.sub(r"\s*<[^>]*>\s*", " ", self.client.get(path).text))

    def press(self, words):
        """The button of the only board that is plugged in."""
        page = self.client.get("/boards").text
        (task,) = re.findall(rf'name="task" value="(\w+)"[^>]*>{words}<', page)
        self.post("task", slot=self.line.slots()[0].id, task=task)

    def until(self, happened):
        deadline = time.monotonic() + 120
        with self.bench.world.live(self.bench.speed):
            while not happened():
                assert time.monotonic() < deadline, self.line.slots()
                time.sleep(0.01)

    def settle(self):
        """The statuses of the boards that are plugged in, once none is at work."""

        def is_settled():
            slots = self.line.slots()
            at_rest = [slot.port for slot in slots if slot.status != "working"]
            return len(at_rest) == len(slots) and set(at_rest) == set(find_ports())

        self.until(is_settled)
        return [slot.status for slot in self.line.slots()]

    def unplug(self, badge):
        badge.unplug()
        self.settle()


@pytest.fixture
def table(bench, site, client):
    table = Table(bench, site, client)
    table.post("kind", kind=BOARD)
    return table


def name_on(badge):
    identity = identity_in(badge.files())
    return identity and identity["name"]


def outdated(bench):
    return firmware_files(bench.board) | {"/touche/version": b"0.0.1"}


def test_boards_at_once_become_different_badges_beside_the_station(table, bench, site):
    boards = [bench.add(outdated(bench)), bench.add(), bench.add()]
    table.post("master", name="Анна")
    with site.station_running():
        table.post("start")
        assert table.settle() == ["made"] * 3
        table.until(lambda: [it.status for it in site.station.sockets()] == ["synced"] * 3)
    assert sorted(map(name_on, boards)) == ["Captain Rejada", "Count Vorwein", "Анна"]
    assert all(it.files("/")["/touche/version"] != b"0.0.1" for it in boards)
    with site.ledger() as ledger:
        (master,) = ledger.officials.listed()
    assert master.code.upper() in table.text() and "with a badge: 2 of" in table.text()
    assert "Анна" in table.text("/boards/labels") and " 2 " in table.text("/boards/labels")
    assert "Анна" not in table.text("/boards/labels?number=1")
    assert "has a master's badge already" in table.refusal("master", name="анна")
    assert "Replace the badge" in table.refusal("character", character="Vorwein")


def test_a_badge_is_overwritten_only_when_the_master_says_so(table, bench, site):
    badge = bench.add(firmware_files(bench.board) | STRANGER)
    table.post("start")
    assert table.settle() == ["stranger"] and "raw REPL" not in badge.console
    assert name_on(badge) == "Captain Rejada"

    table.press("Clear and reuse")
    assert table.settle() == ["made"] and name_on(badge) == "Count Vorwein"
    (backup,) = (site.folder / "backups").iterdir()
    assert identity_in(load_backup(backup).files)["name"] == "Captain Rejada"

    earlier = table.line.slots()[0].id
    table.unplug(badge)
    badge.plug_in()
    assert table.settle() == ["own"] and name_on(badge) == "Count Vorwein"
    assert "is unplugged" in table.refusal("task", slot=earlier, task="clear")


def test_a_silent_board_with_a_character_is_left_alone(table, bench):
    badge = bench.add(STRANGER)
    table.post("start", reuses_strangers="yes")
    assert table.settle() == ["failed"] and "holds somebody's character" in table.text()
    assert badge.files("/") == STRANGER


@pytest.mark.slow
def test_a_board_that_is_pulled_out_goes_on_when_it_is_back(table, bench):
    badge = bench.add(outdated(bench))
    badge.unplug_after_bytes(4000)
    table.post("start")
    table.until(table.line.unplugged)
    assert "cut off halfway" in table.text()
    table.client.cookies["touche_language"] = "ru"
    assert "оборвалась на полпути" in table.text() and "cable" not in table.text()

    badge.plug_in()
    assert table.settle() == ["made"] and name_on(badge) == "Count Vorwein"
    assert "оборвалась" not in table.text()


def test_a_character_whose_board_left_as_it_switched_is_not_given_twice(table, bench, monkeypatch):
    lost, install = bench.add(), UsbBadge.install

    def pull_and_install(badge, files):
        with bench.world.paused():
            lost.unplug()
        install(badge, files)

    monkeypatch.setattr(UsbBadge, "install", pull_and_install)
    table.post("start")
    table.until(table.line.unplugged)
    assert "Count Vorwein was pulled out at the last moment" in table.text()
    assert "Plug it in again" in table.refusal("character", character="1")
    second = bench.add()
    assert table.settle() == ["made"] and name_on(second) == "Captain Rejada"

    table.post("character", character="1", replaces="yes")
    third = bench.add()
    assert table.settle() == ["made"] * 2 and name_on(third) == "Count Vorwein"
    assert "last moment" not in table.text()


def test_a_faulty_badge_is_named_and_gives_its_character_back(table, bench):
    faulty = bench.add()
    table.post("start", tests="yes")
    table.until(lambda: SELF_TEST_REPORT in faulty.files("/"))
    assert "answer the questions on its screen" in table.text()
    bench.world.run(1000)
    faulty.press("next")  # "no", the picture is not right
    bench.speed = 50  # nobody answers the other questions, so they must time out
    assert table.settle() == ["made"]
    assert "Count Vorwein failed its test: panel" in table.text()

    bench.speed = 4
    table.press("Clear")
    assert table.settle() == ["cleared"] and name_on(faulty) is None
    assert "failed its test" not in table.text()
    table.post("start")
    sound = bench.add()
    assert table.settle() == ["cleared", "made"] and name_on(sound) == "Count Vorwein"


def test_the_wrong_kind_is_refused_and_then_mended(table, bench):
    bench.add()
    table.post("kind", kind="c3-oled")
    table.post("start")
    assert table.settle() == ["failed"] and "not the kind of board" in table.text()
    table.post("kind", kind=BOARD)
    table.press("Try again")
    assert table.settle() == ["made"]


@pytest.mark.slow
def test_a_board_that_needs_micropython_waits_for_the_file(table, bench, monkeypatch):
    badge = bench.add(outdated(bench))
    badge.power_off()
    badge.micropython_version = "1.24.1"
    badge.power_on()
    rom = Rom(monkeypatch, bench, badge)
    table.post("start")
    assert table.settle() == ["failed"] and "This board needs MicroPython" in table.text()
    assert "write-flash" not in rom.commands

    table.client.post("/boards/image", content=image_for())
    table.press("Try again")
    assert table.settle() == ["made"] and rom.commands[-1] == "write-flash"


@pytest.mark.slow
def test_a_badge_that_was_flashed_as_another_kind_keeps_its_character(table, bench):
    badge = bench.add(firmware_files(load_board("m5stickc-plus2")))
    table.post("kind", kind="m5stickc-plus2")
    table.post("start")
    assert table.settle() == ["made"]
    table.post("kind", kind=BOARD)
    table.press("Flash it as LilyGO T-Display")
    assert table.settle() == ["own"] and name_on(badge) == "Count Vorwein"
    assert b"T-Display" in badge.files("/")["/board.json"]


@pytest.mark.slow
def test_a_board_that_nobody_waits_for_is_a_spare_until_a_master_does(table, bench):
    for _ in range(5):
        bench.add()
    table.post("start")
    assert sorted(table.settle()) == ["made"] * 4 + ["spare"]
    table.post("master", name="Boris")
    assert table.settle() == ["made"] * 5 and "Master Boris" in table.text()


@pytest.mark.slow
def test_a_spare_that_a_master_awaits_is_left_to_the_station(table, bench, site):
    lost = bench.add()
    table.post("start")
    table.settle()
    table.unplug(lost)
    assert table.client.post("/characters/1/spare", data={"wanted": "yes"}).is_success
    spare = bench.add()
    assert table.settle() == ["replacement"]
    with site.station_running():
        table.until(lambda: [it.status for it in site.station.sockets()] == ["spare"])
    assert name_on(spare) == "Count Vorwein"


@pytest.mark.slow
def test_other_games_badges_are_reused_unasked_once_that_is_allowed(table, bench):
    badge = bench.add(firmware_files(bench.board) | STRANGER)
    table.post("start", reuses_strangers="yes")
    assert table.settle() == ["made"] and name_on(badge) == "Count Vorwein"


def test_a_line_that_is_forgotten_takes_no_more_boards(table, bench, monkeypatch):
    table.post("start")
    monkeypatch.setattr(assembly, "IDLE_MINUTES", 0)
    table.until(lambda: not table.line.is_on)
    assert "After “Start”" in table.text()


def test_with_no_internet_the_image_is_brought_by_hand(table, client):
    assert "need one file from the internet" in table.text()
    assert "bring the file by hand" in table.refusal("download")
    for wrong, fault in ((b"<html>", "not an ESP32 image"), (image_for("esp32c3"), "for esp32c3")):
        assert fault in client.post("/boards/image", content=wrong).text
    assert "You need no internet" in client.post("/boards/image", content=image_for()).text
    assert stock.stock_image("esp32").read_bytes() == image_for()


def test_nothing_starts_before_a_kind_is_chosen(client):
    assert "Which boards do you have?" in client.get("/boards").text
    assert "First choose" in client.post("/boards/start").text
    assert client.post("/boards/kind", data={"kind": "my.toml"}).status_code == 400


def test_in_a_browser_a_button_is_live_again_once_its_form_is_replaced(table, visit):
    page = visit("/boards")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("Plug a board in by USB")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_a_phone_is_sent_to_the_laptop(phone, site):
    for answer in (phone.get("/boards"), phone.post("/boards/kind", data={"kind": BOARD})):
        assert answer.status_code == 403 and "only on the laptop" in answer.text


def test_every_trouble_has_a_cause_and_a_cure_and_every_status_a_word():
    keys = {f"boards.{half}.{each}" for each in TROUBLES.values() for half in ("cause", "cure")}
    keys |= {f"boards.status.{status}" for status in Status}
    keys |= {f"boards.outcome.{each}" for each in set(Status) - {Status.WORKING, Status.FAILED}}
    assert keys <= all_texts().keys()

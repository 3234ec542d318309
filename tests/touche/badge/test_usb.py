"""The line protocol, typed straight at the firmware."""

import base64
import zlib
from itertools import count as counter
from random import Random

import pytest

from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.stage import restart
from touche.codec.cbor import decode_at, encode
from touche_tools.bench.heap import after_a_long_day
from touche_tools.game.badge_data import badge_data
from touche_tools.sim.casting import root_key
from touche_tools.sim.duellist import begin_duel

TAGS = counter()


def ask(player, request):
    """The reply's value, or its error's word."""
    start = f"touche t{next(TAGS)} "
    player.badge.type(f"{start}{request}\n".encode())

    def reply():
        return player.badge.console.partition(start)[2].partition("\n")

    assert player.world.run_until(lambda: reply()[1], 3000, step_ms=20), player.badge.console
    verdict, text = reply()[0].split()
    if verdict == "error":
        return text
    data = base64.b64decode(text)
    assert data[-4:] == zlib.crc32(data[:-4]).to_bytes(4, "big")
    return decode_at(data[:-4], 0)[0]


def stage_files(player, files):
    assert ask(player, "begin") is None
    for path, content in files.items():
        for at in range(0, len(content), 96):
            request = f"put {path} {at} {base64.b64encode(content[at : at + 96]).decode()}"
            assert ask(player, request) is None
        assert ask(player, request) is None  # as after a lost reply
        assert ask(player, f"check {path}") == [len(content), zlib.crc32(content)]


def test_a_badge_is_read_in_the_middle_of_a_duel_but_not_written(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    hello = ask(count, "hello")
    assert (hello["status"], hello["number"], hello["fighting"]) == ("running", 1, True)
    copy = {
        path: b"".join(ask(count, f"get {path} {at}") for at in range(0, size, 384))
        for path, size in ask(count, "list")
    }
    assert copy == count.badge.files()
    assert ask(count, "begin") == ask(count, "selftest") == "busy"
    count.choose("option.cat")
    captain.choose("option.cat")
    count.wait_for("button.go_on")


def test_nonsense_gets_an_error_or_nothing(stage):
    (count,) = stage().enter(COUNT)
    for noise in (b"\xff\xd0\n", b"touche\n", b"x" * 250, b"y" * 250 + b"\r\n"):
        count.badge.type(noise)
        count.pause(100)
    assert count.badge.console == ""
    before = count.badge.files("/")
    for request, error in {
        "dance": "unknown",
        "get": "argument",
        "get /data/identity x": "argument",
        "get /main.py 0": "argument",
        "get /data/../main.py 0": "argument",
        "get /data/nothing 0": "missing",
        "get /data/identity 99999999999999999999999": "argument",
        "install": "missing",
        "report": "missing",
    }.items():
        assert ask(count, request) == error
    assert count.badge.files("/") == before
    ask(count, "begin")
    assert ask(count, "put /main.py 0 AA==") == "argument"
    assert ask(count, "put /data/rules 96 AA==") == "check"


@pytest.mark.parametrize("write", [*range(1, 14), None])
def test_new_data_replaces_the_old_whole_wherever_the_power_is_cut(stage, write):
    scene = stage()
    (badge,) = scene.enter(COUNT)
    stage_files(badge, badge_data(scene.game, scene.game.cast[DOCTOR], root_key(scene.world)))
    badge.badge.cut_power_at_write(write)
    badge.badge.type(b"touche last install\n")
    badge.pause(2000)
    badge.badge.cut_power_at_write(None)
    restart(badge)
    hello = ask(badge, "hello")
    assert hello["status"] == "running"
    assert hello["number"] == 3 or (hello["number"] == 1 and "last ok" not in badge.badge.console)


def test_the_self_test_tries_each_part_and_reports_its_figures(stage):
    count, _ = stage().enter(COUNT, CAPTAIN)
    count.from_menu("menu.settings", "menu.selftest")
    count.wait_for("test.panel.ask")
    count.press("ok")
    count.wait_for("test.buttons")
    count.pause()
    assert ask(count, "report") is None
    count.press("next")
    count.press("ok")
    count.wait_for("test.signals.ask")
    assert count.badge.counters.buzzes
    count.press("next")
    count.wait_for("test.failed")
    report = ask(count, "report")
    assert [step for step in report if not report[step]["ok"]] == ["signals"]
    assert report["radio"]["peer"] == 2
    assert all(-65 < dbm < -45 for dbm in report["radio"]["rssi"][5:])
    assert len(report["radio"]["rssi"]) > 10
    assert report["panel"]["redraw_ms"] > 0 < report["flash"]["commit_ms"]


def test_a_self_test_that_nobody_answers_ends_by_itself_and_passes_nothing_unseen(stage):
    (count,) = stage().enter(COUNT)
    assert ask(count, "selftest") is None
    count.pause(55_000)
    skipped = [step for step, found in ask(count, "report").items() if found["ok"] is None]
    assert skipped == ["buttons", "panel", "radio", "signals"]


@pytest.mark.slow
def test_random_lines_neither_crash_a_badge_nor_change_or_grow_it(stage):
    (count,) = stage().enter(COUNT, **after_a_long_day())
    random, before = Random(1), count.badge.files()
    commands = ["hello", "list", "get", "put", "check", "report", "say", "request", "hear", "?"]
    words = ["0", "-1", "9" * 30, "/data/identity", "/data", "/", "..", "=", "я", "%s", "AAAA"]
    requests = ["card", "sheet", "journal", "obey", "revoked", "errands", 7]
    values = [None, -1, 2**32 - 1, "", b"", [], [b"", b""], [[]], [[1, b""]], {"a": 1}]
    peaks = []
    for turn in range(200):
        line = " ".join([random.choice(commands), *random.choices(words, k=random.randrange(4))])
        if turn % 2:
            said = encode([random.choice(requests), random.choice(values)])
            ask(count, "say 0 " + base64.b64encode(said).decode())
            line = "request"
        count.badge.type(bytes(random.choices(range(5, 256), k=random.randrange(40))) + b"\n")
        ask(count, line)
        peaks.append(count.badge.heap_peak)
    assert count.badge.files() == before
    assert peaks[-1] - peaks[120] < 1024

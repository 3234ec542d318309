"""A small stand-in firmware under the real main.py: each of its files says which release it is."""

import itertools
import re

import pytest

from touche_tools.device.ports import Port, Unplugged
from touche_tools.device.repl import FlashFull, Repl, prompt
from touche_tools.device.update import update
from touche_tools.errors import UserError
from touche_tools.paths import FIRMWARE

DATA = {"/data/identity": b"someone", "/data/journal/000001": b"records" * 100}
LOOP = """
def run():
    from touche.hardware import early
    from touche.{name} import part
    print("RUNS", "{name}", early.NAME, part.NAME, open("/board.json").read())
"""


def release(name):
    return {
        "/main.py": (FIRMWARE / "main.py").read_bytes() + f"# {name}\n".encode(),
        "/board.json": name.encode(),
        "/touche/same.bin": bytes(range(256)),
        "/touche/hardware/early.py": f"NAME = {name!r}\ndef prepare(): pass\n".encode(),
        "/touche/badge/app.py": LOOP.format(name=name).encode(),
        f"/touche/{name}/part.py": f"NAME = {name!r}\n".encode(),
    }


OLD, NEW = release("old"), release("new")


def send(bench, badge, files=NEW, progress=lambda doing, share: None):
    with bench.world.live(), Port(badge.plug_in()) as port, prompt(port) as repl:
        repl.prepare()
        return update(repl, files, progress)


def release_after_a_start(bench, badge):
    badge.power_off()
    before = len(badge.console)
    badge.power_on()
    assert bench.world.run_until(lambda: "RUNS" in badge.console[before:], 20_000), badge.console
    (name,) = set(re.search("RUNS (.*)", badge.console[before:])[1].split())
    kept = {path: data for path, data in badge.files("/").items() if "/update.part/" not in path}
    assert kept == release(name) | DATA
    return name


def test_a_cable_pulled_anywhere_leaves_the_old_firmware_or_the_new(bench):
    outcomes = []
    for count in itertools.count(100, 550):
        badge = bench.add(OLD | DATA)
        badge.unplug_after_bytes(count, cut_power=True)
        try:
            send(bench, badge)
            break
        except Unplugged:
            outcomes.append(release_after_a_start(bench, badge))
            badge.power_off()
    assert len(outcomes) > 12
    assert outcomes == sorted(outcomes, reverse=True) and set(outcomes) == {"old", "new"}


def test_a_power_cut_at_any_write_of_the_switch_only_delays_it(bench):
    first, staged = bench.add(OLD | DATA), {}
    send(bench, first, progress=lambda doing, _: staged.update(first.files("/")))
    committed = {path.replace(".part/", "/"): data for path, data in staged.items()}
    first.unplug(cut_power=True)
    for count in itertools.count(1):
        badge = bench.world.add_badge("cut", bench.board, committed)
        badge.cut_power_at_write(count)
        assert bench.world.run_until(lambda b=badge: not b.powered or "RUNS" in b.console, 20_000)
        if badge.powered:
            break
        assert release_after_a_start(bench, badge) == "new"
        badge.power_off()
    assert count > 10


def test_an_interrupted_copy_is_resumed(bench, monkeypatch):
    badge, written, write = bench.add(OLD | DATA), [], Repl.write

    def write_three_at_first(repl, path, *rest):
        written.append(path)
        if len(written) == 4:
            badge.unplug(cut_power=True)
        write(repl, path, *rest)

    monkeypatch.setattr(Repl, "write", write_three_at_first)
    with pytest.raises(Unplugged):
        send(bench, badge)
    send(bench, badge)
    assert not set(written[:3]) & set(written[3:])
    assert badge.files("/") == NEW | DATA


def test_a_file_that_arrives_damaged_is_never_switched_to(bench, monkeypatch):
    badge, write = bench.add(OLD | DATA), Repl.write
    monkeypatch.setattr(
        Repl, "write", lambda repl, path, data, sent: write(repl, path, data.replace(b"w", b"v"))
    )
    with pytest.raises(UserError, match="arrived damaged"):
        send(bench, badge)
    assert release_after_a_start(bench, badge) == "old"


def test_a_full_flash_changes_nothing(bench):
    files = OLD | DATA | {"/data/large": bytes(1_900_000)}
    badge = bench.add(files)
    with pytest.raises(FlashFull):
        send(bench, badge, NEW | {"/touche/large": bytes(200_000)})
    assert badge.files("/") == files

"""Writes `data/`. It is run with the released code on its path: see the README."""

import inspect
import json
import shutil
import tempfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.bench import open_bench
from tests.released import interface
from tests.released.transcripts import transcripts
from touche_tools.device.image import firmware_files
from touche_tools.device.texts import load_texts
from touche_tools.game import snapshots
from touche_tools.game.game_file import load_game
from touche_tools.game.ledger import decreeing, fights, open_ledger, rulings
from touche_tools.sim.duellist import begin_duel, fight_by_touch
from touche_tools.sim.master import CODE
from touche_tools.sim.player import Player

DATA = Path(__file__).with_name("data")
_FAR_AWAY = (500, 500)

# What the manual names, and what scripted scenes use. "*" is every public name defined there.
_NAMES = {
    "touche.rules.amounts": "Number Pick",
    "touche.rules.case": "resolve",
    "touche.rules.changes": "",
    "touche.rules.fields": "whole",
    "touche.rules.lanes": "Lanes",
    "touche.rules.outcome": "Outcome Outcome.wound Outcome.change",
    "touche.rules.requests": "A B FIGHTERS WITNESS MASTER Ask Choose Together Roll Show Stay"
    " MayStop",
    "touche.rules.sealing": "Sealed Open",
    "touche.rules.system": "System System.script System.forced"
    " System.unfit System.contest System.stakes System.revision",
    "touche.rules.systems": "NAMES ON_THE_MENU STOPPABLE WITH_VIEWS",
    "touche.badge.views._plain": "View",
    "touche.ui.display": "Display.show",
    "touche_tools.bench.scenes": "game_with",
    "touche_tools.device.boards": "load_board",
    "touche_tools.device.fonts": "",
    "touche_tools.device.icons": "",
    "touche_tools.device.image": "explained firmware_files source_files",
    "touche_tools.game.badge_journal": "*",
    "touche_tools.game.game_file": "load_game",
    "touche_tools.game.replay.playing": "replay_fight",
    "touche_tools.game.replay.telling": "tell",
    "touche_tools.sim.badge": "Badge.press Badge.hold Badge.release Badge.screen Badge.lit"
    " Badge.brightness Badge.frame_version Badge.buzzing Badge.vibrating Badge.position"
    " Badge.address Badge.power_off Badge.power_on Badge.press_reset Badge.battery_mv"
    " Badge.usb_powered Badge.cut_power_at_write Badge.files Badge.write_file Badge.console"
    " Badge.counters Badge.type Badge.plug_in Badge.unplug Badge.unplug_after_bytes",
    "touche_tools.sim.casting": "*",
    "touche_tools.sim.cpu": "CHARGED",
    "touche_tools.sim.duellist": "*",
    "touche_tools.sim.interpreter": "",
    "touche_tools.sim.master": "* CODE",
    "touche_tools.sim.player": "*",
    "touche_tools.sim.runtimes.base": "SimulationError",
    "touche_tools.sim.tour.__main__": "",
    "touche_tools.sim.tour.handout": "",
    "touche_tools.sim.world": "*",
}


def main():
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        folder = Path(scratch)
        output = SimpleNamespace(readouterr=lambda: ("", ""))
        with open_bench(folder, output, patch) as bench:
            flash = _play(bench)
            _pack("firmware.zip", firmware_files(bench.board))
        _pack("flash.zip", flash)
        shutil.move("backup.zip", DATA / "backup.zip")
        files = (path for path in Path().rglob("*") if path.is_file())
        _pack("game.zip", {path.as_posix(): path.read_bytes() for path in files})
        _write("transcripts.json", transcripts(load_game(folder)))
    with interface.on_a_badge():
        names = {name: _signature(name) for name in _names()}
    described = {
        "names": names,
        "commands": interface.commands(),
        "routes": interface.routes(),
        "texts": sorted(load_texts()),
    }
    _write("interface.json", described)


def _play(bench):
    def handed_out(*arguments):
        bench.only(badge := bench.add())
        bench.does("provision", *arguments)
        return badge

    def sync(*badges):
        for badge in badges:
            bench.only(badge)
            bench.does("sync")

    world, cast = bench.world, load_game(Path()).cast
    players = [Player(world, handed_out(role.number), role, "en") for role in cast[:4]]
    count, captain, doctor, baroness = players
    badges = [player.badge for player in players]
    world.run(1000)
    fight_by_touch(count, captain)
    fight_by_touch(doctor, baroness)
    sync(*badges)
    with open_ledger(Path()) as ledger:
        (voided,) = (each for each in fights.listed(ledger) if each.a == doctor.role.number)
        rulings.void(ledger, voided.id, by="Anna")
        decreeing.set_phase(ledger, "truce", "Anna", world.now_ms // 1000 + 900)
    bench.does("order", "heal", "2", "1", "--by", "Anna")
    sync(*badges)
    bench.only(captain.badge)
    bench.does("backup", "-o", "backup.zip")

    doctor.badge.position = _FAR_AWAY
    master = handed_out("--master", "Anna", "--code", CODE)
    master.position = (-500, 0)
    bench.does("order", "wound", "3", "1", "--by", "Anna")
    sync(master)
    master.unplug()
    fight_by_touch(baroness, captain, "option.flee")
    master.position = (1, 1)
    world.run(30_000)
    master.power_off()

    begin_duel(count, captain)
    count.choose("option.wolf")
    with open_ledger(Path()) as ledger:
        shutil.rmtree(snapshots.FOLDER_NAME)
        snapshots.take(ledger.database, Path())
    named = zip(
        ("count", "captain", "doctor", "baroness", "master"), [*badges, master], strict=True
    )
    return {name + path: data for name, badge in named for path, data in badge.files().items()}


def _names():
    for module, listed in _NAMES.items():
        yield module
        for name in listed.split():
            yield from _public(module) if name == "*" else [f"{module}:{name}"]


def _public(module):
    for name, thing in vars(interface.look_up(module)).items():
        if name[0] != "_" and getattr(thing, "__module__", None) == module:
            yield f"{module}:{name}"
            if inspect.isclass(thing):
                yield from (f"{module}:{name}.{each}" for each in vars(thing) if each[0] != "_")


def _signature(name):
    thing = interface.look_up(name)
    takes_arguments = inspect.isfunction(thing) or "__init__" in getattr(thing, "__dict__", ())
    return interface.parameters(thing) if takes_arguments else None


def _pack(name, files):
    with ZipFile(DATA / name, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for path, content in sorted(files.items()):
            archive.writestr(path.lstrip("/"), content)


def _write(name, value):
    """One line for each member of a member."""
    dump = partial(json.dumps, ensure_ascii=False)

    def lines(part):
        if not isinstance(part, dict):
            return dump(part)
        return "{\n" + ",\n".join(f"  {dump(k)}: {dump(v)}" for k, v in part.items()) + "\n }"

    members = ",\n".join(f" {dump(key)}: {lines(part)}" for key, part in value.items())
    (DATA / name).write_text("{\n" + members + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()

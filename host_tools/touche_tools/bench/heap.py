"""The live heap: its peak in the fights that load the most, and its growth over many fights."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from touche import bundle
from touche_tools.bench.fullest_rules import LONGEST, fullest_game
from touche_tools.bench.scenes import BOARD, HARMLESS_TOUCH, PROGRAMS, game_with, playing
from touche_tools.device.boards import load_board
from touche_tools.device.bundle import unpack_bundle
from touche_tools.device.image import ENTRY, Files, firmware_files
from touche_tools.device.linker.bytecode import compile_module, names_in, with_names
from touche_tools.game.cast import MOST_CARDS
from touche_tools.sim.casting import add_master
from touche_tools.sim.duellist import begin_fight, fight_by_touch, press_on
from touche_tools.sim.interpreter import find_micropython
from touche_tools.sim.player import Player
from touche_tools.sim.world import HEAP_BYTES

BUDGET_KB = 150  # for what cannot be dropped
SMALLEST_HEAP_KB = 190  # that the firmware must run in

_WEIGH = (
    "import gc; gc.collect(); a = gc.mem_alloc(); import m; gc.collect(); print(gc.mem_alloc() - a)"
)
_KINDS = ("attack", "trick", "defence")
_LARGEST_DECK = [f"{_KINDS[card % 3]}:{10 + card}" for card in range(MOST_CARDS)]
_WEAPONS = ["карабин", "пистолет", "граната", "сабля"]
_LADEN = {"armour": ["каска", "бронежилет", "щиток", "поножи"], "guns": 30, "melee": 10}
_FAR_AWAY = (500, 500)


def after_a_long_day(keeps_caches: bool = False, linked: Files | None = None) -> dict[str, Any]:
    """Options for `add_player`: the smallest heap, with every name of the firmware in it.

    Unless the badge `keeps_caches`, its peak is what it cannot drop. `linked` is other bytecode.
    """
    files = firmware_files(load_board(BOARD)) | dict(linked or {})
    names = names_module(files)
    start = f"from {ENTRY} import".encode()
    other_files = dict(linked or {}) | {
        "/main.py": files["/main.py"].replace(start, b"import long_day\n" + start),
        "/long_day.mpy": compile_module("m", (PROGRAMS / "long_day.py").read_bytes()),
        "/long_day.json": json.dumps([ENTRY, _weight_of(names), keeps_caches]).encode(),
        "/all_names.mpy": names,
    }
    return {"measure_heap": True, "heap_bytes": SMALLEST_HEAP_KB * 1024, "other_files": other_files}


def names_module(files: Files) -> bytes:
    """Bytecode that only interns every name in this image."""
    modules = [content for path, content in files.items() if path.endswith(".mpy")]
    modules += unpack_bundle(files[f"/touche/{bundle.FILE}"])
    return with_names(compile_module("m", b""), {n for each in modules for n in names_in(each)})


@cache
def _weight_of(module: bytes) -> int:
    """The heap that it takes in an interpreter of its own."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m.mpy").write_bytes(module)
        return int(subprocess.check_output([find_micropython(), "-c", _WEIGH], cwd=folder))


def skirmish(seed: int, **options: Any) -> int:
    """With the most gear that a sheet can hold, broken off and resumed."""
    changes = {f"characters.{at}.{key}": _LADEN[key] for at in (0, 1) for key in _LADEN}
    changes |= {"characters.0.weapons": _WEAPONS, "characters.1.weapons": _WEAPONS[::-1]}
    changes |= {"characters.0.initiative": 20, "armours.поножи": {"sectors": [9, 10, 11, 12]}}
    changes |= {"systems.skirmish.max_rounds": 2, "weapons.карабин.damage": "1d2"}
    # With no cache at all its replay does not fit the smallest heap; a real badge's does.
    options = options or after_a_long_day() | {"heap_bytes": HEAP_BYTES}
    with _measured(seed, changes, options) as players:
        first, second = players
        begin_fight(first, second, "start.skirmish")
        first.reply("skirmish.ask.range", first.phrase("skirmish.metres", 1))
        first.reply("skirmish.ask.cover", "skirmish.do.none")
        second.reply("skirmish.ask.cover", "skirmish.do.low")
        for player in players:
            player.reply("skirmish.ask.terms", "skirmish.do.accept")
        first.reply("skirmish.ask.action", "skirmish.do.burst")
        second.reply("skirmish.ask.action", "skirmish.do.strike")
        home, first.badge.position = first.badge.position, _FAR_AWAY
        second.wait_for("pause.lost")
        first.restart()
        first.badge.position = home
        return _peak_once_resumed(players)


def cards(seed: int, **options: Any) -> int:
    """With the largest decks, resumed after a restart."""
    decks = {"characters.0.deck": _LARGEST_DECK, "characters.1.deck": _LARGEST_DECK[::-1]}
    with _measured(seed, decks, options) as players:
        first, second = players
        begin_fight(first, second, "start.cards")
        second.reply("ask.hand", "Атака 13")
        first.reply("ask.hand", "Атака 16", "Атака 19")
        for player in players:
            for _ in range(MOST_CARDS):
                if not player.screen.has_selected(player.phrase("pick.done")):
                    player.press("next")
            player.choose("pick.done")
        first.read_on("ask.card")
        first.restart()
        return _peak_once_resumed(players)


def dice_duel(seed: int, **options: Any) -> int:
    """Before a master, who gives the point for style."""
    changes = {"systems.dice_duel.needs_second": False}
    with _measured(seed, changes, options) as players:
        first, second = players
        master = add_master(first.world, game_with(changes), "Мастер игры", 0, first.badge.board)
        master.pause(1000)
        master.from_menu("menu.witness")
        master.pick(first)
        master.wait_for("witness.waiting")
        begin_fight(first, second, "start.dice_duel")
        for player in players:
            player.reply("ask.sabre", "option.sabre")
        for player in (first, second, second, first, first, second):
            player.reply("lock.keep", "lock.stop")
        master.reply("ask.style", second.role.alias)
        return _peak_at_the_end(players)


def memo(seed: int, **options: Any) -> int:
    """Resumed after a restart."""
    with _measured(seed, {"systems.memo.tries": 2}, options) as players:
        begin_fight(players[0], players[1], "start.memo")
        press_on(players, until="Попытка 2/2")
        players[0].restart()
        return _peak_once_resumed(players)


def own_rules(seed: int, **options: Any) -> int:
    """The longest contest of the fullest game, resumed after a restart."""
    with playing(seed, None, fullest_game(), **(options or after_a_long_day())) as players:
        first, second = players
        first.from_menu(LONGEST)
        first.pick(second)
        second.wait_for("button.accept")
        second.press("ok")
        for player in players:
            player.wait_for("ask.move")
        first.press("ok")
        first.pause(1000)
        first.restart()
        return _peak_once_resumed(players)


FULLEST: tuple[Callable[..., int], ...] = (skirmish, cards, dice_duel, memo, own_rules)


def peaks_over_touch_fights(seed: int, fights: int) -> tuple[int, int]:
    """The peak so far after a tenth of them, and after all."""
    game, peaks = game_with(HARMLESS_TOUCH), []
    with playing(seed, None, game, board="c3-oled", measure_heap=True) as players:
        for count in range(fights):
            fight_by_touch(players[count % 2], players[1 - count % 2])
            peaks.append(max(player.badge.heap_peak for player in players))
    return peaks[fights // 10], peaks[-1]


def _measured(
    seed: int, changes: dict[str, Any], options: dict[str, Any]
) -> AbstractContextManager[list[Player]]:
    return playing(seed, None, game_with(changes), **(options or after_a_long_day()))


def _peak_once_resumed(players: Sequence[Player]) -> int:
    players[0].wait_for("news.invited")
    players[0].pause(1000)
    players[0].press("ok")
    return _peak_at_the_end(players)


def _peak_at_the_end(players: Sequence[Player]) -> int:
    press_on(players)
    first, second = players
    if not first.results() or first.results() != second.results():
        raise first.puzzled("and the other side hold no common result")
    return max(player.badge.heap_peak for player in players)

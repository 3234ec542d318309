"""Counts the interpreter's instructions, to set and to check the prices in `sim.cpu`.

Work in C is priced piece by piece. For the check, a fight is played twice with one seed: under
callgrind, and with the guest counting its work.
"""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touche_tools.bench.callgrind import Callgrind
from touche_tools.bench.scenes import BOARD, PROGRAMS, game_with, playing
from touche_tools.device.boards import load_board
from touche_tools.device.image import source_files
from touche_tools.device.linker.bytecode import compile_module
from touche_tools.sim.cpu import INSTRUCTIONS, Cpu, Work
from touche_tools.sim.duellist import begin_duel, fight_by_touch, fight_duel
from touche_tools.sim.guest import wire
from touche_tools.sim.player import Player
from touche_tools.sim.world import World

_COLUMNS = (*Work._fields, "kept_byte", "own_jump")  # as the guest reports them
_COLLECTING_TIMES_LONGER = 4
_BARE_COLLECTION = b"import gc, machine\ndog = machine.WDT()\ngc.collect()\ndog.feed()\n"


@dataclass(frozen=True)
class _Turns:
    """A row for each turn of either badge's loop, after the start."""

    work: NDArray[np.float64]
    instructions: NDArray[np.float64]

    def column(self, name: str) -> NDArray[np.float64]:
        return self.work[:, _COLUMNS.index(name)]

    def priced(self, prices: dict[str, float]) -> NDArray[np.float64]:
        return np.asarray(self.work @ np.array([prices.get(name, 0) for name in _COLUMNS]))

    def quiet(self, collecting: bool) -> float:
        """The usual instructions of a turn with nothing in it, or only a collection."""
        turns = self.instructions[self.column("flash_read") == 0]
        is_long = turns > _COLLECTING_TIMES_LONGER * np.median(turns)
        return float(np.median(turns[is_long == collecting]))


def count_instructions(seed: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        callgrind = Callgrind(Path(scratch))
        pieces = _count_pieces(callgrind, Path(scratch, "flash"))
        own_collection = _count_bare_collection(callgrind)
        fight, duel = (_count_turns(callgrind, seed, play) for play in (_touch_fight, _duel))
    prices = {name: pieces.pop(name) for name in Work._fields if name in pieces}
    prices["collection"] = fight.quiet(True) - fight.quiet(False) - own_collection
    # Callgrind counts the simulator's own bytecode and objects too.
    held = INSTRUCTIONS._asdict() | {"own_jump": INSTRUCTIONS.jump}
    held["collection"] += own_collection
    counts = pieces | {"idle_turn": fight.quiet(False)}
    return {
        "instructions": {name: round(count) for name, count in counts.items()},
        "prices": {name: round(price, 1) for name, price in prices.items()},
        "modelled_over_counted": {
            name: round(float(turns.priced(held).sum() / turns.instructions.sum()), 2)
            for name, turns in (("touch_fight", fight), ("duel", duel))
        },
    }


def _count_pieces(callgrind: Callgrind, folder: Path) -> dict[str, float]:
    for name, content in source_files(load_board(BOARD)).items():
        path = folder / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        if "/screens/" in name:  # loaded within a count, where compiling would spoil it
            path, content = path.with_suffix(".mpy"), compile_module(path.name, content)
        path.write_bytes(content)
    command = [str(callgrind.program), "-X", "heapsize=4M", str(PROGRAMS / "pieces.py")]
    paths = {"MICROPYPATH": f"{folder}:{folder / 'lib'}"}
    said = subprocess.run(command, env=paths, capture_output=True, text=True, check=True).stdout
    (counts,) = callgrind.take_counts()
    pieces = zip(map(str.split, said.splitlines()), counts[1::2], strict=True)
    return {name: count / int(units) for (name, units), count in pieces}


def _count_bare_collection(callgrind: Callgrind) -> int:
    """What the simulator's own objects add to every collection."""
    with World(cpu=Cpu(wire.MARK_TURNS), program=callgrind.program, patience_s=300) as world:
        world.add_badge("bare", load_board(BOARD), {"/main.py": _BARE_COLLECTION})
        world.run(1000)
    return callgrind.take_counts()[0][1]


def _count_turns(
    callgrind: Callgrind, seed: int, play: Callable[[Sequence[Player]], None]
) -> _Turns:
    game = game_with({"systems.tactic.max_rounds": 2})
    with playing(seed, Cpu(wire.REPORT_TURNS), game=game) as players:
        play(players)
        reports = [player.badge.console.splitlines() for player in players]
    with playing(seed, Cpu(wire.MARK_TURNS), game=game, program=callgrind.program) as players:
        play(players)
    work, instructions = [], []
    for lines, counts in zip(reports, callgrind.take_counts(), strict=True):
        assert len(lines) == len(counts), "the two runs differ"
        work.append(np.diff([json.loads(line.partition(" ")[2]) for line in lines[1:]], axis=0))
        instructions += counts[2:]
    return _Turns(np.vstack(work).astype(float), np.array(instructions, float))


def _touch_fight(players: Sequence[Player]) -> None:
    fight_by_touch(players[0], players[1])


def _duel(players: Sequence[Player]) -> None:
    begin_duel(players[0], players[1])
    fight_duel(players, Random(1))

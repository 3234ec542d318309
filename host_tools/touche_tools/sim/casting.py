"""Hands a game's characters their simulated badges."""

from collections.abc import Mapping
from random import Random
from typing import Any

from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.boards import Board
from touche_tools.device.image import firmware_files, source_files
from touche_tools.game.badge_data import badge_data, master_data
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.game.keys import RootKey
from touche_tools.sim.badge import Badge
from touche_tools.sim.master import CODE, Master
from touche_tools.sim.player import Player
from touche_tools.sim.world import HEAP_BYTES, World

_APART_M = 0.6
_SOURCE_HEAP = 600_000  # the firmware as written is compiled on the badge


def root_key(world: World) -> RootKey:
    """A simulated game never uses a real game's keys."""
    return RootKey(Random(f"{world.seed}/keys").randbytes(32))


def add_player(world: World, game: Game, role: Role, board: Board, **options: Any) -> Player:
    """`options` are those of `add_badge`."""
    data = badge_data(game, role, root_key(world), clock=world.now_ms // 1000)
    return Player(world, add_badge(world, role.name, board, data, **options), role, game.language)


def add_master(
    world: World, game: Game, name: str, official: int, board: Board, **options: Any
) -> Master:
    data = master_data(game, name, official, CODE, root_key(world), clock=world.now_ms // 1000)
    role = Role(FIRST_MASTER_BADGE + official, name, name, {})
    return Master(world, add_badge(world, name, board, data, **options), role, game.language)


def add_badge(
    world: World,
    name: str,
    board: Board,
    data: Mapping[str, bytes],
    *,
    position: tuple[float, float] | None = None,
    measure_heap: bool = False,
    linked: bool = True,
    other_files: Mapping[str, bytes] | None = None,
    ticks_start_ms: int = 0,
    heap_bytes: int | None = None,
) -> Badge:
    """Unless placed, the players stand in a row, within arm's reach of their neighbours.

    Sources among `other_files`, such as `/touche/ui/qr.py`, become part of the firmware.
    """
    linked = linked and world.interpreter == "micropython"
    firmware, usual = (firmware_files, HEAP_BYTES) if linked else (source_files, _SOURCE_HEAP)
    files = dict(data) | firmware(board, other_files)
    position = position or (len(world.badges) * _APART_M, 0)
    more = {"heap_bytes": heap_bytes or usual, "ticks_start_ms": ticks_start_ms}
    return world.add_badge(name, board, files, position, measure_heap, **more)

"""One master among many players: collecting a hall, and pausing a field."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from touche.master.spool import BLOCK_BYTES, MOST_BLOCKS, SPOOL
from touche.store.formats import FOLDER, HEADER, JOURNAL
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.bench.hall import Point, places
from touche_tools.bench.made_up_badges import ROOT, Seat
from touche_tools.bench.made_up_play import fight
from touche_tools.bench.scenes import BOARD, HARMLESS_TOUCH, game_with, sound_world
from touche_tools.device.boards import load_board
from touche_tools.game.badge_data import master_data
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.sim.casting import add_badge, add_master, add_player
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.master import CODE, Master
from touche_tools.sim.player import Player

RANGE_M = 35  # the simulated air loses a third of the packets at this distance
_LONGEST_SPREAD_S = 120
_BETWEEN_FIGHTS_MS = 40_000
_SETTLING_MS = 30_000  # until the players' screens are dark
_GIVE_UP_MS = 15_000  # for each player


@dataclass(frozen=True)
class Collected:
    seconds: int  # from the master's power-on until its spool has every byte of every journal
    spool_holds: int  # players like these
    shortages: int  # of memory, on the master's badge


def collect(seed: int, players: int = 60, fights: int = 20, **options: Any) -> Collected:
    """Each player has had so many touch fights. They stand as closely as in any hall.

    `options` are `add_badge`'s, for the master.
    """
    game, board = game_of(players), load_board(BOARD)
    flashes = _after_fights(game, fights, seed)
    with sound_world(seed, CHARGED) as world:
        spots = places(Random(seed), players, [(0, 0)])
        for role, flash, spot in zip(game.cast, flashes, spots, strict=True):
            add_badge(world, role.name, board, flash, position=spot)
        world.run(_SETTLING_MS)
        missing = {
            role.number: _journal_in(badge.files())
            for role, badge in zip(game.cast, world.badges, strict=True)
        }
        clock = (fights * _BETWEEN_FIGHTS_MS + world.now_ms) // 1000
        data = master_data(game, "Anna", 0, CODE, ROOT, clock)
        badge = add_badge(world, "Anna", board, data, position=(0, 0), **options)
        master = Master(world, badge, Role(FIRST_MASTER_BADGE, "Anna", "Anna", {}), game.language)

        def has_all() -> bool:
            held, ends = dict.fromkeys(missing, b""), dict.fromkeys(missing, 0)
            for kind, number, *rest in master.satchel():
                if kind == "journal":  # a sync that broke off is repeated
                    *_, offset, commits = rest
                    held[number] += commits[max(0, ends[number] - offset) :]
                    ends[number] = max(ends[number], offset + len(commits))
            return all(held[number].startswith(whole) for number, whole in missing.items())

        began_ms = world.now_ms
        if not world.run_until(has_all, _GIVE_UP_MS * players, step_ms=1000):
            raise master.puzzled("has not collected everyone")
        seconds = (world.now_ms - began_ms) // 1000
        shortages = badge.console.count("short of memory")
        spooled = badge.files(FOLDER + SPOOL).values()
        blocks = sum(math.ceil(len(file) / BLOCK_BYTES) for file in spooled)
        return Collected(seconds, MOST_BLOCKS * players // blocks, shortages)


def pause_spreads_s(seed: int, players: int = 60, side_m: float = 150) -> list[int]:
    """When each badge in range first shows a pause, from the master's press; the soonest first.

    Everyone stands still, anywhere on the square. In range is whoever has a chain of steps to the
    master, none longer than `RANGE_M`. One that has not heard within two minutes gets that time.
    """
    game, board, random = game_of(players), load_board(BOARD), Random(seed)
    spots = [(random.uniform(0, side_m), random.uniform(0, side_m)) for _ in range(players + 1)]
    with sound_world(seed, CHARGED) as world:
        master = add_master(world, game, "Anna", 0, board, position=spots[0])
        for role, spot in zip(game.cast, spots[1:], strict=True):
            add_player(world, game, role, board, position=spot)
        world.run(_SETTLING_MS)
        in_range = _joined_to(spots[0], spots)
        waiting = [badge for badge in world.badges[1:] if badge.position in in_range]
        master.from_menu("menu.phase", "phase.paused")
        master.select("phase.paused")
        began_ms = world.now_ms
        master.press("ok")
        seconds: list[int] = []
        while waiting and world.now_ms < began_ms + _LONGEST_SPREAD_S * 1000:
            world.run(1000)
            for badge in [each for each in waiting if each.lit]:
                if Player(world, badge, game.cast[0], game.language).sees("phase.paused"):
                    waiting.remove(badge)
                    seconds.append(math.ceil((world.now_ms - began_ms) / 1000))
        return seconds + [_LONGEST_SPREAD_S] * len(waiting)


def _joined_to(first: Point, spots: list[Point]) -> list[Point]:
    found = [first]
    for spot in found:
        found += [each for each in spots if each not in found and math.dist(spot, each) <= RANGE_M]
    return found


def game_of(players: int) -> Game:
    """The example game, whose cast is repeated."""
    game = game_with(HARMLESS_TOUCH)
    roles = (game.cast[index % len(game.cast)] for index in range(players))
    cast = [
        replace(role, number=number, name=f"{role.name} {number}")
        for number, role in enumerate(roles, 1)
    ]
    return replace(game, cast=cast)


def _after_fights(game: Game, fights: int, seed: int) -> list[dict[str, bytes]]:
    """Everyone's flash. In each round all of them fight, in pairs that are drawn anew."""
    random = Random(seed)
    with TemporaryDirectory() as scratch:
        seats = [Seat(scratch, index, game, seed) for index in range(len(game.cast))]
        for _ in range(fights):
            drawn = random.sample(seats, len(seats))
            for attacker, victim in zip(drawn[::2], drawn[1::2], strict=True):
                assert fight(attacker, victim)
            for seat in seats:
                seat.store.advance(_BETWEEN_FIGHTS_MS)
        for seat in seats:
            seat.store.note({})  # or the last fight would be settled once more after the start
        return [_files_under(seat.path("/")) for seat in seats]


def _files_under(top: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, top.rglob("*"))
    return {f"/{path.relative_to(top).as_posix()}": path.read_bytes() for path in paths}


def _journal_in(files: dict[str, bytes]) -> bytes:
    segments = sorted(path for path in files if path.startswith(FOLDER + JOURNAL))
    return b"".join(files[path][len(HEADER) :] for path in segments)

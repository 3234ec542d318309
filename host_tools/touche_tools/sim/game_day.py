"""The modelled game day: the real firmware plays each kind of moment once, and that is scaled up.

Every scene begins and ends with a dark screen, so it includes the wait for the screen to go out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from touche.rules.phases import RUNNING, TRUCE
from touche.store.formats import FOLDER, JOURNAL, pack_entry
from touche.store.journal import segment_path
from touche_tools.device.boards import Board
from touche_tools.device.image import explained
from touche_tools.game.badge_data import badge_data
from touche_tools.game.game_file import Game, example_game
from touche_tools.sim.casting import add_badge, add_player, root_key
from touche_tools.sim.duellist import begin_duel, fight_duel
from touche_tools.sim.player import Player
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.world import World

DAY_HOURS, NIGHT_HOURS = 16, 8
TIMES_A_DAY = {"glance": 200, "touch_fight": 15, "duel": 15}
USABLE_SHARE = 0.85  # of a cell's rated capacity

_IDLE_MS = 120_000
_ASLEEP_AFTER_MS = 660_000
_AWAKE_AT_NIGHT_HOURS = 0.25  # before it falls asleep, and before the morning
_DARK_WITHIN_MS = 300_000
_MS_PER_HOUR = 3_600_000


@dataclass(frozen=True)
class Scene:
    seconds: float
    extra_mah: float  # beyond what an idle badge draws meanwhile


@dataclass(frozen=True)
class GameDay:
    interpreter: str
    idle_ma: float
    scenes: dict[str, Scene]
    usable_mah: float | None  # None if the board file names no cell
    asleep_ma: float  # in a night's truce

    @property
    def day_mah(self) -> float:
        extra = sum(self.scenes[name].extra_mah * times for name, times in TIMES_A_DAY.items())
        return self.idle_ma * DAY_HOURS + extra

    @property
    def mean_ma(self) -> float:
        return self.day_mah / DAY_HOURS

    @property
    def hours(self) -> float | None:
        """How long the cell lasts at this pace of play."""
        return None if self.usable_mah is None else self.usable_mah / self.mean_ma

    def hours_on(self, rated_mah: float) -> float:
        return rated_mah * USABLE_SHARE / self.mean_ma

    def night_mah(self, asleep: bool) -> float:
        awake_hours = _AWAKE_AT_NIGHT_HOURS if asleep else NIGHT_HOURS
        return self.idle_ma * awake_hours + self.asleep_ma * (NIGHT_HOURS - awake_hours)

    def two_day_hours(self, rated_mah: float, asleep: bool) -> float:
        """From the first morning until the cell is flat, over days and nights in turn."""
        night_mah = self.night_mah(asleep)
        whole, left_mah = divmod(rated_mah * USABLE_SHARE, self.day_mah + night_mah)
        by_day, by_night = min(left_mah, self.day_mah), max(left_mah - self.day_mah, 0)
        hours = whole * (DAY_HOURS + NIGHT_HOURS) + by_day / self.mean_ma
        return hours + by_night / night_mah * NIGHT_HOURS


def model_game_day(board: Board, interpreter: str = "micropython") -> GameDay:
    game = example_game()
    with World(seed=1, interpreter=interpreter) as world:
        players = [add_player(world, game, role, board) for role in game.cast[:2]]
        _spend(players, lambda _: players[0].wait_for("button.menu"))
        idle_mah, idle_ms = _spend(players, lambda _: world.run(_IDLE_MS))
        idle_ma = idle_mah / idle_ms * _MS_PER_HOUR
        scenes = {}
        for name, play in (("glance", _glance), ("touch_fight", _touch_fight), ("duel", _duel)):
            mah, ms = _spend(players, play)
            scenes[name] = Scene(ms / 1000, mah - idle_ma * ms / _MS_PER_HOUR)
        usable_mah = board.battery.capacity_mah * USABLE_SHARE if board.battery else None
    asleep_ma = _asleep_ma(board, interpreter)
    return GameDay(players[0].badge.interpreter, idle_ma, scenes, usable_mah, asleep_ma)


def add_sleeper(world: World, board: Board, seconds: int, game: Game | None = None) -> Player:
    """The cast's first, in a truce that ends after so many seconds."""
    game = game or example_game()
    role = game.cast[0]
    data = badge_data(game, role, root_key(world))
    truce = {"phase": TRUCE, "planned": [seconds, RUNNING]}
    data[segment_path(FOLDER + JOURNAL, 1)] += pack_entry([1, truce, None])
    return Player(world, add_badge(world, role.name, board, data), role, game.language)


def _asleep_ma(board: Board, interpreter: str) -> float:
    with World(seed=1, interpreter=interpreter) as world:
        sleeper = add_sleeper(world, board, NIGHT_HOURS * 3600)
        world.run(_ASLEEP_AFTER_MS)
        mah, ms = _spend([sleeper], lambda _: world.run(_IDLE_MS))
        return mah / ms * _MS_PER_HOUR


def _spend(
    players: Sequence[Player], play: Callable[[Sequence[Player]], object]
) -> tuple[float, int]:
    """The charge of whichever badge draws more, and the time that it all takes."""
    world, badges = players[0].world, [player.badge for player in players]
    before, began_ms = [badge.counters.charge_mah for badge in badges], world.now_ms
    try:
        play(players)
    finally:  # the firmware recovers from a crash, which would spoil the figure or hide the cause
        for badge in badges:
            if "Traceback" in badge.console:
                raise SimulationError(f"{badge.name} crashed\n{explained(badge.console)}")
    if not world.run_until(lambda: not any(badge.lit for badge in badges), _DARK_WITHIN_MS, 1000):
        raise SimulationError("a screen never goes dark")
    if any(badge.asleep or not badge.powered for badge in badges):
        raise SimulationError("a badge has stopped")
    spent = (badge.counters.charge_mah - mah for badge, mah in zip(badges, before, strict=True))
    return max(spent), world.now_ms - began_ms


def _glance(players: Sequence[Player]) -> None:
    players[0].wake()
    players[0].wait_for("button.menu")


def _touch_fight(players: Sequence[Player]) -> None:
    attacker, victim = players
    attacker.attack(victim)
    victim.answer(next(iter(victim.role.sheet["abilities"]), "option.stand"))
    _read_the_result(players)


def _duel(players: Sequence[Player]) -> None:
    opponent, challenger = players
    begin_duel(challenger, opponent)
    fight_duel(players, Random(1))
    _read_the_result(players)


def _read_the_result(players: Sequence[Player]) -> None:
    for player in players:
        player.wait_for("button.ok")
    for player in players:
        player.go_home()

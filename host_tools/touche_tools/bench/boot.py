"""How long a badge takes to start, with few fights in its journal and with many."""

from pathlib import Path
from tempfile import TemporaryDirectory

from touche_tools.bench.made_up_badges import Seat
from touche_tools.bench.made_up_play import fight
from touche_tools.bench.scenes import BOARD, HARMLESS_TOUCH, game_with, sound_world
from touche_tools.device.boards import load_board
from touche_tools.sim.casting import add_badge
from touche_tools.sim.cpu import CHARGED_AT_80_MHZ, Cpu
from touche_tools.sim.player import Player

_BETWEEN_FIGHTS_MS = 40_000
_GIVE_UP_MS = 60_000


def boot_ms(seed: int, fights: int, cpu: Cpu = CHARGED_AT_80_MHZ) -> int:
    """From power-on to the lit home screen, after so many touch fights."""
    game = game_with(HARMLESS_TOUCH)
    with TemporaryDirectory() as scratch:
        attacker, victim = (Seat(scratch, index, game, seed) for index in (0, 1))
        for _ in range(fights):
            fight(attacker, victim)
            for seat in (attacker, victim):
                seat.store.advance(_BETWEEN_FIGHTS_MS)
        paths = filter(Path.is_file, victim.path("/").rglob("*"))
        data = {f"/{at.relative_to(victim.path('/')).as_posix()}": at.read_bytes() for at in paths}
    with sound_world(seed, cpu) as world:
        badge = add_badge(world, "veteran", load_board(BOARD), data)
        player = Player(world, badge, game.cast[1], game.language)
        world.run_until(lambda: badge.lit, _GIVE_UP_MS, step_ms=5)
        if not player.sees("button.menu") or len(player.results()) != fights:
            raise player.puzzled(f"does not start with {fights} fights")
        return world.now_ms

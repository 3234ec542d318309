from contextlib import ExitStack

import pytest

from touche_tools.device.boards import load_board
from touche_tools.game.game_file import example_game
from touche_tools.sim.page.table import Table
from touche_tools.sim.world import World


@pytest.fixture
def lay_table():
    """A paused table, so that no test races the badges' time limits."""
    with ExitStack() as stack:

        def lay(game=None, board="t-display", badges=2, cpu=None):
            game = game or example_game("en")
            world = stack.enter_context(World(cpu=cpu))
            table = Table(world, game, game.cast[:badges], load_board(board))
            table.speed = 0
            return table

        yield lay

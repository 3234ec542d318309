"""A scene: whole badges on real MicroPython, driven by their buttons and read by their pixels."""

from touche.rules.character import fresh_condition
from touche.store.formats import HEADER, pack_entry
from touche_tools.bench.scenes import game_with
from touche_tools.device.boards import load_board
from touche_tools.device.image import explained
from touche_tools.game.badge_journal import stored_records
from touche_tools.sim.casting import add_master, add_player
from touche_tools.sim.player import Player
from touche_tools.sim.world import World

restart = Player.restart

FAR_AWAY = (500, 500)
FIRST_SEGMENT = "/data/journal/000001"


class Stage:
    crashes_are_expected = False

    def __init__(
        self, changes=None, *, seed=1, board="t-display", language="ru", interpreter="micropython"
    ):
        self.game = game_with(changes, language)
        self.board = load_board(board)
        self.world = World(seed, interpreter)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.world.close()
        for badge in self.world.badges:
            assert not badge.crashed, explained(badge.console)
            crashed = "Traceback" in badge.console and not self.crashes_are_expected
            assert not crashed, explained(badge.console)
            assert "ui: " not in badge.console, badge.console

    def add(self, index, *, state=0, game=None, **options):
        if state:
            condition = fresh_condition()
            condition["values"]["state"] = state
            stored = {"clock": 0, "sure": True, "condition": condition, "marker": "red"}
            options["other_files"] = {FIRST_SEGMENT: HEADER + pack_entry([0, stored, None])}
        game = game or self.game
        return add_player(self.world, game, game.cast[index], self.board, **options)

    def master(self, official=0, name="Мастер игры", **options):
        master = add_master(self.world, self.game, name, official, self.board, **options)
        self.world.run(1000)
        return master

    def enter(self, *indices, **options):
        players = [self.add(index, **options) for index in indices]
        self.world.run(1000)
        self.world.run_until(lambda: all(player.badge.lit for player in players), 10_000)
        return players


def state_of(player):
    return player.stored()["condition"]["values"]["state"]


def records_of(player):
    return stored_records(player.badge.files())

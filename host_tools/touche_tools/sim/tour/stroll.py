"""One chapter of the tour: a world of its own, the example game, and the pictures taken so far."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from PIL import Image

from touche_tools.device.boards import Board
from touche_tools.game.game_file import example_text, game_from
from touche_tools.sim.casting import add_master, add_player
from touche_tools.sim.master import Master
from touche_tools.sim.player import Player
from touche_tools.sim.world import World

Shots = dict[str, Image.Image]

COUNT, CAPTAIN, DOCTOR, LADY = range(4)  # the lady has the 30-letter name
_MASTERS_NAME = {"ru": "Мастер по боёвке", "en": "Combat master"}
_LONGEST_FIGHT_MS = 300_000
_STILL_MS = 30


class Stroll:
    def __init__(self, world: World, board: Board, language: str, shots: Shots) -> None:
        self.world = world
        self.game_file: dict[str, Any] = tomllib.loads(example_text(language))
        self._shots = shots
        self._board = board
        self.language = language

    def enter(self, *places: int) -> list[Player]:
        """Characters of the game file as it now stands."""
        game = game_from(self.game_file)
        players = [add_player(self.world, game, game.cast[at], self._board) for at in places]
        self.world.run(1000)
        return players

    def master(self) -> Master:
        game, name = game_from(self.game_file), _MASTERS_NAME[self.language]
        master = add_master(self.world, game, name, 0, self._board)
        self.world.run(6000)
        return master

    def shoot(self, name: str, player: Player, once_it_says: str | None = None) -> None:
        """Keeps the first picture of each name."""
        if once_it_says:
            # Reading pixels is the slow part, so a long wait looks seldom.
            self.world.run_until(lambda: player.sees(once_it_says), 35_000, step_ms=500)
            player.wait_for(once_it_says)
        self._let_settle(player)
        self._shots.setdefault(name, player.badge.screen().copy())

    def read_to(self, name: str, player: Player, words: str) -> None:
        """Shoots the screen with these words, which may lie behind a fight's pages."""
        player.read_on(words)
        self.shoot(name, player)

    def play_out(self, name: str, players: Sequence[Player]) -> None:
        """All take whatever is offered first, to the result. Shoots each heading's first screen."""
        seen: set[str] = set()
        deadline_ms = self.world.now_ms + _LONGEST_FIGHT_MS
        playing = list(players)
        while playing:
            if self.world.now_ms > deadline_ms:
                raise playing[0].puzzled("sees no end to the fight")
            playing[0].pause(700)
            for player in list(playing):
                self._let_settle(player)
                heading = re.sub(r"\d", "", " ".join(player.screen.lines[:2]))
                if heading not in seen:
                    seen.add(heading)
                    self.shoot(f"{name}-{len(seen)}", player)
                if player.sees("button.ok"):
                    playing.remove(player)
                else:
                    player.press("ok")

    def _let_settle(self, player: Player) -> None:
        """In the middle of a redraw, a panel shows parts of two pictures."""
        version = None
        while version != player.badge.frame_version:
            version = player.badge.frame_version
            self.world.run(_STILL_MS)

"""A person with a master's badge."""

import io
from functools import partial
from typing import Any

from touche.master.spool import SPOOL, SPOOL_HEADER
from touche.store.formats import FOLDER, PREFIX_BYTES, read_packed
from touche_tools.game.spool import SpoolReader
from touche_tools.sim.player import Player

CODE = "nonnoo"  # of every simulated master's badge
_MOST_STEPS_BACK = 8


class Master(Player):
    def go_home(self) -> None:
        """And unlocks the badge."""
        self.wake()
        for _ in range(_MOST_STEPS_BACK):
            if self.sees("go.read") and self.sees(self.role.name):
                return
            if self.sees("button.unlock"):
                self.press("ok")
                self.type_code(CODE)
            else:
                self.back()
        raise self.puzzled("cannot get to the home screen")

    def type_code(self, code: str) -> None:
        self.pause()
        for letter in code:
            self.press("next" if letter == "n" else "ok")
        self.pause()

    def read(self, player: Player) -> None:
        self.go_home()
        self.press("ok")
        self.pick(player)
        self.wait_for("button.order")

    def order(self, *path: str) -> None:
        """To the player who has just been read; then their sheet is on the screen again."""
        self.press("ok")
        self.pause()
        for words in path:
            self.choose(words)
        self.wait_for("button.order")

    def satchel(self) -> list[Any]:
        parcels = []
        for _path, content in sorted(self.badge.files(FOLDER + SPOOL).items()):
            file, reader = io.BytesIO(content[len(SPOOL_HEADER) :]), SpoolReader()
            for entry in iter(partial(read_packed, file), b""):
                parcels += reader.parcels_in(entry[PREFIX_BYTES:])
        return parcels

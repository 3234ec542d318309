"""Badges without screens or radio: their real arenas and journals, joined by a wire."""

import sys
from pathlib import Path
from random import Random
from typing import Any

from touche_tools.game.badge_data import badge_data
from touche_tools.game.game_file import Game
from touche_tools.game.keys import RootKey
from touche_tools.sim.standins import cryptolib

# The link needs this module of MicroPython before it loads.
# ruff: noqa: E402
sys.modules.setdefault("cryptolib", cryptolib)

from touche.fight.admission import Plan, Refused
from touche.fight.arena import Arena
from touche.store.character import CharacterStore

ROOT = RootKey(b"table")


class Seat:
    def __init__(
        self, folder: Path | str, index: int, game: Game, seed: int = 0, **data_options: Any
    ) -> None:
        self._folder = Path(folder, str(index))
        self._random = Random(f"{seed}/{index}")
        for path, content in badge_data(game, game.cast[index], ROOT, **data_options).items():
            self.path(path).parent.mkdir(parents=True, exist_ok=True)
            self.path(path).write_bytes(content)
        self.restart()

    def path(self, on_flash: str) -> Path:
        return self._folder / on_flash.lstrip("/")

    def restart(self) -> None:
        self.store: Any = CharacterStore(str(self.path("/data")))
        self.arena: Any = Arena(self.store, self._random.randbytes)
        self.work()

    @property
    def ask(self) -> Any:
        return self.arena.current and self.arena.current.ask()

    @property
    def state(self) -> int:
        state: int = self.store.character().value("state")
        return state

    def answer(self, answer: Any) -> None:
        self.arena.answer(self.ask, answer)

    def work(self) -> None:
        self.arena.work()


class Wire:
    def __init__(self, caller: Seat, called: Seat) -> None:
        self.seats = (caller, called)
        self.peers = (caller.arena.connected(True), called.arena.connected(False))
        self.carried: list[tuple[int, bytes]] = []
        self._arenas = (caller.arena, called.arena)

    def carry(self, end: int) -> bool:
        """One frame from this end, if it has one."""
        session = self.peers[end].session
        size = 2 + int.from_bytes(session.outgoing[:2], "big")
        frame, session.outgoing = session.outgoing[:size], session.outgoing[size:]
        if frame:
            self.carried.append((end, frame))
            self._arenas[1 - end].receive(self.peers[1 - end], frame)
            self._arenas[1 - end].work()
        return bool(frame)

    def settle(self) -> "Wire":
        while self.carry(0) | self.carry(1):
            pass
        return self

    def start(self, system: str, first: Any = None, preset: str = "", official: Any = None) -> Any:
        """Returns the refusal, if there is one."""
        plan = Plan(system, preset, first)
        try:
            self._arenas[0].offer(plan, self.peers[0], "alias", "red", official)
        except Refused as refusal:
            return refusal.reason
        return None

    def cut(self) -> None:
        for arena, peer in zip(self._arenas, self.peers, strict=True):
            arena.disconnected(peer)


def joined(caller: Seat, called: Seat) -> Wire:
    return Wire(caller, called).settle()

"""The masters of a scene: one at a desk with a cable, and one whose badge carries orders."""

from contextlib import suppress
from typing import Any, NamedTuple

from touche.link.crypto import official_key
from touche.orders.order import CONSOLE, CONSOLE_NUMBER, Order
from touche.rules.requests import MASTER
from touche_tools.device.boards import Board
from touche_tools.game.game_file import Game
from touche_tools.sim.casting import add_master, root_key
from touche_tools.sim.master import Master
from touche_tools.sim.soak.agenda import Steps, Task
from touche_tools.sim.soak.cable import NoAnswer, request
from touche_tools.sim.soak.wearer import Wearer
from touche_tools.sim.world import World

_AT_THE_DESK, _ON_THE_ROUND = 1, 0  # officials' numbers
_START_MS = 300


class Given(NamedTuple):
    badge: int
    official: int
    number: int


class Masters:
    def __init__(self, world: World, game: Game, board: Board) -> None:
        self.given: list[Given] = []  # each must be obeyed once
        self._world = world
        self._game = game
        self._board = board
        self._number = 0
        self._walker: Master | None = None

    @property
    def is_near(self) -> bool:
        return bool(self._walker and self._walker.badge.powered)

    def order_by_cable(self, wearer: Wearer, kind: str, argument: Any = None) -> Task:
        yield from self.hand_over(wearer, *self.at_the_desk(wearer, kind, argument))

    def at_the_desk(self, wearer: Wearer, kind: str, argument: Any) -> tuple[Given, list[bytes]]:
        return self._sealed(wearer.role.number, MASTER, _AT_THE_DESK, kind, argument)

    def hand_over(self, wearer: Wearer, order: Given, sealed: list[bytes]) -> Steps[bool]:
        """By cable. True if the badge says that it has obeyed, now or before."""
        with suppress(NoAnswer):
            if (yield from request(wearer.badge, "obey", sealed)) in ("done", "known"):
                self.given.append(order)
                return True
        return False

    def order_by_radio(self, orders: list[tuple[int, str, Any]]) -> Task:
        """Each is a badge's number, a kind and its argument. Raises `NoAnswer`."""
        made = [self._sealed(badge, CONSOLE, CONSOLE_NUMBER, *rest) for badge, *rest in orders]
        errands = [[each.badge, each.badge, each.number, sealed] for each, sealed in made]
        walker = yield from self._come()
        yield from request(walker.badge, "errands", [False, errands])
        self.given += [order for order, _ in made]

    def go_round(self) -> Task:
        """Without waiting for the next visit to fall due. Raises `NoAnswer`."""
        walker = yield from self._come()
        yield from request(walker.badge, "seek", 0)

    def leave(self) -> None:
        if self._walker:
            self._walker.badge.power_off()

    def _come(self) -> Steps[Master]:
        if not self._walker:
            who = (self._game, "Master", _ON_THE_ROUND, self._board)
            self._walker = add_master(self._world, *who, position=(0.4, -1))
            yield _START_MS
        elif not self._walker.badge.powered:
            self._walker.badge.power_on()
            yield _START_MS
        return self._walker

    def _sealed(
        self, badge: int, role: str, official: int, kind: str, argument: Any
    ) -> tuple[Given, list[bytes]]:
        self._number += 1
        key = official_key(root_key(self._world).for_badge(badge)["badge"], role, official)
        order = Order(badge, role, official, self._number, 0, "Master", kind, argument)
        return Given(badge, official, self._number), order.seal(key)

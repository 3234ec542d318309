"""A day of real touch fights, as masters' badges would collect it."""

import tempfile
from collections.abc import Iterator
from random import Random
from typing import Any

from touche.orders.executor import Executor
from touche.orders.order import Order
from touche.orders.service import Service
from touche.rules.character import HEAVY
from touche_tools.bench.made_up_badges import ROOT, Seat, joined
from touche_tools.game.game_file import Game
from touche_tools.game.officials import MASTER

_REPLIES = ["stand"] * 12 + ["flee"] * 2 + ["dispute", None]
_BROKEN_OFF, _VISITED, _HANDED_IN = 0.01, 0.1, 0.95  # of the fights, after one, and of the badges


def play(game: Game, fights: int, seconds: int, seed: int = 0) -> Iterator[list[Any]]:
    """Yields each visit's parcels, in the order in which they were collected."""
    random = Random(seed)
    with tempfile.TemporaryDirectory() as flash:
        seats = [Seat(flash, index, game, seed) for index in range(len(game.cast))]
        for count in range(1, fights + 1):
            clock, (attacker, victim) = count * seconds // fights, random.sample(seats, 2)
            for seat in (attacker, victim):
                Service(seat.store).answer("clock", clock)
                if seat.state <= HEAVY or seat.store.character().seconds_left("stun"):
                    field_order(seat, "revive", 0, count)
            fight(attacker, victim, random.choice(_REPLIES), random.random() > _BROKEN_OFF)
            if random.random() < _VISITED:
                yield visit(random.choice(seats), clock)
        for seat in seats:
            if random.random() < _HANDED_IN:
                yield visit(seat, seconds)


def fight(
    attacker: Seat, victim: Seat, reply: str | None = "stand", finish: bool = True
) -> bytes | None:
    """Returns its id, or None if it was refused. Unfinished, the attacker never hears the end."""
    wire = joined(attacker, victim)
    refusal = wire.start("touch", "strike")
    fight_id = None if refusal else attacker.arena.current.id
    wire.settle()
    for _ in range(4):
        if ask := victim.ask:
            victim.answer(reply if reply is None or ask.allows(reply) else None)
        if not finish:
            break
        wire.settle()
        if attacker.ask:
            attacker.answer(None)
    wire.cut()
    for seat in (attacker, victim):
        seat.arena.leave()
    return fight_id


def visit(seat: Seat, clock: int) -> list[Any]:
    """The parcels of one visit by a master's badge."""
    card = Service(seat.store).answer("card") | {
        "battery_mv": 3500 + 37 * seat.store.journal.serial % 700
    }
    Service(seat.store).answer("clock", clock)
    parcels, place = [["card", clock, card]], card["collected"]
    while (piece := Service(seat.store).answer("journal", place))[1]:
        parcels.append(["journal", card["number"], card["volume"], piece[0], piece[1]])
        place = piece[2]
    Service(seat.store).answer("collected", place)
    return parcels


def field_order(
    seat: Seat, kind: str, argument: Any, sequence: int, official: int = 0, name: str = "Anna"
) -> list[Any]:
    """Obeyed as from a master's badge. Returns the order."""
    number, store = seat.store.identity["number"], seat.store
    journal_id = store.identity["volume"]
    order = Order(journal_id, MASTER, official, sequence, store.now, name, kind, argument)
    key = ROOT.for_official(MASTER, official, [number])[number]
    assert Executor(store).obey(order.seal(key)) == "done"
    return order.pack()

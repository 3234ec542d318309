"""A master's word on a fight, which goes to both sides."""

import secrets
from dataclasses import dataclass
from typing import Any

from touche.link.messages import FIGHT_ID_BYTES
from touche.orders.rulings import PAPER
from touche.orders.sealing import CONSOLE_NUMBER
from touche.rules.character import WORST_WOUND
from touche_tools.errors import UserError
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger, fight_index, fights, ordering, orders, spares, volumes
from touche_tools.game.ledger.fight_index import Ruling
from touche_tools.game.ledger.orders import Order
from touche_tools.game.ledger.shapes import RulingArgument
from touche_tools.game.ledger.standing import role_of
from touche_tools.game.officials import checked_name

Changes = dict[str, list[Any]]  # for "a" and for "b"


@dataclass(frozen=True)
class Ruled:
    fight: bytes
    orders: list[Order]
    # Sides that it cannot reach: they have no badge, or one that was issued without this fight.
    unreached: list[int]


def void(ledger: Ledger, fight: bytes, *, by: str) -> Ruled:
    return put(ledger, fight, None, None, by=by)


def as_recorded(ledger: Ledger, fight: bytes, *, by: str, number: int | None = None) -> Ruled:
    """The result in the journal of badge `number`; by default the only one that there is."""
    held = fights.detail(ledger, fight).entries
    results = [
        e.record["result"] for e in held if e.kind == "result" and number in (None, e.number)
    ]
    if not results:
        raise UserError("No result of this fight has reached the laptop. Void it, or give wounds.")
    if any(each != results[0] for each in results):
        raise UserError("The two sides recorded different results. Say whose record stands.")
    changes = {side: results[0][side]["changes"] for side in "ab"}
    return put(ledger, fight, results[0]["winner"], changes, by=by)


def with_wounds(
    ledger: Ledger, fight: bytes, wound_a: int, wound_b: int, winner: str | None, *, by: str
) -> Ruled:
    return put(ledger, fight, winner, _wounds(wound_a, wound_b), by=by)


def paper_fight(
    ledger: Ledger, a: int, b: int, wound_a: int, wound_b: int, winner: str | None, *, by: str
) -> Ruled:
    """One that was fought without badges."""
    return enter(ledger, a, b, winner, _wounds(wound_a, wound_b), by=by)


def enter(
    ledger: Ledger, a: int, b: int, winner: str | None, changes: Changes, *, by: str
) -> Ruled:
    """A paper fight with any changes."""
    if role_of(ledger, a) is role_of(ledger, b):
        raise UserError("A fight needs two different characters.")
    for side, number in (("a", a), ("b", b)):
        ordering.check_changes(ledger, number, changes.get(side))
    about = {"fight": secrets.token_bytes(FIGHT_ID_BYTES), "system": PAPER, "a": a, "b": b}
    return _rule(ledger, about, winner, changes, by)


def confirm(ledger: Ledger, fight: bytes, *, by: str) -> Ruled:
    """Makes its own a ruling that only a player's journal tells of."""
    known = fights.detail(ledger, fight).rulings
    if not known or known[-1].vouched:
        raise UserError("This fight has no ruling that needs confirming.")
    given: Any = known[-1].argument
    return put(ledger, fight, given.winner, given.changes, by=by)


def put(
    ledger: Ledger, fight: bytes, winner: str | None, changes: Changes | None, *, by: str
) -> Ruled:
    """It overrides the outcome and every earlier ruling. No `changes` voids the fight."""
    found = fights.detail(ledger, fight).fight
    about = {"fight": fight, "system": found.system or PAPER, "a": found.a, "b": found.b}
    return _rule(ledger, about, winner, changes, by)


def send(ledger: Ledger, ruling: Ruling, cause: str | None = None) -> Ruled:
    """To each side that is not known to have it."""
    argument = ruling.argument
    ruled = Ruled(argument.fight, [], [])
    for number in dict.fromkeys((argument.a, argument.b)):
        if _has_it(ledger, number, argument):
            continue
        volume = volumes.current(ledger, number)
        takes_it = volume and spares.can_rule(ledger, volume, argument.fight)
        if not (volume and takes_it and ordering.takes_orders(ledger, volume)):
            ruled.unreached.append(number)
            continue
        unique = cause and f"{cause}:{argument.fight.hex()}:{argument.rank}:{number}"
        if not (unique and orders.was_caused(ledger, unique)):
            given = argument.model_dump()
            ruled.orders.append(orders.queue(ledger, volume, "ruling", given, ruling.name, unique))
    ledger.execute(
        "UPDATE rulings SET sent = 1 WHERE fight = ? AND vouched AND (clock, official) <= (?, ?)",
        (argument.fight, *argument.rank),
    )
    return ruled


def _rule(
    ledger: Ledger, about: Values, winner: str | None, changes: Changes | None, by: str
) -> Ruled:
    name = checked_name(by)
    if winner not in (None, "a", "b"):
        raise UserError(f"The winner is a, b or nobody; not {winner!r}.")
    with ledger.transaction():
        earlier = fight_index.rulings_on(ledger, about["fight"])
        clock = max([1, ledger.clock()] + [each.argument.rank[0] + 1 for each in earlier])
        rank = (clock, CONSOLE_NUMBER)
        argument = RulingArgument.model_validate(
            about | {"rank": rank, "winner": winner, "changes": changes}
        )
        fight_index.add_ruling(ledger, argument, name, vouched=True)
        fight_index.reindex(ledger, argument.fight)
        return send(ledger, Ruling(name, True, argument))


def _has_it(ledger: Ledger, number: int, ruling: RulingArgument) -> bool:
    given = orders.where(ledger, "number = ? AND kind = 'ruling' AND status = 'delivered'", number)
    this = (ruling.fight, list(ruling.rank))
    return any((each.argument.get("fight"), each.argument.get("rank")) == this for each in given)


def _wounds(wound_a: int, wound_b: int) -> Changes:
    for wound in (wound_a, wound_b):
        if type(wound) is not int or not 0 <= wound <= WORST_WOUND:
            raise UserError(f"A wound must be 0 to {WORST_WOUND}, not {wound!r}.")
    return {"a": [["wound", wound_a]] * bool(wound_a), "b": [["wound", wound_b]] * bool(wound_b)}

"""A master's orders for one character. Each waits until a cable or a master's badge takes it."""

from typing import Any

from touche.codec.cbor import encode
from touche.orders.sealing import wrap_key
from touche.rules.character import Character, Draft, changes_of
from touche_tools.errors import UserError
from touche_tools.game import assignments, badge_data
from touche_tools.game.cast import sheet_fields
from touche_tools.game.ledger import Ledger, orders, standing, volumes
from touche_tools.game.ledger.meaning import NONSENSE, meaning_of
from touche_tools.game.ledger.orders import Order
from touche_tools.game.ledger.volumes import Parent, Volume
from touche_tools.game.officials import checked_name

CORRECTIONS = ("heal", "wound", "kill", "revive", "strength", "refill", "changes")
KINDS = (*CORRECTIONS, "clear", "retire")
_WITHOUT_ARGUMENT = ("kill", "refill", "clear", "retire")
_LAST_ORDERS = ("character", "wipe")  # after which a volume takes no other
_MOST_CHANGES_BYTES = 1000


def give(ledger: Ledger, number: int, kind: str, argument: Any = None, *, by: str) -> Order:
    """`kind` is one of `KINDS`; docs/orders.md has their arguments."""
    name = checked_name(by)
    if kind not in KINDS:
        raise UserError(f"There is no order {kind!r}; there are {', '.join(KINDS)}.")
    if kind in _WITHOUT_ARGUMENT and argument is not None:
        raise UserError(f"`{kind}` takes no amount.")
    with ledger.transaction():
        volume = addressee(ledger, number)
        if kind in CORRECTIONS:
            _check_correction(ledger, number, kind, argument)
        return orders.queue(ledger, volume, kind, argument, name)


def new_character(ledger: Ledger, number: int, new: int, *, by: str, alive: bool = False) -> Order:
    """The badge of `number` becomes that of `new`. With `alive`, the first need not be dead."""
    name, role = checked_name(by), standing.role_of(ledger, new)
    with ledger.transaction():
        old, present = addressee(ledger, number), standing.of(ledger, number)
        if not (present.dead or alive):
            raise UserError(f"{present.role.name} is not known to be dead.")
        if volumes.current(ledger, new) or new in promised(ledger) | _assigned(ledger):
            raise UserError(f"{role.name} has a badge already, or is about to get one.")
        if role.name in ledger.game.organisers:
            raise UserError(f"{role.name} is an organiser, whose keys need a cable to provision.")
        parent, root = Parent(*old.key), ledger.database.root
        volume = volumes.intend(
            ledger, new, "character", badge=old.badge, begins=None, parent=parent
        )
        key = wrap_key(root.for_badge(number)["badge"], volume, root.for_badge(new)["badge"])
        volumes.note_sheet(ledger, new, volume, badge_data.description(ledger.game, role))
        given = {"number": new, "volume": volume, "key": key}
        return orders.queue(
            ledger, old, "character", badge_data.papers(ledger.game, role) | given, name
        )


def promised(ledger: Ledger) -> set[int]:
    """The characters for whom a `character` order is on its way."""
    waiting = orders.where(ledger, f"kind = 'character' AND {orders.WAITING}")
    return {order.argument["number"] for order in waiting}


def addressee(ledger: Ledger, number: int) -> Volume:
    role, volume = standing.role_of(ledger, number), volumes.current(ledger, number)
    if volume is None:
        raise UserError(f"{role.name} has no badge that could obey.")
    if not takes_orders(ledger, volume):
        raise UserError(f"The badge of {role.name} is about to be wiped, or to change characters.")
    return volume


def takes_orders(ledger: Ledger, volume: Volume) -> bool:
    return not any(each.kind in _LAST_ORDERS for each in orders.waiting_for(ledger, volume))


def check_changes(ledger: Ledger, number: int, changes: Any) -> None:
    """Tries them on the last known condition."""
    present, clock = standing.of(ledger, number), ledger.clock()
    draft = Draft(Character(present.role.sheet, present.condition, clock))
    try:
        if not isinstance(changes, list) or len(encode(changes)) > _MOST_CHANGES_BYTES:
            raise ValueError("no short list")
        draft.correct(changes, standing.health_settings(ledger.game.rulebook))
        if meaning_of({"clock": clock, "condition": draft.condition}, None).kind:
            raise ValueError("a condition that no badge could use")
    except NONSENSE as error:
        raise UserError(
            f"The changes {changes!r:.200} do not apply to {present.role.name}: {error}."
        ) from None


def _check_correction(ledger: Ledger, number: int, kind: str, argument: Any) -> None:
    if kind == "changes":
        check_changes(ledger, number, argument)
        return
    if kind == "strength":
        low, high, _ = sheet_fields(ledger.game.rulebook)[kind][2]
        if type(argument) is not int or not low <= argument <= high:
            raise UserError(f"`strength` must be {low} to {high} in this game, not {argument!r}.")
    try:
        changes_of(kind, argument)
    except ValueError as error:
        raise UserError(f"`{kind}` {error}.") from None


def _assigned(ledger: Ledger) -> set[int]:
    return {each.number for each in assignments.current(ledger.database)}

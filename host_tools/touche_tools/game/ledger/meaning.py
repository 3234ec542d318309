"""What the ledger indexes of one entry."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from touche.codec.cbor import encode
from touche.orders.announcement import Announcement
from touche.store.open_fights import key_of
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.shapes import (
    Claim,
    Condition,
    FightId,
    JournalPiece,
    OrderItems,
    Receipt,
    RulingArgument,
    StatusHeard,
    Whole,
)

NONSENSE = (ValueError, TypeError, LookupError, AttributeError)  # pydantic's is a `ValueError`
as_whole = TypeAdapter[int](Whole).validate_python
as_order = TypeAdapter(OrderItems).validate_python
_as_fight_id = TypeAdapter[bytes](FightId).validate_python
Parcel = StatusHeard | JournalPiece | Receipt
_PARCELS: dict[str, TypeAdapter[Any]] = {
    "card": TypeAdapter(StatusHeard),
    "journal": TypeAdapter(JournalPiece),
    "receipt": TypeAdapter(Receipt),
}


@dataclass
class Meaning:
    kind: str | None = None
    clock: int | None = None
    has_condition: bool = False
    dead: bool = False
    fight: bytes | None = None
    claim: Claim | None = None
    order: OrderItems | None = None
    ruling: RulingArgument | None = None


def as_parcel(told: Any) -> Parcel:
    """Raises one of `NONSENSE`."""
    kind, *items = told
    parcel: Parcel = _PARCELS[kind].validate_python(items)
    return parcel


def meaning_of(changes: Values, record: Any) -> Meaning:
    try:
        found = Meaning(clock=as_whole(changes["clock"]), has_condition="condition" in changes)
        if found.has_condition:
            found.dead = bool(Condition.model_validate(changes["condition"]).values["dead"])
        if record is not None:
            _read_record(found, changes, record)
        return found
    except NONSENSE:
        return Meaning("nonsense")


def _read_record(found: Meaning, changes: Values, record: Values) -> None:
    if record.keys() & {"order", "ordered"}:
        found.kind = "order" if "order" in record else "ordered"
        found.order = order = as_order(record[found.kind])
        if found.kind == "ordered":
            as_whole(record["issued_to"])
        if not isinstance(record.get("refused") or "", str):
            raise TypeError("a refusal is a word")
        if record.get("refused") != "invalid":
            _read_argument(found, order)
        if order.kind == "character":
            found.has_condition = False  # it is the new character's, in the old one's last entry
    elif "fight" in record:
        found.kind = "result" if "result" in record else "fight"
        found.fight = _as_fight_id(record["fight"])
        if record.keys() & {"start", "result", "void", "foul", "note"}:
            found.claim = _claim(changes.get(key_of(found.fight)), record)
    elif isinstance(record["event"], str):
        found.kind = "event"
    else:
        raise TypeError("an event is a word")


def _read_argument(found: Meaning, order: OrderItems) -> None:
    if order.kind == "ruling":
        found.ruling = RulingArgument.model_validate(order.argument)
        found.fight = found.ruling.fight
    elif order.kind == "character":
        as_whole(order.argument["number"]), as_whole(order.argument["volume"])
    elif order.kind in ("phase", "day"):
        rank, value = order.argument
        as_whole(rank)
        if order.kind == "phase":
            as_whole(Announcement(rank, order.name, value).begins)


def _claim(head: Any, record: Values) -> Claim:
    if "void" in record:
        return Claim(status="void", peer=record["peer"], ending=record["void"])
    if "result" not in record:
        return Claim(**{key: head[key] for key in ("status", "side", "peer", "system")})
    about, result = record["about"], record["result"]
    as_whole(about["clock"])
    for side in "ab":
        if not all(isinstance(change, list) and change for change in result[side]["changes"]):
            raise TypeError("a change is a list")
    return Claim(
        status="settled",
        **{key: about[key] for key in ("side", "peer", "system")},
        **{key: result[key] for key in ("winner", "ending", "marks")},
        subject=result.get("contest") or result.get("item") or result.get("taken") or None,
        digest=sha256(encode(result)).hexdigest()[:12],
        wounds=(result["a"]["wound"], result["b"]["wound"]),
    )

"""Judges that each stored condition is what the journal's outcomes and orders add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from touche.orders.order import Order, ruling_in
from touche.rules.character import Character, fresh_condition
from touche.rules.requests import A, B
from touche.rules.rulebook import character_under, health_of
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.sim.soak.diary import Diary
from touche_tools.sim.soak.masters import Given
from touche_tools.sim.soak.verdicts import Breach, Kind

if TYPE_CHECKING:
    from touche.rules.character import Condition

_WEARERS_OWN = "stuns"


class _Effect(NamedTuple):
    changes: Sequence[Any]
    cause: str
    peer: int


def judge_conditions(diary: Diary, game: Game) -> Iterator[Breach]:
    """Only the first that is wrong: the later ones follow from it."""
    health = health_of(game.rulebook)
    effects: dict[object, _Effect] = {}  # in the order in which they first took effect
    ruled: set[bytes] = set()
    stored: Values = {}
    for serial, changes, record in diary.entries:
        earlier, stored = list(effects.values()), changes.get("condition", stored)
        if ruling := ruling_in(record):
            side, peer = (A, ruling["b"]) if ruling["a"] == diary.number else (B, ruling["a"])
            share = ruling["changes"][side] if ruling["changes"] else []
            effects[ruling["fight"]] = _Effect(share, ruling["system"], peer)
            ruled.add(ruling["fight"])
        elif "result" in record and record["fight"] not in ruled:
            about = record["about"]
            share = record["result"][about["side"]]["changes"]
            effects[record["fight"]] = _Effect(share, about["system"], about["peer"])
        elif "effect" in record:
            effects[serial] = _Effect(record["effect"], "master", 0)
        expected = _sum(list(effects.values()), diary.sheet, health)
        if _timeless(stored) != expected:
            was_skipped = _timeless(stored) == _sum(earlier, diary.sheet, health)
            is_lost = was_skipped or not ("result" in record or "effect" in record)
            text = f"badge {diary.number}, entry {serial}: {_timeless(stored)}, not {expected}"
            yield Breach(Kind.LOST if is_lost else Kind.DOUBLED, text)
            return
        for name, ability in diary.sheet["abilities"].items():
            if stored["used"].get(name, 0) > ability["uses"]:
                yield Breach(Kind.DOUBLED, f"badge {diary.number} has overspent {name}")
                return


def judge_orders(diary: Diary, given: Sequence[Given]) -> Iterator[Breach]:
    orders = [Order(*entry.record["order"]) for entry in diary.entries if "order" in entry.record]
    obeyed = Counter(Given(diary.number, each.official, each.number) for each in orders)
    for order in dict.fromkeys([*given, *obeyed]):
        if order.badge == diary.number and obeyed[order] != 1:
            text = f"badge {diary.number} has obeyed order {order.number} {obeyed[order]} times"
            yield Breach(Kind.DOUBLED if obeyed[order] else Kind.LOST, text)


def judge_cards(diaries: Sequence[Diary]) -> Iterator[Breach]:
    dealt = Counter(card for diary in diaries for card in diary.sheet.get("deck", ()))
    held = Counter(
        card
        for diary in diaries
        for card in Character(diary.sheet, diary.state["condition"], 0).value("deck", ())
    )
    for kind, cards in ((Kind.LOST, dealt - held), (Kind.DOUBLED, held - dealt)):
        if cards:
            yield Breach(kind, f"the cards {sorted(cards.elements())}")


def _sum(effects: Sequence[_Effect], sheet: Values, health: Values) -> Values | None:
    draft = character_under(health, sheet, fresh_condition(), 0).draft()
    try:
        for changes, cause, peer in effects:
            draft.correct(changes, health, cause, peer)
    except ValueError:  # such as giving away a card that is gone
        return None
    return _timeless(draft.condition)


def _timeless(condition: Condition) -> Values:
    values = {name: value for name, value in condition["values"].items() if name != _WEARERS_OWN}
    return {"values": values, "used": condition["used"], "injuries": condition["injuries"]}

"""Orders for a badge at the table, sealed as a master or the laptop would."""

from itertools import count

from tests.touche.fight.table import ROOT
from touche.link.crypto import official_key
from touche.orders.executor import Executor
from touche.orders.order import Order

NUMBERS = count(1)


def sealed(store, kind, argument=None, *, role="master", official=3, number=None, **changed):
    badge = changed.get("badge", store.identity["number"])
    key = official_key(ROOT.for_badge(badge)["badge"], role, official)
    volume = changed.get("volume", store.identity["volume"])
    return Order(
        *[volume, role, official, number or next(NUMBERS), 0, "Мастер", kind, argument]
    ).seal(key)


def order(seat, kind, argument=None, **options):
    return Executor(seat.store).obey(sealed(seat.store, kind, argument, **options))


def ruling(fight, rank=1, wounds=None, system="touch"):
    """On a fight of badge 1 against badge 2. Without `wounds` it is void."""
    changes = wounds and {"ab"[i]: [["wound", n]] * bool(n) for i, n in enumerate(wounds)}
    about = {"fight": fight, "rank": [rank, 3], "system": system, "winner": None}
    return about | {"a": 1, "b": 2, "changes": changes}

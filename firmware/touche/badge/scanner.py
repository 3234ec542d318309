"""The badges that were heard lately, with their smoothed signal levels."""

from __future__ import annotations

from touche.link import advert as adverts
from touche.store.records import FIRST_MASTER_BADGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from touche.link.advert import Advert

ANY_DBM = -128

_MOST = 8
_MOST_BY_HAND = 16  # once the player looks past the nearest
_FORGET_MS = 3000
_SMOOTHING = 6  # a report moves the level by this fraction of the way, once as many were heard
_TENTHS = 10
_DOUBT_DB = 8  # taken off a first report, half of it off a second: a crowd is full of lucky ones
_NOISE_DB = 4


class Neighbour:
    def __init__(self, address: bytes, payload: bytes, advert: Advert) -> None:
        self.address = address
        self.payload = payload
        self.advert = advert
        self.level = 0  # tenths of a dBm: floats would allocate
        self.reports = 0
        self.age_ms = 0

    @property
    def dbm(self) -> int:
        return self.level // _TENTHS

    def rank(self) -> tuple[int, int]:
        """The nearer, the less."""
        return _DOUBT_DB * _TENTHS // self.reports - self.level, self.advert.number


class Scanner:
    def __init__(self, own_number: int, game_key: bytes) -> None:
        self.weakest_dbm = ANY_DBM  # of the reports that can still change the list
        self._own_number = own_number
        self._game_key = game_key
        self._heard: dict[int, Neighbour] = {}
        self._room = _MOST
        self._kept = 0

    def keep(self, number: int, by_hand: bool) -> None:
        """The selected one is not crowded out. A player who steps is shown more."""
        self._room, self._kept = _MOST_BY_HAND if by_hand else _MOST, number

    def forget_all_but(self, number: int) -> None:
        """A crowd takes several KB, which a fight that is about to begin needs."""
        self._heard = {key: each for key, each in self._heard.items() if key == number}

    def get(self, number: int) -> Neighbour | None:
        return self._heard.get(number)

    def nearest_first(self, weakest_dbm: int, with_masters: bool = False) -> list[Neighbour]:
        near = [
            each
            for each in self._heard.values()
            if each.dbm >= weakest_dbm and (with_masters or each.advert.number < FIRST_MASTER_BADGE)
        ]
        return sorted(near, key=Neighbour.rank)

    def hear(self, address: bytes, dbm: int, payload: bytes, wanted: Sequence[int]) -> None:
        """In a crowd only the loudest are kept, and the `wanted` ones however faint."""
        number = adverts.claimed_number(payload)
        known, crowded_out = self._heard.get(number), None
        if known is None and len(self._heard) >= self._room:
            wanted = [self._kept] + list(wanted)
            others = [each for each in self._heard.values() if each.advert.number not in wanted]
            crowded_out = min(others, key=lambda each: each.level) if others else None
            if number not in wanted and (crowded_out is None or crowded_out.dbm >= dbm):
                return
        if known is None or known.payload != payload:  # checking a tag is the costly part
            advert = adverts.unpack(payload, self._game_key)
            if advert is None or number == self._own_number:
                return
            if crowded_out:
                del self._heard[crowded_out.advert.number]
            known = self._heard[number] = known or Neighbour(address, payload, advert)
            known.payload, known.advert = payload, advert
        known.address, known.age_ms = address, 0
        known.reports = min(known.reports + 1, _SMOOTHING)
        known.level += (dbm * _TENTHS - known.level) // known.reports

    def tick(self, elapsed_ms: int) -> None:
        weakest = ANY_DBM * _TENTHS if len(self._heard) < self._room else 0
        for each in list(self._heard.values()):
            each.age_ms += elapsed_ms
            weakest = min(weakest, each.level - _NOISE_DB * _TENTHS)
            if each.age_ms > _FORGET_MS:
                del self._heard[each.advert.number]
        self.weakest_dbm = weakest // _TENTHS

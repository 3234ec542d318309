"""How often the touched player is first in the list: the firmware's `Scanner`, fed by a model.

The model adds bodies to the simulator's signal. The attacker faces the victim, and everyone else
faces at random. A wearer's own body weakens what comes from behind, and so does each body between.
"""

import math
from random import Random

import numpy as np

from touche.badge.scanner import Scanner
from touche_tools.bench.hall import Point, guest_advert, places
from touche_tools.sim.ble.air import PATH_LOSS_EXPONENT, RSSI_AT_ONE_METRE

ARMS_LENGTH_M = 0.7  # from badge to badge
OWN_BODY_DB = 8  # from straight behind; half of it from the side
OTHER_BODY_DB, BODY_RADIUS_M = 5, 0.2
NOISE_DB = 4  # of each advert
ANTENNA_DB = 3  # the spread between pairs of badges, which no listening averages away
HEARD_SHARE = 0.7  # of the adverts
LISTENING_MS = 1050

_ADVERT_PERIOD_MS = 105
_GAME_KEY = bytes(16)
_VICTIM = 2  # its number; the attacker is 1


def first_in_list_share(seed: int, badges: int, trials: int) -> float:
    random = Random(seed)
    adverts = [guest_advert(_VICTIM + index, _GAME_KEY) for index in range(badges)]
    return sum(_is_first(random, adverts) for _ in range(trials)) / trials


def _is_first(random: Random, adverts: list[bytes]) -> bool:
    victim = (ARMS_LENGTH_M, 0.0)
    people = [victim, *places(random, len(adverts) - 1, [(0, 0), victim])]
    senders = list(zip(adverts, _mean_levels(random, people), strict=True))
    random.shuffle(senders)
    nearby = Scanner(1, _GAME_KEY)
    for _ in range(LISTENING_MS // _ADVERT_PERIOD_MS):
        for advert, level in senders:
            dbm = round(random.gauss(level, NOISE_DB))
            if dbm >= nearby.weakest_dbm and random.random() < HEARD_SHARE:
                nearby.hear(b"", dbm, advert, ())
        nearby.tick(_ADVERT_PERIOD_MS)
    return nearby.nearest_first(-100)[0].advert.number == _VICTIM


def _mean_levels(random: Random, people: list[Point]) -> list[float]:
    """As the attacker hears them, who stands at the origin and faces along x."""
    at = np.array([complex(*place) for place in people])
    metres, bearing = np.abs(at), np.angle(at)
    seen_along = at[None, :] * np.exp(-1j * bearing[:, None])  # each row looks at one sender
    between = (seen_along.real > 0) & (seen_along.real < metres[:, None] - BODY_RADIUS_M)
    bodies = (between & (np.abs(seen_along.imag) < BODY_RADIUS_M)).sum(axis=1)
    turned = np.array([random.uniform(0, math.tau) for _ in people])
    own_bodies = (1 - np.cos(bearing)) / 2 + (1 - np.cos(turned)) / 2
    loss = 10 * PATH_LOSS_EXPONENT * np.log10(metres) + OWN_BODY_DB * own_bodies
    levels = RSSI_AT_ONE_METRE - loss - OTHER_BODY_DB * bodies
    return [random.gauss(float(level), ANTENNA_DB) for level in levels]

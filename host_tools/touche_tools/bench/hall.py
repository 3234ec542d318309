"""A crowded hall: badges and phones that only advertise, around a few whole badges."""

import math
from random import Random

from touche.link.advert import Advert
from touche_tools.sim.casting import root_key
from touche_tools.sim.world import World

Point = tuple[float, float]

SQUARE_METRES_EACH = 2
PERSONAL_SPACE_M = 0.6
_FIRST_NUMBER = 100
_BADGE_INTERVAL_MS, _PHONE_INTERVAL_MS = 100, 250
_PHONE_FIELDS = b"\x02\x01\x1a\x1b\xff\x4c\x00"  # flags, and a maker's 24 bytes


def places(random: Random, count: int, clear_of: list[Point]) -> list[Point]:
    """In a square around the origin, which is as large as so many people need."""
    half = math.sqrt(count * SQUARE_METRES_EACH) / 2
    found: list[Point] = []
    while len(found) < count:
        place = (random.uniform(-half, half), random.uniform(-half, half))
        if all(math.dist(place, other) >= PERSONAL_SPACE_M for other in clear_of):
            found.append(place)
    return found


def guest_advert(number: int, game_key: bytes) -> bytes:
    return Advert(number, f"Гость {number}", "red", 16, "").pack(game_key)


def fill_hall(world: World, random: Random, badges: int, phones: int = 0) -> None:
    """The badges are of the world's own game, and the first of their wearers have phones."""
    game_key = root_key(world).for_badge(1)["game"]
    taken = [badge.position for badge in world.badges]
    for index, place in enumerate(places(random, badges, taken)):
        world.add_beacon(guest_advert(_FIRST_NUMBER + index, game_key), place, _BADGE_INTERVAL_MS)
        if index < phones:
            world.add_beacon(_PHONE_FIELDS + random.randbytes(24), place, _PHONE_INTERVAL_MS)

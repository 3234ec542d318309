"""The order of the keys in an official's table, and so of the tags that are made with them."""

from touche.link.crypto import MOST_OFFICIALS
from touche.store.records import FIRST_MASTER_BADGE


def place_of(number: int) -> int:
    """The masters' badges come first, and then the characters' from number 1."""
    is_master = 0 <= number - FIRST_MASTER_BADGE < MOST_OFFICIALS
    return number - FIRST_MASTER_BADGE if is_master else MOST_OFFICIALS + number - 1

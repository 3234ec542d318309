"""A phase in a form that players' badges can pass on, and cannot forge.

A master holds a key for every badge, so it makes a short tag for each. Every badge carries all
the tags, and can check only its own: what it knows is no help in making another's.
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, decode_at, encode, shaped
from touche.link.crypto import hmac, official_key, same
from touche.orders.order import Order
from touche.rules.requests import MASTER
from touche.store.key_table import place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from touche.rules.requests import Steps
    from touche.store.character import CharacterStore

LIFE_SECONDS = 300  # so that one which has been hoarded is of no use
TAG_BYTES = 4  # a guess takes a connection of its own
PAGE_TAGS = 128  # the tags go in pages, as the heap may have no gap for them all
MOST_PAGES = 8

_DOMAIN = encode(("bulletin",))  # no other message under an official's key begins so


class Bulletin:
    def __init__(self, body: bytes) -> None:
        """`body` is an order for no badge in particular. Raises `Malformed`."""
        self.body = body
        self.pages: list[bytes] = []
        items = shaped(decode_at(body, 0)[0], int, str, int, int, int, str, str, list)
        self.order = Order(*items)
        if (self.order.role, self.order.kind) != (MASTER, "phase"):
            raise Malformed("no master's phase")
        self.rank: int = shaped(self.order.argument, int, list)[0]

    @staticmethod
    def signed(order: Order, keys: Iterable[bytes]) -> Bulletin:
        """`keys` are the official's, as its keyring lists them."""
        bulletin = Bulletin(encode(order.pack()))
        pages, message, page = bulletin.pages, _DOMAIN + bulletin.body, b""
        for key in keys:
            page += hmac(key, message)[:TAG_BYTES]
            if len(page) == PAGE_TAGS * TAG_BYTES:
                pages.append(page)
                page = b""
                if len(pages) == MOST_PAGES:
                    break
        if page:
            pages.append(page)
        return bulletin

    def add_page(self, page: bytes) -> None:
        """Raises `Malformed`."""
        if len(self.pages) >= MOST_PAGES or len(page) > PAGE_TAGS * TAG_BYTES:
            raise Malformed("too many tags")
        self.pages.append(page)

    def tag_for(self, number: int) -> bytes:
        """Empty if the master had no key for that badge."""
        page, at = divmod(place_of(number), PAGE_TAGS)
        tags = self.pages[page] if 0 <= page < len(self.pages) else b""
        return tags[at * TAG_BYTES : (at + 1) * TAG_BYTES]

    def is_in_force(self, store: CharacterStore) -> bool:
        is_fresh = store.now < self.order.clock + LIFE_SECONDS
        return is_fresh and not store.is_revoked(self.order.official)

    def is_signed_for(self, store: CharacterStore) -> bool:
        key = official_key(store.identity["keys"]["badge"], MASTER, self.order.official)
        return same(self.tag_for(store.number), hmac(key, _DOMAIN + self.body)[:TAG_BYTES])

    def hand_over(self) -> Steps:
        """A script of requests, for as long as the other badge wants more."""
        goes_on = yield "bulletin", self.body
        for count, page in enumerate(self.pages, 1):
            if goes_on:
                goes_on = yield "tags", [page, count == len(self.pages)]

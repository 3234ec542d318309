"""Every key of a game, derived from its one root. `touche.link.keys` draws the hierarchy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from touche.link.crypto import MOST_OFFICIALS, derive, official_key, revocation_lock
from touche.orders.order import CONSOLE, CONSOLE_NUMBER

_COUNTERSIGN_BYTES = 8


@dataclass(frozen=True)
class RootKey:
    """Stays on the masters' laptop."""

    secret: bytes = field(repr=False)

    def for_badge(self, number: int) -> dict[str, bytes]:
        """What any badge holds: a player's, an organiser's or a master's."""
        locks = (revocation_lock(each, self._token(each)) for each in range(MOST_OFFICIALS))
        return {
            "game": derive(self.secret, "game"),
            "badge": self._badge_key(number),
            "locks": b"".join(locks),
        }

    def for_official(self, role: str, official: int, badges: Iterable[int]) -> dict[int, bytes]:
        """What a master or an organiser holds besides: its key for each of these badges."""
        if not 0 <= official < MOST_OFFICIALS:
            raise ValueError(f"officials are numbered from 0 to {MOST_OFFICIALS - 1}")
        return {badge: official_key(self._badge_key(badge), role, official) for badge in badges}

    def for_console(self, number: int) -> bytes:
        """What the laptop seals its orders for this badge with."""
        return official_key(self._badge_key(number), CONSOLE, CONSOLE_NUMBER)

    def countersign(self, number: int, order: Sequence[Any]) -> bytes:
        """Tells another laptop that an order is a laptop's. No badge can make or check it."""
        return derive(self.secret, "countersign", number, list(order))[:_COUNTERSIGN_BYTES]

    def revocation(self, official: int) -> list[int | bytes]:
        """Once one badge has this, it tells every badge that it meets."""
        return [official, self._token(official)]

    def _badge_key(self, number: int) -> bytes:
        return derive(self.secret, "badge", number)

    def _token(self, official: int) -> bytes:
        return derive(self.secret, "revocation", official)

"""Answers an official's letter in three steps, whose code is never in memory together."""

from __future__ import annotations

from touche import overlays
from touche.codec.cbor import Malformed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.fight.peer import Peer


def read_mail(badge: Badge, peer: Peer) -> None:
    try:
        letter = _opened(badge, peer)
        if letter:
            overlays.trim()
            told = _told(badge, peer, *letter.pop())
            overlays.trim()
            from touche.badge.letters import reply

            reply(peer, told, *letter)
    except Malformed:
        peer.mail, peer.parting = b"", "garbled"


def _opened(badge: Badge, peer: Peer) -> list[Any] | None:
    from touche.badge.letters import open_letter

    return open_letter(badge, peer)


def _told(badge: Badge, peer: Peer, role: str, official: int, request: str, argument: Any) -> Any:
    """The answer in a list; or an empty list for "not now"."""
    if request == "attend":
        from touche.badge.attendance import attend

        return [attend(badge, peer, [role, official], argument)]
    if badge.arena.fights.current or badge.network.target:
        return []
    from touche.badge.requests import perform

    return [perform(badge, request, argument)]

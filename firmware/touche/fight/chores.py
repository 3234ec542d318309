"""The work that waits until there is memory for it: admitting a fight, or replaying one."""

from __future__ import annotations

from touche import overlays
from touche.codec.cbor import Malformed
from touche.fight.arena import ADMIT, ADMIT_LATE, RESUME
from touche.link.messages import REFUSE
from touche.store.formats import Damaged
from touche.store.records import FOR_MASTER, PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.fight.arena import Arena
    from touche.fight.fight import Fight
    from touche.fight.peer import Peer
    from touche.rules.requests import Values


def do_chore(arena: Arena, job: str, peer: Peer | None, items: list[Any]) -> None:
    fights, head = arena.fights, arena.records.head(items[0])
    try:
        if peer and job in (ADMIT, ADMIT_LATE):
            peer.waiting = False
            if job == ADMIT_LATE and fights.last_ending in ("fled", "escaped"):
                peer.send([REFUSE, items[0], "fled"])  # one flight covers them all
            else:
                from touche.fight.admission import admit

                admit(arena, peer, items[0], items[1])
        elif head and head["status"] != FOR_MASTER:
            fight = _replayed(arena, head)
            overlays.trim()
            if job == RESUME and head["status"] == PLAYING:
                fights.current = fight
            if peer:
                fight.told = (head["digest"], False)
                fight.hear(*items[1:])
            fights.move_on(fight)
            if peer:
                _take_note(arena, peer, fight.head, items[4], items[5])
    except Malformed:
        assert peer
        peer.parting = "garbled"
    except Damaged:
        from touche.fight.troubles import refer_to_master

        assert head
        refer_to_master(fights, head, "damaged")


def _replayed(arena: Arena, head: Values) -> Fight:
    from touche.fight.replay import replay

    return replay(arena.life, head)


def _take_note(arena: Arena, peer: Peer, head: Values, digest: bytes, present: bool) -> None:
    from touche.fight.background import conclude, note_presence

    if head["digest"] and digest:
        conclude(arena, head, digest)
    note_presence(arena, peer, head, present, bool(digest))

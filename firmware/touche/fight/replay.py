"""Brings a stored fight back by playing its transcript again."""

from __future__ import annotations

from touche import overlays
from touche.fight.fight import Fight
from touche.link.transcript import LOGS, Transcript
from touche.rules import systems
from touche.store.reading import record_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values
    from touche.store.life import Life


def replay(life: Life, head: Values) -> Fight:
    """Reads one entry at a time: a long duel's do not fit in memory at once. Raises `Damaged`."""
    folder, transcript = life.journal.folder, Transcript()
    places, place = [], head["last"]
    while place is not None:
        places.append(place)
        place = record_at(folder, place)["previous"]
    start = record_at(folder, places[-1])["start"]
    fight = Fight(
        systems.load(head["system"]), dict(head), start, transcript, life.identity["keys"]
    )

    def refill() -> bool:
        overlays.trim()  # a long script's topics do not fit in memory together
        if not places:
            return False
        for log, moves in zip(LOGS, record_at(folder, places.pop()).get("moves", ())):
            transcript.forget(log, head["kept"] if log == fight.side else fight.stored[log])
            transcript.tails[log] += moves
            fight.stored[log] += len(moves)
        return True

    transcript.refill = refill
    fight.advance()
    while refill():
        pass
    transcript.refill = None
    return fight

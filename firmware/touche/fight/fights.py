"""The fight that the player is in, and the one rule for moving any fight on: store, then send.

Only that `current` fight stays in memory. Any other is replayed from its record, moved on, and
forgotten again, and only while there is no current one.
"""

from __future__ import annotations

from touche import overlays
from touche.link.transcript import LOGS, SECRETS
from touche.rules.fields import merged
from touche.rules.requests import Stay, other
from touche.store.records import FOR_MASTER, PLAYING, Records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.fight.fight import Fight
    from touche.fight.peer import Peer
    from touche.rules.requests import Values
    from touche.store.life import Life

_MOST_NEWS = 4


class Fights:
    def __init__(self, life: Life) -> None:
        self.life = life
        self.records = Records(life)
        self.peers: dict[int, Peer] = {}  # by badge number, once they have greeted us
        self.current: Fight | None = None
        self.news: list[tuple[str, Values]] = []  # for the player, who reads the last first
        self.last_ending = ""  # of the latest fight that was current
        self.due = True  # the other fights have been left alone, and may need something

    def current_if(self, fight_id: bytes) -> Fight | None:
        return self.current if self.current and self.current.id == fight_id else None

    def leave(self) -> None:
        """The player stops waiting. The fight stays open, and an ask that is forced is silence."""
        fight, self.current, self.due = self.current, None, True
        if fight:
            self.move_on(fight, {"note": "withheld"} if fight.exchange.exposed else None)

    def move_on(self, fight: Fight, entry: Values | None = None) -> None:
        self._answer_for_the_player(fight)
        try:
            entry = self.store(fight, entry or {})
        except OSError:
            self.current = None  # what was not stored is forgotten, so it can never be sent
            self.tell("refused", {"id": fight.id, "reason": "full", "mine": True})
            if fight.peer in self.peers:
                self.peers[fight.peer].parting = "full"
        else:
            self.send(fight, entry)

    def store(self, fight: Fight, entry: Values) -> Values:
        """Commits if there is anything to send or to add to `entry`. Raises `OSError`.

        Moves that the current fight only received can wait: they are resent after a restart.
        """
        transcript, head, ask = fight.transcript, dict(fight.head), fight.ask()
        moves = {log: transcript.since(log, fight.stored[log]) for log in LOGS}
        ending = head["status"] == PLAYING and (fight.result or fight.foul)
        due = bool(ask and ask.forced)
        changed = ending or moves[fight.side] or moves[SECRETS] or head["begun"] != fight.begun()
        parting = fight is not self.current and (moves[other(fight.side)] or head["due"])
        if entry or changed or parting:
            entry["moves"], changes = [moves[log] for log in LOGS], {}
            head["begun"], head["due"] = fight.begun(), due
            # How long our log and theirs are, and how much of ours they are known to have stored.
            head["said"], head["heard"] = map(transcript.length, (fight.side, other(fight.side)))
            head["kept"] = transcript.starts[fight.side]
            overlays.trim()  # what led up to this is done with, and a write needs memory
            if ending:
                from touche.fight.ending import conclude

                changes = conclude(self.life, self.records, fight, head, entry)
            fight.head = dict(self.records.save(head, entry, changes))
            for log in LOGS:
                fight.stored[log] = transcript.length(log)
            del entry["moves"]
        return entry

    def send(self, fight: Fight, entry: Values) -> None:
        """Tells the other badge and the player what `store` has just made safe."""
        if fight.head["status"] != PLAYING and fight is self.current:
            self.current, self.last_ending = None, fight.result["ending"] if fight.result else ""
        peer = self.peers.get(fight.peer)
        while peer and not peer.parting and (message := fight.next_message(fight is self.current)):
            peer.send(message, message[3] == 0 and bool(message[4]))
        if fight.head["status"] == FOR_MASTER:
            self.tell("master", fight.head)
        if "result" in entry and "joins" not in fight.head:
            seen = {"shown": fight.exchange.shown, "unread": fight.exchange.unread}
            self.tell("result", merged(entry, seen, {"id": fight.id, "preset": fight.preset}))
        self.due = self.due or "result" in entry or "foul" in entry

    def tell(self, kind: str, facts: Values) -> None:
        """Later news of a fight replaces the earlier."""
        older = [news for news in self.news if news[1]["id"] != facts["id"]]
        self.news = older[1 - _MOST_NEWS :] + [(kind, dict(facts))]

    def _answer_for_the_player(self, fight: Fight) -> None:
        while ask := fight.ask():
            answer: Any = None
            if ask.forced and fight is self.current:
                if ask.seconds or not isinstance(ask, Stay):
                    return
                answer = True
            elif not ask.forced:
                if ask.seconds:
                    return
                from touche.fight.allies import fact

                if (answer := fact(self.records, fight, ask)) is None:
                    return
            fight.answer(ask, answer)

"""This badge as one side of a new fight: whether it may, its terms, and the first commit."""

from __future__ import annotations

from touche.fight.fight import Fight
from touche.rules import systems
from touche.rules.character import stricter
from touche.rules.fields import Invalid, merged
from touche.store.life import FIRST_MASTER_BADGE, TIMERS_STAND, TRUCE
from touche.store.records import PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.fight.arena import Arena
    from touche.link.transcript import Transcript
    from touche.rules.requests import Values

_SEED_BYTES = 16
_MOST_OPEN_WITH_ONE = 4  # so that one badge cannot use up all of another's open fights


class Refused(Exception):
    """The fight cannot start. Its one argument is the reason, which has a text on the badge."""


class Entrant:
    def __init__(
        self, arena: Arena, book: Values | None, name: str, preset: str, side: str, peer: int
    ) -> None:
        """Raises `Refused`."""
        if book is None or preset not in book["systems"].get(name, ()):
            raise Refused("rules")
        if name not in systems.NAMES:
            raise Refused("version")
        life, records = arena.life, arena.records
        assert arena.fights.current is None
        self._arena = arena
        self._rules = merged(book["common"], book["systems"][name][preset])
        self.system = system = systems.load(name)
        self.settings = system.settings_for(self._rules)
        sheet = system.sheet_for(life.character(records.reserved()), peer)
        try:
            self.fighter = system.fighter_for(sheet, self.settings, side)
        except Invalid:  # new rules may no longer allow what a master once gave
            raise Refused("sheet")
        self.party = [life.identity["number"], life.identity["alias"], life.get("marker"), sheet]
        self.head: Values = {
            "system": name,
            "side": side,
            "peer": peer,
            "stakes": list(system.stakes),
        }
        reason = self._obstacle(name, peer) or system.unfit(side, self.fighter, self.settings)
        if reason:
            raise Refused(reason)

    def fight(self, fight_id: bytes, alias: str, marker: str, transcript: Transcript) -> Fight:
        """`alias` and `marker` are the other side's."""
        life = self._arena.life
        head = merged(self.head, {"id": fight_id, "alias": alias, "status": PLAYING})
        head.update({"forced": self.system.forced(self.settings), "begun": False, "due": False})
        head["digest"] = b""
        self._start = {"seed": self._arena.random(_SEED_BYTES), "rules": self._rules}
        self._start["marker"] = stricter(life.get("marker"), marker)
        fight = Fight(self.system, head, self._start, transcript, life.identity["keys"])
        fight.advance()
        return fight

    def enter(self, fight: Fight) -> None:
        """The fight is stored before anyone hears of it. Raises `Refused`."""
        fights = self._arena.fights
        try:
            entry = fights.store(fight, {"start": self._start})
        except OSError:
            raise Refused("full")
        fights.current = fight
        fights.news = [news for news in fights.news if not news[1].get("seen")]
        del entry["start"]
        fights.send(fight, entry)

    def _obstacle(self, name: str, peer: int) -> str | None:
        life, records = self._arena.life, self._arena.records
        if life.off_game_in() == 0 or life.identity["number"] >= FIRST_MASTER_BADGE:
            return "off_game"
        phase: str = life.get("phase")
        if phase in TIMERS_STAND or (phase == TRUCE and name not in systems.PEACEFUL):
            return phase
        with_peer = [head for head in records.heads() if head["peer"] == peer]
        if records.is_full() or len(with_peer) >= _MOST_OPEN_WITH_ONE:
            return "full"
        if set(self.system.stakes) & set(records.reserved()):
            return "staked"
        for head in with_peer:
            if (head["system"], head["status"]) == (name, PLAYING) and not self.system.opens_itself:
                return "unfinished"
        return None

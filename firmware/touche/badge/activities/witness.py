"""A master or an organiser attends a challenger: the duel is then lawful, and they can stop it."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.attack import Nearby
from touche.badge.activity import Activity, notice
from touche.badge.rpc_client import RequestClient
from touche.link.messages import STOP
from touche.link.rpc import Attendance
from touche.link.testimony import testify
from touche.master.keyring import Keyring
from touche.rules.systems import STOPPABLE
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.badge import Badge
    from touche.link.advert import Advert
    from touche.rules.requests import Steps
    from touche.ui.display import Picture


class WhomToWitness(Nearby):
    is_official = True

    def __init__(self, badge: Badge) -> None:
        super().__init__(badge, "witness")

    def pick(self, advert: Advert, side: str) -> None:
        self.go(Witness(self.badge, advert.number, wording.alias_of(advert.alias, advert.number)))


class Witness(Activity):
    keeps_lit = True  # a dark screen would lead home
    dimmed = True

    def __init__(self, badge: Badge, number: int, alias: str) -> None:
        super().__init__(badge)
        self._number = number
        self._alias = alias
        self._keyring = Keyring(self.store.folder)
        self._fight: Attendance | None = None
        self._witnessed = b""  # the last fight that we were present at
        self._said: dict[str, object] = {}  # in that fight, by topic; repeated until it counts
        self._stage = "calling"  # the end of a text's key
        self._selected = 0
        self._client = RequestClient(badge.arena, number, self._script())

    def question(self) -> tuple[str, list[Any] | None]:
        question = self._fight.question if self._fight else None
        return self._stage, question if question and question[0] not in self._said else None

    def tick(self, elapsed_ms: int) -> None:
        if self._stage != "no_key" and self._client.turn(elapsed_ms):
            self._stage = "no_key" if self._client.failure == "no_key" else "calling"
            self._client = RequestClient(self.badge.arena, self._number, self._script())
        self.target = 0 if self._stage == "no_key" else self._number

    def picture(self) -> Picture:
        (stage, question), fight = self.question(), self._fight
        if fight and question and stage == "duel":
            topic, options = question
            sides = {"a": self._alias, "b": wording.alias_of(fight.alias, fight.peer)}
            rows = [(None, sides.get(each) or say("option." + each), None) for each in options]
            data = {"title": say("ask." + topic), "rows": rows, "selected": self._selected}
            return "menu", (say("button.next"), say("button.choose"), False), data
        may_stop = fight and stage == "duel" and fight.system in STOPPABLE
        ok = say("button.stop") if may_stop else None
        text = say("failed.no_key" if stage == "no_key" else "witness." + stage)
        return notice("duel", "plain", say("witness"), text, ok, True, name=self._alias)

    def on_next(self) -> None:
        _, question = self.question()
        assert question
        self._selected = (self._selected + 1) % len(question[1])

    def on_ok(self) -> None:
        _, question = self.question()
        if question:
            topic, options = question
            self._said[topic], self._selected = options[self._selected], 0
        else:
            self._said[STOP], self._stage = True, "stopping"

    def _script(self) -> Steps:
        while True:
            self._hear((yield "attend", self._testimony()))
            if not self._testimony() or STOP in self._said:
                yield None

    def _hear(self, packed: list[Any] | None) -> None:
        if not (self._fight and packed == self._fight.pack()):
            self._selected = 0  # the next question may have fewer options
        fight = self._fight = Attendance(*packed) if packed else None
        if not fight:
            self._stage = "late" if packed == [] else "over" if self._witnessed else "waiting"
        elif not self._keyring.key_for(fight.peer):
            self._stage = "no_key"
        else:
            if fight.fight_id != self._witnessed:
                self._witnessed, self._said = fight.fight_id, {"presence": "present"}
                self.store.note({}, "witnessed")
            self._stage = "stopping" if STOP in self._said else "duel"

    def _testimony(self) -> list[Any] | None:
        fight = self._fight
        if not fight or self._stage == "no_key":
            return None
        topic = fight.question[0] if fight.question else STOP
        if topic not in self._said:
            return None
        keys = [self._keyring.key_for(each) or b"" for each in (self._number, fight.peer)]
        return [fight.fight_id, testify(keys, fight.fight_id, topic, self._said[topic])]

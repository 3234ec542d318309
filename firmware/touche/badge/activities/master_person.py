"""A master reads a character, and gives it orders. Each order takes a second press."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.attack import Nearby
from touche.badge.activities.menu import Tree
from touche.badge.activities.sheet import field_rows
from touche.badge.activity import Activity, notice
from touche.orders.order import DONE, KNOWN, strongest
from touche.rules.character import DEFAULT_STRENGTH, DYING, HEALTHY, WORST_WOUND
from touche.rules.outcome import share_of
from touche.rules.requests import FIGHTERS, other
from touche.rules.rulebook import character_under
from touche.ui.language import duration, knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.badge.own.corrections import Corrections
    from touche.link.advert import Advert
    from touche.master.office import Office
    from touche.master.sync import BadgeSync
    from touche.orders.order import SealedOrder
    from touche.orders.service import Dossier, FightSummary, Status
    from touche.rules.character import Change
    from touche.rules.requests import Steps
    from touche.ui.display import Picture

_ROWS_A_PAGE = 2  # the fewest that any panel shows
_MOST_LISTED = 20  # of strength; the console gives more
_GRAVE = ("kill", "refill", "clear")  # no order takes these back exactly
_ICONS = {
    "heal": "heal",
    "wound": "wounded",
    "kill": "skull",
    "revive": "heart",
    "fights": "history",
    "strength": "sword",
    "refill": "star",
    "clear": "settings",
    "hits": "heart",
    "gain": "bag",
    "lose": "bag",
    "condition": "drop",
    "lift": "drop",
    "counter": "star",
}


class Person:
    """A character, as this master has just read it."""

    def __init__(self, office: Office, alias: str, dossier: Dossier, status: Status) -> None:
        self.office = office
        self.alias = alias
        self.dossier = dossier
        self.status = status
        now = status["paused"] or status["clock"]
        self.character = character_under(
            office.store.health, dossier["sheet"], status["condition"], now
        )

    def rows(self) -> list[tuple[str, str]]:
        return self._condition_rows() + self._sheet_rows()

    def _condition_rows(self) -> list[tuple[str, str]]:
        character = self.character
        if character.own:
            from touche.badge.own.corrections import reading_of

            rows, numbers = reading_of(character)
        else:
            state = "dead" if character.value("dead") else str(-character.value("state"))
            strength = str(character.value("strength", DEFAULT_STRENGTH))
            rows, numbers = [(say("state." + state), ""), (say("sheet.strength"), strength)], []
        for timer in sorted(character.condition["timers"]):
            if knows("timer." + timer):
                rows.append((say("timer." + timer), duration(character.seconds_left(timer))))
        if self.status["trouble"]:
            rows.append((say("news.master"), ""))
        if any(not fight["result"] for fight in self.dossier["fights"]):
            rows.append((say("home.unsettled"), ""))
        return rows + numbers

    def _sheet_rows(self) -> list[tuple[str, str]]:
        character, status, sheet = self.character, self.status, self.character.sheet
        rows = [(name, wording.uses(character, name)) for name in sorted(sheet["abilities"])]
        for key in sorted(set(sheet) | set(character.condition["values"])):
            if key not in ("strength", "hits", "protection") and knows("sheet." + key):
                value = character.value(key)
                value = max(0, value - character.used(key)) if key == "arrows" else value
                rows += field_rows(key, value)
        has_gear = sheet.get("weapons") or sheet.get("armour")
        if has_gear and "skirmish" in self.office.store.rulebook["systems"]:
            from touche.rules.systems.skirmish.sheet import gear_rows  # its rules would not fit

            rows += gear_rows(character)
        rows.append((say("setting.marker"), say("marker." + status["marker"])))
        if status["battery_mv"]:
            volts = divmod(status["battery_mv"] // 10, 100)
            rows.append((say("test.battery"), say("master.volts", "%d.%02d" % volts)))
        return rows + [(say("label", status["number"]), "")]


class WhomToRead(Nearby):
    is_official = True

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge, "read")
        self._office = office

    def pick(self, advert: Advert, side: str) -> None:
        alias = wording.alias_of(advert.alias, advert.number)
        self.go(Reading(self.badge, self._office, advert.number, alias))


class Reading(Activity):
    """Reaches a badge, and reads it."""

    def __init__(self, badge: Badge, office: Office, number: int, alias: str) -> None:
        super().__init__(badge)
        self.office = office
        self.answer: str | None = None  # to an order
        self._number = number
        self._alias = alias
        self.on_ok()

    def question(self) -> str | None:
        return self._client.failure

    def tick(self, elapsed_ms: int) -> None:
        client = self._client
        if not client.failure and client.turn(elapsed_ms) and client.result:
            self.office.round.seek(self.concerns())
            self.go(PersonPage(self.badge, client.result, self.answer))
        self.keeps_lit, self.target = not client.failure, 0 if client.failure else client.target

    def picture(self) -> Picture:
        failure, name = self._client.failure, self._alias
        if not failure:
            text = say("call.text")
            return notice("radio", "plain", say("order.title"), text, None, True, name=name)
        text = say(
            "failed.unknown" if failure == "lost" and self.has_ordered() else "failed." + failure
        )
        return notice("warning", "warn", say("failed"), text, say("button.again"), True, name=name)

    def on_ok(self) -> None:
        from touche.badge.rpc_client import RequestClient

        self.office.keep_open()
        self._client = RequestClient(self.badge.arena, self._number, self._script())

    def concerns(self) -> int:
        """The badge that is now due for a sync; 0 is everyone."""
        return self._number

    def has_ordered(self) -> bool:
        return False

    def order(self, sync: BadgeSync, status: Status) -> Steps:
        yield from ()

    def _script(self) -> Steps:
        from touche.master.sync import BadgeSync

        sync = BadgeSync(self.office)
        status = yield "card", None
        yield from sync.tell_time(status)
        yield from self.order(sync, status)
        dossier = yield "sheet", None
        return Person(self.office, self._alias, dossier, (yield "card", None))


class Ordering(Reading):
    """Gives it an order first."""

    def __init__(self, badge: Badge, person: Person, kind: str, argument: object) -> None:
        super().__init__(badge, person.office, person.status["number"], person.alias)
        self._seen = person.status  # the order is for the badge that the master saw
        self._kind = kind
        self._argument = argument
        self._sealed: SealedOrder | None = None  # a second try sends the same, so it counts once

    def concerns(self) -> int:
        return 0 if self._kind == "ruling" else super().concerns()  # it is owed to another too

    def has_ordered(self) -> bool:
        return self._sealed is not None

    def order(self, sync: BadgeSync, status: Status) -> Steps:
        yield from sync.tell_broadcasts(status)  # or the end of practice would undo the order
        self._sealed = self._sealed or self.office.issue(self._seen, self._kind, self._argument)
        self.answer = yield from sync.deliver(self._seen, self._sealed)


class PersonPage(Activity):
    def __init__(self, badge: Badge, person: Person, answer: str | None = None) -> None:
        super().__init__(badge)
        self._person = person
        self._answer = DONE if answer == KNOWN else answer
        self._rows: list[tuple[str, str]] = []
        self._first = 0

    def picture(self) -> Picture:
        if not self._rows:  # only now, when the link's code can give way to a system's
            told = [(say("answer." + self._answer), "")] if self._answer else []
            self._rows = told + self._person.rows()
        data = {"name": self._person.dossier["name"], "rows": self._rows, "first": self._first}
        return "sheet", (say("button.more"), say("button.order"), True), data

    def on_next(self) -> None:
        self._first = self._first + _ROWS_A_PAGE if self._rows[self._first + _ROWS_A_PAGE :] else 0

    def on_ok(self) -> None:
        self.go(Orders(self.badge, self._person))


class Orders(Tree):
    """The path is the order's kind. The meaning of a last row is its argument, in a tuple.

    Under a game's own rules `Corrections` adds kinds, whose last rows mean a change.
    """

    def __init__(self, badge: Badge, person: Person) -> None:
        super().__init__(badge)
        self._person = person
        self._own: Corrections | None = None
        if person.character.own:
            from touche.badge.own.corrections import Corrections

            self._own = Corrections(person.character)

    def rows(self) -> list[Row]:
        kind = self.path[0] if self.path else None
        self.title = "do." + (kind or "title")
        if kind is None:
            return [(_ICONS[each], say("do." + each), None, each) for each in self._kinds()]
        if self._own and (rows := self._own.rows(*self.path)):
            return rows
        if kind in ("heal", "wound"):
            most = -self._person.character.value("state") if kind == "heal" else WORST_WOUND
            return [(None, say("order." + kind, n), None, (n,)) for n in range(1, most + 1)]
        if kind == "revive":
            states = range(HEALTHY, DYING - 1, -1)
            return [(None, say("state.%d" % -state), None, (state,)) for state in states]
        if kind == "strength":
            most = min(strongest(self.store.rulebook), _MOST_LISTED)
            return [(None, str(n), None, (n,)) for n in range(1, most + 1)]
        return [(_ICONS[kind], say("master.confirm"), None, (None,))]

    def heading(self) -> str:
        return str(self.path[1]) if self.path[1:] else super().heading()  # a counter's name

    def hint(self, meaning: Any) -> str | None:
        return self._person.alias

    def choose(self, meaning: Any) -> None:
        self._person.office.keep_open()
        if meaning == "fights":
            self.go(Rulings(self.badge, self._person))
        elif isinstance(meaning, list):
            self.go(Ordering(self.badge, self._person, "changes", [meaning]))
        elif isinstance(meaning, tuple):
            self.go(Ordering(self.badge, self._person, self.path[0], meaning[0]))
        else:
            self.enter(meaning, meaning in _GRAVE)
            if meaning == "strength":  # so that a press too many changes nothing
                strength = self._person.character.value(meaning, DEFAULT_STRENGTH)
                self.selected = min(strength - 1, len(self.rows()))

    def leave(self) -> None:
        self.go(PersonPage(self.badge, self._person))

    def _kinds(self) -> list[str]:
        person, character = self._person, self._person.character
        is_hurt = character.value("state") < HEALTHY
        is_hurt = is_hurt or character.value("hits", 0) < character.value("most_hits", 0)
        kinds = ["heal"] * is_hurt + ["wound", "kill"]
        kinds = ["revive"] if character.value("dead") else kinds
        kinds += self._own.kinds() if self._own else []
        kinds += ["fights"] * bool(person.dossier["fights"]) + ["strength", "refill"]
        return kinds + ["clear"] * person.status["trouble"]


class Rulings(Tree):
    """The path is the fight, the kind of ruling, and for given wounds each side's."""

    def __init__(self, badge: Badge, person: Person) -> None:
        super().__init__(badge)
        self._person = person

    def rows(self) -> list[Row]:
        path = self.path
        self.title = "ruling." + path[1] if path[1:] else "do.fights"
        if not path:
            fights = self._person.dossier["fights"]
            return [(_icon(each), _opponent(each), None, each) for each in fights]
        if len(path) == 1:
            kinds = ["void"] + ["uphold"] * bool(path[0]["result"]) + ["wounds"]
            return [(None, say("ruling." + kind), None, kind) for kind in kinds]
        if self._is_asking_wounds():
            wounds = range(WORST_WOUND + 1)
            return [
                (None, say("effect.wound" if n else "effect.none", n), None, (n,)) for n in wounds
            ]
        return [("master", say("master.confirm"), None, "yes")]

    def heading(self) -> str:
        return _opponent(self.path[0]) if len(self.path) == 1 else super().heading()

    def hint(self, meaning: Any) -> str | None:
        path = self.path
        if self._is_asking_wounds():
            return self._person.alias if len(path) == 2 else _opponent(path[0])
        return _opponent(path[0]) if path[1:] else _summary(path[0] if path else meaning)

    def choose(self, meaning: Any) -> None:
        person = self._person
        person.office.keep_open()
        if meaning == "yes":
            ruling = person.office.ruling_on(
                person.status["number"], self.path[0], *self._verdict()
            )
            self.go(Ordering(self.badge, person, "ruling", ruling))
        else:
            self.enter(meaning, meaning in ("void", "uphold") or len(self.path) == 3)

    def leave(self) -> None:
        self.go(Orders(self.badge, self._person))

    def _is_asking_wounds(self) -> bool:
        return self.path[1:2] == ("wounds",) and len(self.path) < 4

    def _verdict(self) -> tuple[str | None, dict[str, list[Change]] | None]:
        """The winner, and each side's changes."""
        fight, kind = self.path[:2]
        if kind == "void":
            return None, None
        if kind == "uphold":
            result = fight["result"]
            return result["winner"], {side: share_of(result, side)["changes"] for side in FIGHTERS}
        side, (own,), (theirs,) = fight["side"], self.path[2], self.path[3]
        winner = None if own == theirs else side if own < theirs else other(side)
        wounds = ((side, own), (other(side), theirs))
        return winner, {whose: [["wound", wound]] * bool(wound) for whose, wound in wounds}


def _opponent(fight: FightSummary) -> str:
    return wording.alias_of(fight["alias"], fight["peer"])


def _icon(fight: FightSummary) -> str:
    result = fight["result"]
    if fight["rank"] or not result:
        return "master" if result else "wait"
    if not result["winner"]:
        return "draw"
    return "win" if result["winner"] == fight["side"] else "lose"


def _summary(fight: FightSummary) -> str:
    result, side = fight["result"], fight["side"]
    if fight["rank"] or not result:
        return say("ruling.made" if result else "home.unsettled")
    if result["ending"] == "disputed":
        return say("end.disputed")
    own, theirs = share_of(result, side), share_of(result, other(side))
    return say("ruling.recorded", own["wound"], theirs["wound"])

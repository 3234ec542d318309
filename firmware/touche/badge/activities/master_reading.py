"""A master reaches a character's badge, to read it or to give it an order."""

from __future__ import annotations

from touche.badge.activities.master_person import Person
from touche.badge.activity import Activity, notice
from touche.orders.order import DONE, KNOWN
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.master.courier import Courier
    from touche.master.office import Office
    from touche.orders.order import SealedOrder
    from touche.orders.service import Status
    from touche.rules.requests import Steps
    from touche.ui.display import Picture

_ROWS_A_PAGE = 2  # the fewest that any panel shows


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

    def order(self, courier: Courier, status: Status) -> Steps:
        yield from ()

    def _script(self) -> Steps:
        from touche.master.courier import Courier

        courier = Courier(self.office)
        status = yield "card", None
        yield from courier.tell_time(status)
        yield from self.order(courier, status)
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

    def order(self, courier: Courier, status: Status) -> Steps:
        yield from courier.tell_broadcasts(status)  # or the end of practice would undo the order
        self._sealed = self._sealed or self.office.issue(self._seen, self._kind, self._argument)
        self.answer = yield from courier.deliver(self._seen, self._sealed)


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
        from touche.badge.activities.master_orders import Orders

        badge, person = self.badge, self._person  # and not this page, whose rows can go

        def ordering(kind: str, argument: object) -> Activity:
            return Ordering(badge, person, kind, argument)

        self.go(Orders(badge, person, ordering, lambda: PersonPage(badge, person)))

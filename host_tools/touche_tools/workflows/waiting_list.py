"""Who gets the next blank badge: whoever was asked for by name, and then the cast in order."""

import threading
from dataclasses import dataclass

from touche_tools.device.badge import UsbBadge
from touche_tools.game.officials import MASTER, random_code
from touche_tools.workflows.appointing import provision_master
from touche_tools.workflows.provisioning import Desk


@dataclass(frozen=True)
class Wish:
    name: str
    number: int | None = None  # None for a master
    replaces: bool = False  # whether a board that the character is reserved for is given up


class WaitingList:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._wishes: list[Wish] = []
        self._editing = threading.Lock()
        self._serving = threading.Lock()  # or two boards would both take the next character

    def add(self, wish: Wish) -> None:
        with self._editing:
            self._wishes = [*(each for each in self._wishes if each.name != wish.name), wish]

    def remove(self, name: str) -> None:
        with self._editing:
            self._wishes = [each for each in self._wishes if each.name != name]

    def wishes(self, desk: Desk) -> list[Wish]:
        """A wish outlasts a pulled cable, and ends when its badge is seen."""
        return [wish for wish in self._wishes if _is_open(wish, desk)]

    def serve(self, desk: Desk, badge: UsbBadge) -> bool:
        """Gives a blank badge to whoever is next. False if nobody waits."""
        with self._serving:
            current = desk.ledger.assignments.current()
            reserved = {each.number for each in current if each.badge != badge.hello.id}
            free = (it for it in self.wishes(desk) if it.replaces or it.number not in reserved)
            if wish := next(free, None):
                _grant(wish, desk, badge)
                self.remove(wish.name)
            elif role := desk.next_role(badge.hello.id):
                desk.provision(badge, role)
            return badge.hello.status != "blank"


def _is_open(wish: Wish, desk: Desk) -> bool:
    ledger = desk.ledger
    if wish.number is None:
        serving = ledger.officials.serving(MASTER, wish.name)
        return not (serving and serving.badge)
    active = {each.number for each in ledger.assignments.current() if each.state == "active"}
    return wish.number in ledger.roles.keys() - active - ledger.orders.promised()


def _grant(wish: Wish, desk: Desk, badge: UsbBadge) -> None:
    if wish.number is None:
        provision_master(desk, badge, wish.name, random_code())
    else:
        desk.provision(badge, desk.ledger.role(wish.number), wish.replaces)

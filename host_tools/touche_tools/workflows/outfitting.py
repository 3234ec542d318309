"""One board's way to being a badge: its firmware, its character and its self-test."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import StrEnum, auto

from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.badge import UsbBadge
from touche_tools.device.boards import Board
from touche_tools.device.ports import Port, Unplugged
from touche_tools.errors import UserError
from touche_tools.game import badge_copy
from touche_tools.game.ledger import Ledger
from touche_tools.workflows import selftest
from touche_tools.workflows.backing_up import identity_of_game, papers_of, take_note
from touche_tools.workflows.flashing import Flashing, Request, firmware_version, glance
from touche_tools.workflows.provisioning import SETTLE_S, Desk, where_saved
from touche_tools.workflows.replacing import NextBlank
from touche_tools.workflows.syncing import sync
from touche_tools.workflows.waiting_list import WaitingList


class Task(StrEnum):
    """Only the first is done unasked, and it changes no board that holds a badge's data."""

    MAKE = auto()
    TEST = auto()
    REFLASH = auto()  # the firmware alone: the data stays
    CLEAR = auto()  # backs the data up, and leaves the badge blank
    REUSE = auto()  # the same, and then makes a badge of it
    ERASE = auto()  # the same, of the whole flash


class Step(StrEnum):
    LOOK = auto()
    FIRMWARE = auto()
    CHARACTER = auto()
    TEST = auto()


class Status(StrEnum):
    WORKING = auto()
    FAILED = auto()
    MADE = auto()
    SPARE = auto()  # flashed and blank, since nobody waits
    REPLACEMENT = auto()  # flashed, and left to the station, which awaits a spare
    CLEARED = auto()
    # What a board was found to hold, and still holds:
    OWN = auto()
    RETIRED = auto()  # of this game, but replaced or revoked
    STRANGER = auto()  # of another game
    DAMAGED = auto()


@dataclass
class Slot:
    """A board, from its plugging in. Its job's thread writes this, and pages read it."""

    id: int
    port: str
    is_plugged_in: bool = True
    status: Status = Status.WORKING
    step: Step = Step.LOOK
    doing: str = ""
    share: float = 0
    badge: str | None = None  # the chip's id
    flashed_as: str | None = None  # the name of a kind of board
    is_outdated: bool = False
    number: int | None = None
    name: str | None = None
    error: UserError | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_master(self) -> bool:
        return (self.number or 0) >= FIRST_MASTER_BADGE


@dataclass(frozen=True)
class Plan:
    """What the master has chosen for every board."""

    board: Board
    tests: bool = True
    reuses_strangers: bool = False


@dataclass(frozen=True)
class Shared:
    """What the jobs of all ports have in common."""

    open_ledger: Callable[[], AbstractContextManager[Ledger]]
    next_blank: NextBlank
    waiting_list: WaitingList = field(default_factory=WaitingList)
    closed: threading.Event = field(default_factory=threading.Event)


class BrokenOff(Exception):
    """The program is ending. To the board it is a pulled cable."""


def desk_of(ledger: Ledger) -> Desk:
    return Desk(ledger.folder, ledger.game, ledger.database)


class Outfitting:
    def __init__(self, slot: Slot, plan: Plan, shared: Shared) -> None:
        self._slot = slot
        self._plan = plan
        self._shared = shared

    def run(self, task: Task) -> Status:
        asked_about = self._slot.badge
        with Port(self._slot.port, SETTLE_S) as port:
            if task in (Task.REFLASH, Task.ERASE):
                badge = self._flash(port, erase=task is Task.ERASE)
            else:
                badge = glance(port) or self._flash(port, only_blank=True)
            held = self._look_at(badge)
            # A master's leave to clear one chip does not pass to another in the same port.
            if task in (Task.CLEAR, Task.REUSE) and badge.hello.id == asked_about:
                self._clear(badge)
                if task is Task.CLEAR:
                    return Status.CLEARED
            elif held is Status.STRANGER and self._plan.reuses_strangers:
                self._clear(badge)
            elif held is Status.OWN and task is Task.TEST:
                self._test(badge)
                return Status.MADE
            elif held:
                return held
            return self._make(badge)

    def _make(self, badge: UsbBadge) -> Status:
        if self._slot.is_outdated or badge.hello.board != self._plan.board.name:
            badge = self._flash(badge.port, only_blank=True)
            self._look_at(badge)
        self._begin(Step.CHARACTER)
        with self._shared.open_ledger() as ledger:  # anew: the cast may have changed meanwhile
            if self._shared.next_blank.request(ledger):
                return Status.REPLACEMENT
            if not self._shared.waiting_list.serve(desk_of(ledger), badge):
                return Status.SPARE
        self._look_at(badge)
        if self._plan.tests:
            self._test(badge)
        return Status.MADE

    def _look_at(self, badge: UsbBadge) -> Status | None:
        """What it holds; None if it is blank."""
        slot, hello, papers = self._slot, badge.hello, papers_of(badge)
        identity = badge_copy.identity_in(papers)
        slot.badge, slot.flashed_as = hello.id, hello.board
        slot.number, slot.name = (
            (identity["number"], identity["name"]) if identity else (None, None)
        )
        slot.is_outdated = hello.firmware != firmware_version(self._plan.board)
        with self._shared.open_ledger() as ledger:
            take_note(hello.id, papers, ledger)
            if hello.status != "running" or identity is None:
                return None if hello.status == "blank" else Status.DAMAGED
            if not identity_of_game(papers, ledger):
                return Status.STRANGER
            holders = ledger.officials.listed() if slot.is_master else ledger.assignments.current()
            return Status.OWN if any(it.badge == hello.id for it in holders) else Status.RETIRED

    def _flash(self, port: Port, *, erase: bool = False, only_blank: bool = False) -> UsbBadge:
        self._begin(Step.FIRMWARE)
        with self._shared.open_ledger() as ledger:
            folder = ledger.folder
        request = Request(self._plan.board, erase=erase, folder=folder, only_blank=only_blank)
        flashing = Flashing(port, request, self._progress)
        try:
            flashing.run()
        finally:
            self._slot.notes += flashing.notes
            self._slot.badge = flashing.badge or self._slot.badge
        return UsbBadge(port)

    def _clear(self, badge: UsbBadge) -> None:
        with self._shared.open_ledger() as ledger:
            if self._slot.is_master:  # it may carry players' records
                sync(badge, ledger)
            if saved := desk_of(ledger).clear(badge):
                self._slot.notes.append(where_saved(saved).strip())
        self._look_at(badge)

    def _test(self, badge: UsbBadge) -> None:
        self._begin(Step.TEST)
        try:
            selftest.start_selftest(badge)
            steps = selftest.await_report(badge, self._wait)["steps"]
        except Unplugged:
            return  # it is a whole badge all the same, but untested
        with self._shared.open_ledger() as ledger:
            verdicts = {part: found.get("ok") for part, found in steps.items()}
            ledger.hardware.note_test(badge.hello.id, verdicts)

    def _begin(self, step: Step) -> None:
        self._slot.step = step
        self._progress("", 0)

    def _progress(self, doing: str, share: float) -> None:
        self._wait(0)
        self._slot.doing, self._slot.share = doing, share

    def _wait(self, seconds: float) -> None:
        if self._shared.closed.wait(seconds):
            raise BrokenOff

"""Makes a badge of each board as it is plugged in, several at once."""

import itertools
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from touche_tools.device.boards import Board
from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger
from touche_tools.language import _
from touche_tools.workflows.outfitting import (
    BrokenOff,
    Outfitting,
    Plan,
    Shared,
    Slot,
    Status,
    Step,
    Task,
)
from touche_tools.workflows.station import POLL_S, Station
from touche_tools.workflows.waiting_list import Wish

# Left on and forgotten, it would flash whatever is plugged in during the game.
IDLE_MINUTES = 30
_REMEMBERED = 12  # boards that have been unplugged


class AssemblyLine:
    """Any thread may call it. Each board has a thread, which borrows its port from the station."""

    def __init__(
        self, station: Station, open_ledger: Callable[[], AbstractContextManager[Ledger]]
    ) -> None:
        self.is_on = False  # whether it takes new boards
        self.plan: Plan | None = None
        self._station = station
        self._shared = Shared(open_ledger, station.next_blank)
        self.waiting_list = self._shared.waiting_list
        self._lock = threading.Lock()
        self._ids = itertools.count(time.time_ns())  # an old page's button fits no new board
        self._slots: dict[str, Slot] = {}  # by port
        self._unplugged: deque[Slot] = deque(maxlen=_REMEMBERED)
        self._threads: list[threading.Thread] = []
        self._last_board_at = 0.0

    def slots(self) -> list[Slot]:
        """Of the boards that are plugged in, in the order in which they came."""
        with self._lock:
            return [replace(slot) for slot in self._slots.values()]

    def unplugged(self) -> list[Slot]:
        """The latest first, without those that are back."""
        with self._lock:
            back = {slot.badge for slot in self._slots.values() if slot.badge}
            return [slot for slot in self._unplugged if slot.badge not in back]

    def start(self, plan: Plan) -> None:
        with self._lock:
            if self.plan is None:
                self._spawn(self._watch)
            self.plan, self.is_on, self._last_board_at = plan, True, time.monotonic()
            for slot in self._slots.values():
                if slot.status in (Status.SPARE, Status.STRANGER):  # the plan may have work now
                    self._begin(slot, Task.MAKE)

    def stop(self) -> None:
        """The boards that are under way are finished."""
        self.is_on = False

    def change_board(self, board: Board) -> None:
        """It stops, so that the master can take the other kind off the hub."""
        with self._lock:
            self.is_on, self.plan = False, self.plan and replace(self.plan, board=board)

    def close(self) -> None:
        """Breaks every job off, and waits until their ports are closed."""
        self._shared.closed.set()
        with self._lock:
            threads = list(self._threads)
        for thread in threads:
            thread.join()

    def wish(self, wish: Wish) -> None:
        """A spare that is still plugged in serves at once."""
        self.waiting_list.add(wish)
        with self._lock:
            spares = (slot for slot in self._slots.values() if slot.status is Status.SPARE)
            if self.is_on and (spare := next(spares, None)):
                self._begin(spare, Task.MAKE)

    def ask(self, slot_id: int, task: Task) -> bool:
        """False if that board is at work, or has been unplugged."""
        with self._lock:
            slot = next((each for each in self._slots.values() if each.id == slot_id), None)
            if slot is None or slot.status is Status.WORKING:
                return False
            self._begin(slot, task)
            return True

    def _watch(self) -> None:
        while not self._shared.closed.wait(POLL_S):
            try:
                ports = list(self._station.plugged_in())
            except Exception:  # pyserial trips over a port that vanishes while it is being listed
                traceback.print_exc()
                continue
            with self._lock:
                self._follow(ports)

    def _follow(self, ports: list[str]) -> None:
        for port, slot in list(self._slots.items()):
            # A chip with its own USB drops off the bus whenever its job restarts it.
            if port not in ports and slot.status is not Status.WORKING:
                self._put_aside(self._slots.pop(port))
        if time.monotonic() - self._last_board_at > IDLE_MINUTES * 60:
            self.is_on = False
        for port in ports:
            if self.is_on and port not in self._slots:
                self._slots[port] = Slot(next(self._ids), port)
                self._begin(self._slots[port], Task.MAKE)

    def _put_aside(self, slot: Slot) -> None:
        slot.is_plugged_in = False
        for earlier in list(self._unplugged):
            if slot.badge and earlier.badge == slot.badge:
                self._unplugged.remove(earlier)
        self._unplugged.appendleft(slot)

    def _begin(self, slot: Slot, task: Task) -> None:
        assert self.plan
        job = Outfitting(slot, self.plan, self._shared)
        slot.status, slot.step, slot.doing, slot.error = Status.WORKING, Step.LOOK, "", None
        self._last_board_at = time.monotonic()
        self._spawn(lambda: self._work(slot, job, task))

    def _work(self, slot: Slot, job: Outfitting, task: Task) -> None:
        status = Status.FAILED
        try:
            with self._station.lending(slot.port):
                status = job.run(task)
        except BrokenOff:
            return
        except UserError as error:
            slot.error = error
        except Exception as error:  # one odd board must not look busy for ever
            traceback.print_exc()
            slot.error = UserError(_("Touché itself failed: {words}.").format(words=repr(error)))
        slot.status = status

    def _spawn(self, work: Callable[[], None]) -> None:
        if not self._shared.closed.is_set():
            thread = threading.Thread(target=work, name="assembly", daemon=True)
            self._threads = [*(each for each in self._threads if each.is_alive()), thread]
            thread.start()

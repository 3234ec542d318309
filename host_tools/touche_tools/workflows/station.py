"""Syncs whatever is plugged in, again and again. A master's badge is thus the laptop's radio.

It has a port only for the moments of a sync, so other commands can use it in between.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from touche_tools.device.badge import UsbBadge
from touche_tools.device.lines import Silent
from touche_tools.device.ports import Busy, Port
from touche_tools.errors import UserError
from touche_tools.game import snapshots
from touche_tools.game.database import CannotStore, Clock
from touche_tools.game.game_file import FILE_NAME, Game, load_game
from touche_tools.game.ledger import Ledger, open_ledger
from touche_tools.game.ledger.timekeeper import Jump
from touche_tools.workflows import replacing
from touche_tools.workflows.backing_up import keep_what_it_holds
from touche_tools.workflows.briefing import Carried
from touche_tools.workflows.provisioning import Desk
from touche_tools.workflows.syncing import Synced, sync

POLL_S = 0.25
AGAIN_S = 2.0
GREETING_S = 3.0
_REST_S = 20.0  # for a port that does not answer, so that it does not hold up the others


@dataclass(frozen=True)
class Socket:
    """What is in one port, and what has been done for it since it was plugged in."""

    port: str
    # As a `Synced`'s; or "working" (on the first), "spare" (just made), "busy" or "error".
    status: str = "working"
    badge: str | None = None
    number: int | None = None
    name: str | None = None
    is_master: bool = False
    synced_at: int | None = None
    entries: int = 0
    delivered: int = 0
    jobs: int = 0
    error: str | None = None


class Station:
    """`run` takes a thread of its own; any other may call the rest."""

    def __init__(
        self,
        folder: Path,
        plugged_in: Callable[[], Iterable[str]],
        clock: Clock | None = None,
        game: Game | None = None,
        on_change: Callable[[Socket], None] = lambda _: None,
        on_notice: Callable[[str], object] = lambda _: None,
    ) -> None:
        self.next_blank = replacing.NextBlank()
        self.wipes_masters = False  # while badges are being returned
        self.notice: str | None = None  # why the game file is not published, or no snapshot kept
        self.store_fault: str | None = None  # why records were left on a badge
        self.on_doubt: Callable[[Ledger], object] = bool  # once for each jump of the clock
        self._asked: Jump | None = None
        self._folder = folder
        self.plugged_in = plugged_in
        self._clock = clock
        self._fixed_game = self._game = game
        self._on_change = on_change
        self._on_notice = on_notice
        self._sockets: dict[str, Socket] = {}
        self._due: dict[str, float] = {}
        self._holds: dict[str, threading.Lock] = {}  # by port: whoever holds it may open that
        self._published: object = None
        self._unpublished: str | None = None
        self._carried: Carried = {}
        self._sought: set[int] = set()
        self._returns_read: dict[str, int] = {}  # by a master's chip: when that return began
        self._stopped = threading.Event()

    def sockets(self) -> list[Socket]:
        return sorted(self._sockets.copy().values(), key=lambda socket: socket.port)

    def seek(self, number: int = 0) -> None:
        """A master's badge that is plugged in visits this badge now; with 0, all that it hears."""
        self._sought.add(number)
        self._due = {}

    @contextmanager
    def lending(self, port: str) -> Iterator[None]:
        """Waits for a sync that is under way in this port, and begins no other there meanwhile."""
        with self._hold(port):
            yield

    def stop(self) -> None:
        """`run` returns after the sync that is under way."""
        self._stopped.set()

    def run(self) -> None:
        while not self._stopped.is_set():
            self.step()
            self._stopped.wait(POLL_S)

    def step(self) -> None:
        """Serves each port that is due."""
        present = list(self.plugged_in())
        ports = [port for port in present if not self._hold(port).locked()]
        known = {port: socket for port, socket in self._sockets.items() if port in ports}
        self._sockets = {port: known.get(port) or Socket(port) for port in present}
        self._due = {port: at for port, at in self._due.copy().items() if port in ports}
        due = [port for port in ports if self._due.get(port, 0) <= time.monotonic()]
        if due:
            self._keep_up()
        for port in due:
            if not self._stopped.is_set() and self._hold(port).acquire(blocking=False):
                try:
                    self._serve(port)
                finally:
                    self._hold(port).release()

    def _hold(self, port: str) -> threading.Lock:
        return self._holds.setdefault(port, threading.Lock())

    def _keep_up(self) -> None:
        try:
            with open_ledger(self._folder, self._clock) as ledger:
                if (doubt := ledger.timekeeper.doubt()) and doubt != self._asked:
                    self._asked = doubt
                    self.on_doubt(ledger)
                self._publish(ledger)
                snapshots.take_if_due(ledger.database, self._folder)
            notice = self._unpublished
        except UserError as error:
            notice = str(error)
        if notice and notice != self.notice:
            self._on_notice(notice)
        self.notice = notice

    def _publish(self, ledger: Ledger) -> None:
        """While the game file is broken, the last good one serves."""
        if (sources := _sources(ledger)) == self._published:
            return
        self._published, self._unpublished = sources, None
        try:
            self._game = self._fixed_game or load_game(self._folder)
            Ledger(self._folder, ledger.database, self._game).publisher.publish()
        except UserError as error:
            self._unpublished = str(error)

    def _serve(self, port: str) -> None:
        before, again_s = self._sockets[port], AGAIN_S
        try:
            with Port(port) as opened, open_ledger(self._folder, self._clock, self._game) as ledger:
                badge = UsbBadge(opened, GREETING_S)
                after = after_sync(before, self._attend(badge, ledger), ledger.clock())
            if after.status == "synced":
                self.store_fault = None
        except UserError as error:
            if isinstance(error, CannotStore):
                self.store_fault = str(error)
            status = "busy" if isinstance(error, Busy) else "error"
            after = replace(before, status=status, error=str(error))
            is_new_silence = before.status != "error"  # a badge may still be starting
            again_s = _REST_S if isinstance(error, Silent) and not is_new_silence else AGAIN_S
        self._due[port] = time.monotonic() + again_s
        self._sockets[port] = after
        if replace(after, synced_at=before.synced_at) != before:
            self._on_change(after)

    def _attend(self, badge: UsbBadge, ledger: Ledger) -> Synced:
        if badge.hello.status == "blank" and (request := self.next_blank.request(ledger)):
            role = ledger.role(request.number)
            replacing.replace(Desk(self._folder, ledger.game, ledger.database), badge, role)
            return Synced("spare", badge.hello.id, role.number, role.name)
        done = sync(badge, ledger, self._carried)
        if done.is_master and self.wipes_masters and ledger.returns.since() is not None:
            _wipe_master(badge, ledger)
            done.status = "wiped"
        elif done.is_master and done.status == "synced":
            for number in self._sought.copy():
                badge.request("seek", number)
                self._sought.discard(number)
            self._begin_return(badge, ledger)
        return done

    def _begin_return(self, master: UsbBadge, ledger: Ledger) -> None:
        """Else it would leave each badge that it has lately read alone for five minutes."""
        began = ledger.returns.since()
        if began is not None and self._returns_read.get(master.hello.id) != began:
            master.request("seek", 0)
            self._returns_read[master.hello.id] = began


def after_sync(before: Socket, done: Synced, clock: int) -> Socket:
    if before.badge != done.badge:
        before = Socket(before.port)
    # What was just done stays on show until the badge is unplugged.
    if (before.status, done.status) in (("wiped", "blank"), ("spare", "synced")):
        done = replace(done, status=before.status, number=before.number, name=before.name)
    return Socket(
        before.port,
        done.status,
        done.badge,
        done.number,
        done.name,
        done.is_master,
        clock if done.status in ("synced", "spare") else before.synced_at,
        before.entries + done.entries,
        before.delivered + done.delivered,
        done.jobs,
        done.trouble,
    )


def _sources(ledger: Ledger) -> object:
    """Differs whenever there may be something new to publish, and is quicker to read."""
    path = ledger.folder / FILE_NAME
    written = path.stat().st_mtime_ns if path.exists() else None
    in_play = ledger.database.value("SELECT count(*) FROM volumes WHERE seen")
    return written, in_play, ledger.database.execute("SELECT * FROM roster").fetchall()


def _wipe_master(badge: UsbBadge, ledger: Ledger) -> None:
    keep_what_it_holds(badge, ledger)
    badge.stage({})
    badge.install({})
    ledger.returns.note_wiped(badge.hello.id)

"""The game that a console serves, and the station that talks to its badges."""

import shutil
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.game.database import SCHEMA_VERSION, Clock, peek
from touche_tools.game.game_file import FILE_NAME, Game, load_game
from touche_tools.game.ledger import Ledger, open_ledger
from touche_tools.language import _
from touche_tools.workflows.assembly import AssemblyLine
from touche_tools.workflows.station import AGAIN_S, Station

_LEAST_FREE_BYTES = 100 * 2**20  # a few snapshots of a large game
_LISTENING = ("synced", "spare", "fighting")
_CAST_QUERIES = ("SELECT * FROM roster", "SELECT * FROM assignments")


class Site:
    def __init__(
        self,
        folder: Path,
        clock: Clock | None = None,
        plugged_in: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """`clock` stands in for the wall's. A game that has no key yet is given one."""
        self.folder = folder
        self.clock = clock
        self.file_fault: str | None = None  # why the game's file cannot be used as it is now
        self._game, self._stamp = load_game(folder), 0
        self.language = self._game.language
        self.closing = ExitStack()  # an area's background work, which must stop with the station
        self.station = Station(folder, plugged_in, clock)
        self.assembly = AssemblyLine(self.station, self.ledger)
        self.closing.callback(self.assembly.close)
        with self.ledger() as ledger:
            self.epoch = ledger.database.epoch()  # the wall's time at game time 0, at the start

    @property
    def name(self) -> str:
        return self.game().name or self.folder.resolve().name

    def game(self) -> Game:
        """As its file and its roster are now; while the file is broken, as it last was."""
        stamp = self._fingerprint()
        if stamp != self._stamp:
            try:
                self._game, self.file_fault = load_game(self.folder), None
            except UserError as error:
                self.file_fault = str(error)
            self._stamp = stamp
        return self._game

    def ledger(self) -> AbstractContextManager[Ledger]:
        return open_ledger(self.folder, self.clock, self.game())

    def free_megabytes(self) -> int | None:
        """None while the disk has room enough."""
        free = shutil.disk_usage(self.folder).free
        return free // 2**20 if free < _LEAST_FREE_BYTES else None

    def reaches(self, number: int) -> bool:
        """Whether this badge is plugged in, or else a master's, which has a radio."""
        return any(
            each.status in _LISTENING and (each.is_master or each.number == number)
            for each in self.station.sockets()
        )

    @contextmanager
    def station_running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._keep_station_running, name="station", daemon=True)
        thread.start()
        try:
            with self.closing:
                yield
        finally:
            self.station.stop()
            thread.join()

    def _fingerprint(self) -> int:
        """Of all that `load_game` reads, at a small part of its cost."""
        try:
            written = (self.folder / FILE_NAME).read_bytes()
        except OSError:
            written = b""
        with peek(self.folder, SCHEMA_VERSION) as execute:
            rows = [tuple(execute(query)) for query in _CAST_QUERIES] if execute else []
        return hash((written, *rows))

    def _keep_station_running(self) -> None:
        """One odd badge must not end the night's work behind a page that still looks alive."""
        while True:
            try:
                return self.station.run()
            except Exception as error:
                traceback.print_exc()
                notice = _("The cables' work failed, and starts again: {details}")
                self.station.notice = notice.format(details=repr(error))
                time.sleep(AGAIN_S)

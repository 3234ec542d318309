"""From whatever is on a board to a badge with this firmware."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path
from threading import Lock

from touche.store.formats import FOLDER
from touche_tools.device import bootloader, stock
from touche_tools.device.badge import UsbBadge, after_restart
from touche_tools.device.boards import Board, board_names, load_board
from touche_tools.device.image import firmware_files
from touche_tools.device.lines import Refused
from touche_tools.device.ports import Port
from touche_tools.device.repl import Facts, Repl, prompt
from touche_tools.device.update import Progress, update
from touche_tools.errors import UserError
from touche_tools.game.backups import Backup, name_for, save_backup
from touche_tools.game.private_files import write_beside

GLANCE_S = 2.0
FIRST_START_S = 30.0  # a new MicroPython formats its filesystem
_LEAST_FLASH_BYTES = 4 << 20
_one_build = Lock()


@dataclass(frozen=True)
class Request:
    board: Board | None = None  # None: the one that the badge was flashed as
    image: Path | None = None
    reinstall: bool = False
    erase: bool = False
    folder: Path = Path()  # backups go under it


_Visit = Enum("_Visit", "UPDATED NEEDS_MICROPYTHON NO_PROMPT")


def flash(port_name: str, request: Request, progress: Progress) -> str:
    """Returns what was done, in a line."""
    with Port(port_name) as port:
        job = _Job(port, request, progress)
        try:
            return " ".join([job.run(), *job.notes])
        except UserError as error:
            raise UserError(" ".join([str(error), *job.notes])) from None


class _Job:
    def __init__(self, port: Port, request: Request, progress: Progress) -> None:
        self.notes: list[str] = []  # what the user must hear even if a later step fails
        self._port = port
        self._request = request
        self._progress = progress
        self._firmware: dict[str, dict[str, bytes]] = {}  # by the board's name
        self._version = ""
        self._changed = 0

    def run(self) -> str:
        # Building may take longer than the watchdog allows a board at its prompt.
        self._progress("building", 0)
        named = self._request.board
        with _one_build:
            for board in [named] if named else map(load_board, board_names()):
                self._firmware[board.name] = firmware_files(board)
        self._progress("looking", 0)
        self._ask_while_it_plays()
        found = self._visit()
        if found is not _Visit.UPDATED:
            self._write_micropython(look_again=found is _Visit.NO_PROMPT)
        elif self._request.image:
            self.notes.append("Its MicroPython was good, and stayed; --reinstall replaces it.")
        self._progress("restarting", 1)
        hello = after_restart(self._port).hello
        if hello.firmware != self._version:
            raise UserError(f"The badge restarted with firmware {hello.firmware}. Flash it again.")
        if hello.status == "crashing":
            raise UserError("The firmware is copied, but keeps crashing. `touche read` shows why.")
        holds = f"character {hello.number}" if hello.number else hello.status.replace("_", " ")
        done = f"files changed: {self._changed}" if self._changed else "already up to date"
        return f"Badge {hello.id} ({hello.board}, {holds}) runs {hello.firmware}; {done}."

    def _ask_while_it_plays(self) -> None:
        """Makes every refusal that it can before the game is stopped."""
        try:
            hello = UsbBadge(self._port, GLANCE_S).hello
        except UserError:
            return  # any other firmware, or none, is what this command is for
        if hello.fighting:
            raise Refused("flash", "busy")
        board = self._named_board(hello.board)
        if board.name != hello.board and (before := _shipped(hello.board)):
            _check_chip(before.chip, board)
        if self._request.erase or self._request.reinstall:
            stock.stock_image(board.chip, self._request.image)
            if UsbBadge(self._port).hello.fighting:  # a download takes long enough for an attack
                raise Refused("flash", "busy")

    def _visit(self, patience_s: float | None = None) -> _Visit:
        """Updates the firmware's files, if the board's MicroPython is to stay."""
        with prompt(self._port, patience_s) as repl:
            if repl is None:
                return _Visit.NO_PROMPT
            request, facts = self._request, repl.facts
            if request.board:
                _check_chip(facts.chip, request.board)
            if not facts.has_filesystem:
                if request.erase:
                    return _Visit.NEEDS_MICROPYTHON
                raise UserError(
                    "The flash holds something other than MicroPython's filesystem; it was left"
                    " alone. --erase saves a copy of it, and clears it."
                )
            if facts.chip not in stock.TARGETS:
                raise UserError(f"This is {facts.machine}, which cannot be a badge.")
            repl.prepare()
            board = self._choose_board(repl)
            if request.erase or request.reinstall or not _is_good(facts):
                self._save_character(repl)
                return _Visit.NEEDS_MICROPYTHON
            files = self._firmware[board.name]
            self._version = files["/touche/version"].decode()
            self._changed = update(repl, files, self._progress)
            return _Visit.UPDATED

    def _choose_board(self, repl: Repl) -> Board:
        before = None
        with suppress(ValueError, KeyError, TypeError):
            if repl.survey("/board.json"):
                before = json.loads(repl.read("/board.json"))["name"]
        board = self._named_board(before)
        if before not in (None, board.name):
            self.notes.append(f"It was set up as {before} before.")
        _check_chip(repl.facts.chip, board)
        return board

    def _named_board(self, flashed_as: str | None = None) -> Board:
        board = self._request.board or _shipped(flashed_as)
        if board is None:
            raise UserError(f"Say which board this is with --board: {', '.join(board_names())}.")
        self._request = replace(self._request, board=board)
        return board

    def _save_character(self, repl: Repl) -> None:
        """Through the prompt, which works when the firmware does not."""
        self._progress("backing up", 0)
        found = repl.survey(FOLDER, "/touche/version")
        files = {path: repl.read(path) for path, digest in found.items() if digest}
        firmware = files.pop("/touche/version", b"").decode(errors="replace")
        if files:
            path = save_backup(Backup(repl.facts.id, firmware, files), self._request.folder)
            self.notes.append(f"Its character and keys are saved in {path}.")

    def _write_micropython(self, look_again: bool) -> None:
        name, request = self._port.name, self._request
        self._progress("asking the bootloader", 0)
        self._port.close()
        chip = bootloader.identify(name)
        if request.board:
            _check_chip(chip.name, request.board)
        if chip.flash_bytes and chip.flash_bytes < _LEAST_FLASH_BYTES:
            raise UserError(
                f"This board has {chip.flash_bytes >> 20} MB of flash; a badge needs 4."
            )
        if look_again:  # it may only have been left in its bootloader, and esptool restarted it
            self._port.reopen()
            if self._visit() is _Visit.UPDATED:
                return
            self._port.close()
        board = self._named_board()
        self._progress("fetching MicroPython", 0)
        image = stock.stock_image(board.chip, request.image)
        if request.erase:
            self._save_flash(chip)
        writing = partial(self._progress, "writing MicroPython")
        bootloader.write_image(name, board.chip, image, request.erase, writing)
        self.notes.append("MicroPython was written.")
        self._request = replace(self._request, erase=False, reinstall=False)
        self._port.reopen()
        outcome = self._visit(FIRST_START_S)
        if outcome is _Visit.NO_PROMPT:
            raise UserError("MicroPython does not start. Restart the board with no button held.")
        if outcome is _Visit.NEEDS_MICROPYTHON:
            raise UserError(
                f"Touché needs MicroPython {stock.dotted(stock.VERSION)} or later, with Bluetooth,"
                " and this image is not that. Leave out --image."
            )

    def _save_flash(self, chip: bootloader.Chip) -> None:
        # The file is made first, so that it is private before esptool fills it.
        path = write_beside(name_for(self._request.folder, chip.id, "-flash.bin"), b"")
        try:
            reading = partial(self._progress, "saving the whole flash")
            bootloader.read_whole_flash(self._port.name, chip.name, path, reading)
            if path.stat().st_size < (chip.flash_bytes or _LEAST_FLASH_BYTES):
                raise UserError("The copy of the flash is incomplete, so nothing was erased.")
        except BaseException:
            path.unlink()
            raise
        self.notes.append(f"Its whole flash is saved in {path}.")


def _shipped(name: str | None) -> Board | None:
    return next((board for board in map(load_board, board_names()) if board.name == name), None)


def _is_good(facts: Facts) -> bool:
    recent = facts.version >= stock.VERSION and facts.bytecode == stock.BYTECODE
    return recent and facts.has_bluetooth


def _check_chip(chip: str, board: Board) -> None:
    if chip != board.chip:
        raise UserError(
            f"The chip is {chip}, but {board.name} has {board.chip}; nothing was written."
            " `touche boards` lists the choices for --board."
        )

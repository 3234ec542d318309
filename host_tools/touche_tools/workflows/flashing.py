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
from touche_tools.device.lines import Refused, Silent
from touche_tools.device.ports import Port
from touche_tools.device.repl import Facts, Repl, prompt
from touche_tools.device.update import Progress, update
from touche_tools.errors import UserError
from touche_tools.game.backups import Backup, name_for, save_backup
from touche_tools.game.private_files import write_beside
from touche_tools.language import N_, _

GLANCE_S = 2.0
FIRST_START_S = 30.0  # a new MicroPython formats its filesystem
_LEAST_FLASH_BYTES = 4 << 20
_VERSION = "/touche/version"
_one_build = Lock()


@dataclass(frozen=True)
class Request:
    board: Board | None = None  # None: the one that the badge was flashed as
    image: Path | None = None
    reinstall: bool = False
    erase: bool = False
    folder: Path = Path()  # backups go under it
    only_blank: bool = False  # whether a board that holds a badge's data is refused


class WrongChip(UserError):
    """The board is not of the kind that was named."""


class ForeignData(UserError):
    """Where the filesystem belongs, the flash holds something else."""


class NotBlank(UserError):
    """The board holds a badge's data, and the request was `only_blank`."""


_Visit = Enum("_Visit", "UPDATED NEEDS_MICROPYTHON NO_PROMPT")


def flash(port_name: str, request: Request, progress: Progress) -> str:
    """Returns what was done, in a line."""
    with Port(port_name) as port:
        job = Flashing(port, request, progress)
        try:
            return " ".join([job.run(), *job.notes])
        except UserError as error:
            raise UserError(" ".join([str(error), *job.notes])) from None


def firmware_for(board: Board) -> dict[str, bytes]:
    """Threads that ask at once wait for one build."""
    with _one_build:
        return firmware_files(board)


def firmware_version(board: Board) -> str:
    return firmware_for(board)[_VERSION].decode()


def glance(port: Port) -> UsbBadge | None:
    """None if the board does not run Touché."""
    try:
        return UsbBadge(port, GLANCE_S)
    except Silent:
        return None


class Flashing:
    """One board's, once."""

    def __init__(self, port: Port, request: Request, progress: Progress) -> None:
        self.notes: list[str] = []  # what the user must hear even if a later step fails
        self.badge: str | None = None  # the chip's id, once it has told it
        self._port = port
        self._request = request
        self._progress = progress
        self._firmware: dict[str, dict[str, bytes]] = {}  # by the board's name
        self._version = ""
        self._changed = 0

    def run(self) -> str:
        # Building may take longer than the watchdog allows a board at its prompt.
        self._progress(N_("building"), 0)
        named = self._request.board
        for board in [named] if named else map(load_board, board_names()):
            self._firmware[board.name] = firmware_for(board)
        self._progress(N_("looking"), 0)
        self._ask_while_it_plays()
        found = self._visit()
        if found is not _Visit.UPDATED:
            self._write_micropython(look_again=found is _Visit.NO_PROMPT)
        elif self._request.image:
            self.notes.append(_("Its MicroPython was good, and stayed; --reinstall replaces it."))
        self._progress(N_("restarting"), 1)
        hello = after_restart(self._port).hello
        if hello.firmware != self._version:
            raise UserError(
                _("The badge restarted with firmware {firmware}. Flash it again.").format(
                    firmware=hello.firmware
                )
            )
        if hello.status == "crashing":
            raise UserError(
                _("The firmware is copied, but keeps crashing. `touche read` shows why.")
            )
        holds = _("blank") if hello.status == "blank" else hello.status.replace("_", " ")
        if hello.number:
            holds = _("character {number}").format(number=hello.number)
        done = (
            _("files changed: {count}").format(count=self._changed)
            if self._changed
            else _("already up to date")
        )
        return _("Badge {badge} ({board}, {holds}) runs {firmware}; {done}.").format(
            badge=hello.id, board=hello.board, holds=holds, firmware=hello.firmware, done=done
        )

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
            self.badge = facts.id
            if request.board:
                _check_chip(facts.chip, request.board)
            if not facts.has_filesystem:
                if request.erase:
                    return _Visit.NEEDS_MICROPYTHON
                raise ForeignData(
                    _(
                        "The flash holds something other than MicroPython's filesystem; "
                        "it was left alone. --erase saves a copy of it, and clears it."
                    )
                )
            if facts.chip not in stock.TARGETS:
                raise UserError(
                    _("This is {machine}, which cannot be a badge.").format(machine=facts.machine)
                )
            repl.prepare()
            if request.only_blank and any(repl.survey(FOLDER).values()):
                raise NotBlank(_("The board holds a badge's data; it was left alone."))
            board = self._choose_board(repl)
            if request.erase or request.reinstall or not _is_good(facts):
                self._save_character(repl)
                return _Visit.NEEDS_MICROPYTHON
            files = self._firmware[board.name]
            self._version = files[_VERSION].decode()
            self._changed = update(repl, files, self._progress)
            return _Visit.UPDATED

    def _choose_board(self, repl: Repl) -> Board:
        before = None
        with suppress(ValueError, KeyError, TypeError):
            if repl.survey("/board.json"):
                before = json.loads(repl.read("/board.json"))["name"]
        board = self._named_board(before)
        if before not in (None, board.name):
            self.notes.append(_("It was set up as {before} before.").format(before=before))
        _check_chip(repl.facts.chip, board)
        return board

    def _named_board(self, flashed_as: str | None = None) -> Board:
        board = self._request.board or _shipped(flashed_as)
        if board is None:
            raise UserError(
                _("Say which board this is with --board: {boards}.").format(
                    boards=", ".join(board_names())
                )
            )
        self._request = replace(self._request, board=board)
        return board

    def _save_character(self, repl: Repl) -> None:
        """Through the prompt, which works when the firmware does not."""
        self._progress(N_("backing up"), 0)
        found = repl.survey(FOLDER, _VERSION)
        files = {path: repl.read(path) for path, digest in found.items() if digest}
        firmware = files.pop(_VERSION, b"").decode(errors="replace")
        if files:
            path = save_backup(Backup(repl.facts.id, firmware, files), self._request.folder)
            self.notes.append(_("Its character and keys are saved in {path}.").format(path=path))

    def _write_micropython(self, look_again: bool) -> None:
        name, request = self._port.name, self._request
        self._progress(N_("asking the bootloader"), 0)
        self._port.close()
        chip = bootloader.identify(name)
        self.badge = chip.id
        if request.board:
            _check_chip(chip.name, request.board)
        if chip.flash_bytes and chip.flash_bytes < _LEAST_FLASH_BYTES:
            raise UserError(
                _("This board has {megabytes} MB of flash; a badge needs 4.").format(
                    megabytes=chip.flash_bytes >> 20
                )
            )
        if look_again:  # it may only have been left in its bootloader, and esptool restarted it
            self._port.reopen()
            if self._visit() is _Visit.UPDATED:
                return
            self._port.close()
        board = self._named_board()
        self._progress(N_("fetching MicroPython"), 0)
        image = stock.stock_image(board.chip, request.image)
        if request.erase:
            self._save_flash(chip)
        writing = partial(self._progress, N_("writing MicroPython"))
        bootloader.write_image(name, board.chip, image, request.erase, writing)
        self.notes.append(_("MicroPython was written."))
        self._request = replace(self._request, erase=False, reinstall=False)
        self._port.reopen()
        outcome = self._visit(FIRST_START_S)
        if outcome is _Visit.NO_PROMPT:
            raise UserError(_("MicroPython does not start. Restart the board with no button held."))
        if outcome is _Visit.NEEDS_MICROPYTHON:
            raise UserError(
                _(
                    "Touché needs MicroPython {version} or later, with Bluetooth, and "
                    "this image is not that. Leave out --image."
                ).format(version=stock.dotted(stock.VERSION))
            )

    def _save_flash(self, chip: bootloader.Chip) -> None:
        # The file is made first, so that it is private before esptool fills it.
        path = write_beside(name_for(self._request.folder, chip.id, "-flash.bin"), b"")
        try:
            reading = partial(self._progress, N_("saving the whole flash"))
            bootloader.read_whole_flash(self._port.name, chip.name, path, reading)
            if path.stat().st_size < (chip.flash_bytes or _LEAST_FLASH_BYTES):
                raise UserError(_("The copy of the flash is incomplete, so nothing was erased."))
        except BaseException:
            path.unlink()
            raise
        self.notes.append(_("Its whole flash is saved in {path}.").format(path=path))


def _shipped(name: str | None) -> Board | None:
    return next((board for board in map(load_board, board_names()) if board.name == name), None)


def _is_good(facts: Facts) -> bool:
    recent = facts.version >= stock.VERSION and facts.bytecode == stock.BYTECODE
    return recent and facts.has_bluetooth


def _check_chip(chip: str, board: Board) -> None:
    if chip != board.chip:
        raise WrongChip(
            _(
                "The chip is {chip}, but {board} has {wanted}; nothing was written. "
                "`touche boards` lists the choices for --board."
            ).format(chip=chip, board=board.name, wanted=board.chip)
        )

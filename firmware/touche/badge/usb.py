"""The USB line protocol of docs/usb.md. A command refuses with `LookupError(word)`."""

from __future__ import annotations

import os
import sys
from binascii import a2b_base64, b2a_base64, crc32

from touche.codec.cbor import decode_at, encode, shaped
from touche.hardware import chip
from touche.hardware.board import read_board
from touche.store import staging
from touche.store.formats import CRASH_LOG, FOLDER, SELF_TEST_REPORT, Damaged, read_document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from touche.badge.navigator import Navigator
    from touche.hardware.power import Power
    from touche.store.upload import Upload

    class Hello(TypedDict):
        protocol: int
        id: str
        firmware: str
        micropython: str
        board: str
        status: str
        number: int | None
        clock: int | None
        fighting: bool
        battery_mv: int | None
        free_bytes: int


PROTOCOL = 1

_WORD = "touche"
_VERSION_FILE = "touche/version"
_NO_SPACE = 28
_BYTES_A_REPLY = 384
_FILES_A_REPLY = 16
_MOST_REQUEST_BYTES = 8000
_SYNC = ("say", "request", "hear")
_UPLOAD = ("begin", "put", "check", "install")
_SELF_TEST = ("selftest", "report")


class UsbServer:
    def __init__(self, status: str, power: Power, navigator: Navigator | None) -> None:
        """A badge that cannot play has no `navigator`."""
        self._status = status
        self._power = power
        self._navigator = navigator
        self._upload: Upload | None = None
        self._is_installed = False
        self._said = self._told = b""  # a request so far, and the last answer

    def is_in_use(self) -> bool:
        """Whether the laptop may come back for something. A fight needs the memory more."""
        return bool(self._upload or ((self._said or self._told) and not self._is_fighting()))

    def serve(self, line: bytes) -> None:
        """Answers a request, and ignores any other line."""
        try:
            words = line[max(0, line.rfind(b"touche ")) :].decode().split()
        except UnicodeError:
            return
        if len(words) < 3 or words[0] != _WORD or words[2] in ("ok", "error"):
            return
        try:
            body = encode(self._perform(words[2], words[3:]))
            reply = "ok " + b2a_base64(body + crc32(body).to_bytes(4, "big")).decode().strip()
        except (ValueError, IndexError, OverflowError):
            reply = "error argument"
        except LookupError as error:
            reply = "error %s" % error.args[0]
        except OSError as error:
            reply = "error full" if error.args[0] == _NO_SPACE else "error missing"
        print(_WORD, words[1], reply)
        if self._is_installed:
            self._power.restart()

    def _is_fighting(self) -> bool:
        return bool(self._navigator and self._navigator.badge.arena.current)

    def _perform(self, command: str, arguments: list[str]) -> object:
        if command == "hello":
            return self._hello()
        if command == "list":
            return _list(int(arguments[0]) if arguments else 0)
        if command == "get":
            return _get(arguments[0], int(arguments[1]))
        if command not in _SYNC + _UPLOAD + _SELF_TEST:
            raise LookupError("unknown")
        if self._is_fighting():
            raise LookupError("busy")
        if command in _UPLOAD:
            return self._take_upload(command, arguments)
        if not self._navigator:
            raise LookupError("missing")
        if command in _SYNC:
            return self._sync(self._navigator, command, arguments)
        return _self_test(self._navigator, command)

    def _hello(self) -> Hello:
        store = self._navigator.badge.store if self._navigator else None
        with open(_VERSION_FILE) as file:
            firmware = file.read().strip()
        return {
            "protocol": PROTOCOL,
            "id": chip.chip_id(),
            "firmware": firmware,
            "micropython": "%d.%d.%d" % tuple(sys.implementation.version[:3]),
            "board": read_board()["name"],
            "status": self._status,
            "number": store.number if store else None,
            "clock": store.now if store else None,
            "fighting": self._is_fighting(),
            "battery_mv": self._power.battery_mv,
            "free_bytes": chip.free_flash_bytes(),
        }

    def _take_upload(self, command: str, arguments: list[str]) -> object:
        if command == "begin":
            from touche.store.upload import Upload

            older, self._upload = self._upload, None
            if older:
                older.close()
            self._upload = Upload()
        elif self._upload is None:
            raise LookupError("missing")
        elif command == "put":
            self._upload.put(arguments[0], int(arguments[1]), a2b_base64("".join(arguments[2:])))
        elif command == "check":
            return self._upload.check(arguments[0])
        else:
            self._upload.commit()
            self._is_installed = True
        return None

    def _sync(self, navigator: Navigator, command: str, arguments: list[str]) -> object:
        """Lines are short, so a request and its answer go in pieces. Any line may repeat."""
        if command == "say":
            offset, piece = int(arguments[0]), a2b_base64(arguments[1])
            if not 0 <= offset <= min(len(self._said), _MOST_REQUEST_BYTES):
                raise LookupError("check")
            self._said, self._told = self._said[:offset] + piece, b""
            return None
        if command == "request" and self._said:
            if len(self._said) > _BYTES_A_REPLY:  # a master's round leaves no room for such a one
                navigator.badge.arena.make_way()
            from touche.badge.rpc_server import RequestServer

            request, self._said = self._said, b""
            name, argument = shaped(decode_at(request, 0)[0], str, object)
            self._told = encode(RequestServer(navigator.badge).answer_cable(name, argument))
        if not self._told:
            raise LookupError("missing")
        if command == "request":
            return len(self._told)
        return self._told[max(0, int(arguments[0])) :][:_BYTES_A_REPLY]


def _list(first: int) -> list[tuple[str, int]]:
    paths = [CRASH_LOG] * staging.exists(CRASH_LOG) + list(staging.files_in(FOLDER))
    return [(path, os.stat(path)[6]) for path in paths[first : first + _FILES_A_REPLY]]


def _get(path: str, offset: int) -> bytes:
    if ".." in path or not (path.startswith(FOLDER + "/") or path == CRASH_LOG):
        raise LookupError("argument")
    with open(path, "rb") as file:
        file.seek(max(0, offset))
        return file.read(_BYTES_A_REPLY)


def _self_test(navigator: Navigator, command: str) -> object:
    from touche.badge.activities.selftest import SelfTest

    if isinstance(navigator.activity, SelfTest) and navigator.activity.is_running():
        return None
    if command == "selftest":
        navigator.interrupt(SelfTest(navigator.badge))
        return None
    try:
        return read_document(SELF_TEST_REPORT)
    except Damaged:
        raise LookupError("missing")

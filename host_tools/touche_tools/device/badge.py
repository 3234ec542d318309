"""A running badge, as the line protocol shows it. Reading never stops its game."""

import base64
from binascii import crc32
from collections.abc import Callable, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from touche.codec.cbor import decode_at, encode
from touche.store.formats import FOLDER
from touche_tools.device.lines import Refused, ask
from touche_tools.device.ports import Port, Unplugged
from touche_tools.errors import UserError
from touche_tools.language import _

PROTOCOL = 1
_GET_BYTES, _PUT_BYTES = 384, 96
_ATTEMPTS = 3
_RESTART_S = 30


class Hello(BaseModel):
    id: str
    firmware: str
    micropython: str
    board: str
    status: Literal["running", "blank", "damaged", "too_new", "crashing"]
    number: int | None
    clock: int | None
    fighting: bool
    battery_mv: int | None
    free_bytes: int


class UsbBadge:
    def __init__(self, port: Port, patience_s: float | None = None) -> None:
        self.port = port
        self.hello = _greet(port, patience_s)

    def ask(self, command: str, *arguments: object) -> Any:
        return ask(self.port, command, *arguments)

    def request(self, name: str, argument: Any = None) -> Any:
        """One request of a visit."""
        said = encode([name, argument])
        for offset in range(0, len(said), _PUT_BYTES):
            self.ask("say", offset, base64.b64encode(said[offset:][:_PUT_BYTES]).decode())
        size = self.ask("request")
        told = b"".join(self.ask("hear", offset) for offset in range(0, size, _GET_BYTES))
        try:
            return decode_at(told, 0)[0]
        except ValueError:
            raise UserError(
                _("The badge's answer to `{request}` makes no sense. Try again.").format(
                    request=name
                )
            ) from None

    def file(self, path: str, size: int | None = None, start: int = 0) -> bytes:
        """From `start` up to `size`, or to its end."""
        data = b""
        while size is None or start + len(data) < size:
            piece = self.ask("get", path, start + len(data))
            data += piece
            if len(piece) < _GET_BYTES:
                break
        return data if size is None else data[: size - start]

    def files(self, choose: Callable[[list[str]], list[str]] = list) -> dict[str, bytes]:
        """A copy of the data and the crash log as of one moment, or of the chosen paths."""
        for _attempt in range(_ATTEMPTS):
            sizes = self._steady_listing()
            try:
                return {path: self.file(path, sizes[path]) for path in choose(list(sizes))}
            except Refused as refusal:
                if refusal.word != "missing":  # otherwise the journal has just dropped a segment
                    raise
        raise UserError(_("The badge's files keep changing. Try again between fights."))

    def stage(self, files: Mapping[str, bytes]) -> None:
        """Sends and checks new data, which has no effect until `install`."""
        for _attempt in range(_ATTEMPTS):
            try:
                self.ask("begin")
                if all(self._send(path, data) for path, data in sorted(files.items())):
                    return
            except Refused as refusal:
                if refusal.word in ("busy", "full", "unknown"):
                    raise
        raise UserError(
            _("The data keeps arriving damaged, so nothing changed. Try another cable.")
        )

    def install(self, files: Mapping[str, bytes]) -> None:
        """Switches to the staged `files`, and sees that the badge restarts with them."""
        try:
            self.ask("install")
        except Refused as refusal:
            if refusal.word != "missing":  # otherwise a reply was lost, and it has restarted
                raise
        self.hello = after_restart(self.port).hello
        stored = {path for path in self.listing() if path.startswith(FOLDER + "/")}
        # Each file was checked when staged: the ends of the list tell new data from old.
        samples = sorted(files)[:1] + sorted(files)[-2:]
        arrived = stored >= set(samples) if files else not stored
        if not arrived or any(self.file(path, len(files[path])) != files[path] for path in samples):
            raise UserError(_("The badge restarted without its new data. Run the command again."))

    def _send(self, path: str, data: bytes) -> bool:
        for offset in range(0, len(data) or 1, _PUT_BYTES):
            self.ask("put", path, offset, base64.b64encode(data[offset:][:_PUT_BYTES]).decode())
        return bool(self.ask("check", path) == [len(data), crc32(data)])

    def listing(self) -> dict[str, int]:
        """Each file's path and size."""
        rows: list[Any] = []
        while page := self.ask("list", len(rows)):
            rows += page
        return dict(rows)

    def _steady_listing(self) -> dict[str, int]:
        """A segment may fill up between two pages of the list, so list until the names hold."""
        before = self.listing()
        while (sizes := self.listing()).keys() != before.keys():
            before = sizes
        return sizes


def after_restart(port: Port) -> UsbBadge:
    try:
        return UsbBadge(port, _RESTART_S)
    except Unplugged:
        port.reopen()
        return UsbBadge(port, _RESTART_S)


def _greet(port: Port, patience_s: float | None) -> Hello:
    reply = ask(port, "hello", patience_s=patience_s)
    try:
        if isinstance(reply, dict) and reply.get("protocol") == PROTOCOL:
            return Hello.model_validate(reply)
    except ValidationError:
        pass
    raise UserError(
        _("The badge on {port} has newer firmware than these tools. Update Touché.").format(
            port=port.name
        )
    )

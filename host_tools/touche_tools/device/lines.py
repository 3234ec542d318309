"""The laptop's end of the USB line protocol: one request, asked until its reply arrives whole."""

import base64
import secrets
import time
from binascii import crc32
from typing import Any

from touche.codec.cbor import decode_at
from touche_tools.device.ports import Port
from touche_tools.errors import UserError
from touche_tools.language import N_, _

PATIENCE_S = 10.0
_RETRY_S = 1.0
_HELLO_RETRY_S = 0.15  # a badge that is restarting misses some, and they are short
_REMEMBERED_BYTES = 4096

_REFUSALS = {
    "busy": N_("The badge is in a fight. Let the fight end, and run the command again."),
    "full": N_(
        "The badge's flash is full; its data is as it was. `touche flash --erase` backs it up"
        " and clears it."
    ),
    "unknown": N_(
        "The badge's firmware is too old for this command. Update it with `touche flash`."
    ),
}


class Silent(UserError):
    """No Touché firmware answers."""


class Refused(UserError):
    def __init__(self, command: str, word: str) -> None:
        other = _("The badge refused `{command}` ({word}). Check the cable, and try again.").format(
            command=command, word=word
        )
        super().__init__(_(_REFUSALS[word]) if word in _REFUSALS else other)
        self.word = word


def ask(port: Port, command: str, *arguments: object, patience_s: float | None = None) -> Any:
    # A fresh tag, so that a late reply to an earlier request is never taken for this one's.
    tag = secrets.token_hex(3)
    request = " ".join(map(str, ("touche", tag, command, *arguments))).encode("ascii")
    deadline = time.monotonic() + (patience_s or PATIENCE_S)
    heard, unfinished, ask_at = b"", b"", 0.0
    while (now := time.monotonic()) < deadline:
        if now >= ask_at:
            port.write(request + b"\n")
            ask_at = now + (_HELLO_RETRY_S if command == "hello" else _RETRY_S)
        data = port.read()
        heard = (heard + data)[-_REMEMBERED_BYTES:]
        *lines, unfinished = (unfinished[-_REMEMBERED_BYTES:] + data).split(b"\n")
        for line in lines:
            words = line.partition(f"touche {tag} ".encode())[2].split()
            if len(words) == 2 and words[0] == b"error" and words[1].isalpha():
                raise Refused(command, words[1].decode())
            if len(words) == 2 and words[0] == b"ok":
                try:
                    return _opened(words[1])
                except ValueError:
                    ask_at = 0.0
        if request in heard:  # only MicroPython's prompt echoes
            break
    raise Silent(_why_silent(port.name, heard, request))


def _opened(text: bytes) -> Any:
    data = base64.b64decode(text, validate=True)
    body, checksum = data[:-4], data[-4:]
    if checksum != crc32(body).to_bytes(4, "big"):
        raise ValueError("damaged on the way")
    return decode_at(body, 0)[0]


def _why_silent(name: str, heard: bytes, request: bytes) -> str:
    if b"waiting for download" in heard:
        return _(
            "The board on {port} is in its bootloader. Restart it with no button held."
        ).format(port=name)
    if b"filesystem appears to be corrupted" in heard:
        return _(
            "The filesystem on {port} is unreadable. `touche flash --erase` saves and clears it."
        ).format(port=name)
    if request in heard:
        return _(
            "The board on {port} is at MicroPython's prompt, and Touché is not "
            "running. Restart it; if that does not help, it needs `touche flash`."
        ).format(port=name)
    return _(
        "No badge answers on {port}. If it is in its bootloader, restart it with no "
        "button held; if it is new, it needs `touche flash`."
    ).format(port=name)

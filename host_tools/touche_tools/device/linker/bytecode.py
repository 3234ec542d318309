"""Compiles a linked unit, and decides which of its texts MicroPython interns and keeps for ever."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import mpy_cross  # type: ignore[import-untyped]

from touche_tools.device.linker.link import PADDING, Linked
from touche_tools.errors import UserError

_HEADER_BYTES = 4
_TEXT_OBJECT = b"\x05"


def bytecode_of(linked: Linked) -> bytes:
    try:
        bytecode = compile_module(linked.label, linked.text.encode())
    except UserError as error:
        line = re.search(r"line (\d+)", str(error))
        if origin := line and linked.origin(int(line[1])):
            cause = str(error).splitlines()[-1]
            raise UserError(f"{origin[0]}, line {origin[1]}: in MicroPython, {cause}") from None
        raise
    return with_names(_unpadded(bytecode, linked.padded), linked.interned)


def compile_module(name: str, source: bytes) -> bytes:
    """MicroPython bytecode for `source`; tracebacks call it `name`."""
    with tempfile.TemporaryDirectory() as scratch:
        given, built = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_bytes(source)
        command = [mpy_cross.mpy_cross, "-s", name, "-o", built, given]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode:
            cause = result.stderr.decode(errors="replace").replace(str(given), name).strip()
            raise UserError(f"MicroPython cannot compile {name}:\n{cause}")
        return built.read_bytes()


def _unpadded(bytecode: bytes, texts: Iterable[str]) -> bytes:
    """The same module, in which the padded `texts` are themselves again, and still objects."""
    for text in texts:
        bytecode = bytecode.replace(_text_object(text + PADDING), _text_object(text))
    assert PADDING.encode() not in bytecode
    return bytecode


def names_in(bytecode: bytes) -> list[str]:
    """The texts that loading this module interns."""
    count, end = _read_number(bytecode, _HEADER_BYTES)
    _, end = _read_number(bytecode, end)
    names = []
    for _ in range(count):
        size, end = _read_number(bytecode, end)
        if size % 2 == 0:  # an odd one is the number of a built-in name
            names.append(bytecode[end : end + size // 2].decode())
            end += size // 2 + 1
    return names


def with_names(bytecode: bytes, names: Iterable[str]) -> bytes:
    """The same module, which also interns `names`."""
    count, objects_at = _read_number(bytecode, _HEADER_BYTES)
    _, end = _read_number(bytecode, objects_at)
    for _ in range(count):
        size, end = _read_number(bytecode, end)
        end += 0 if size % 2 else size // 2 + 1
    missing = sorted(map(str.encode, set(names).difference(names_in(bytecode))))
    added = [_number(2 * len(text)) + text + b"\0" for text in missing]
    head = bytecode[:_HEADER_BYTES] + _number(count + len(added))
    return head + bytecode[objects_at:end] + b"".join(added) + bytecode[end:]


def _text_object(text: str) -> bytes:
    return _TEXT_OBJECT + _number(len(text.encode())) + text.encode() + b"\0"


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, highest first; every byte but the last has its top bit set."""
    number = data[at] & 0x7F
    while data[at] & 0x80:
        at += 1
        number = number << 7 | data[at] & 0x7F
    return number, at + 1


def _number(number: int, more: int = 0) -> bytes:
    return (_number(number >> 7, 0x80) if number >> 7 else b"") + bytes([number & 0x7F | more])

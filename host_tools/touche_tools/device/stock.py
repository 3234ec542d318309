"""The stock MicroPython image: where it comes from, and whether a file is fit to be written."""

import re
import struct
import tempfile
import threading
from dataclasses import dataclass
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from touche_tools.errors import UserError
from touche_tools.language import _

VERSION = (1, 29, 0)  # the pinned release, and the oldest that the firmware is tested on
BYTECODE = 6
SITE = "https://micropython.org/resources/firmware"
_RELEASE_DATE = "20260824"

FILESYSTEM_AT = 0x200000
_PARTITIONS_AT, _PARTITION_MAGIC = 0x8000, 0x50AA
_IMAGE_MAGIC, _HEADER_BYTES = 0xE9, 24
_one_download = threading.Lock()


class NoImage(UserError):
    """It is not on this computer, and cannot be downloaded."""


@dataclass(frozen=True)
class Target:
    build: str
    offset: int
    chip_id: int


TARGETS = {
    "esp32": Target("ESP32_GENERIC", 0x1000, 0),
    "esp32c3": Target("ESP32_GENERIC_C3", 0, 5),
    "esp32s3": Target("ESP32_GENERIC_S3", 0, 9),
}


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def stock_image(chip: str, given: Path | None = None) -> Path:
    """The given file once it is checked, or else the pinned release."""
    if given:
        try:
            with given.open("rb") as file:
                fault = image_fault(file.read(FILESYSTEM_AT + 1), chip)
        except OSError as error:
            raise UserError(
                _("Cannot read {path}: {reason}.").format(path=given, reason=error.strerror)
            ) from None
        if fault:
            raise UserError(
                _("{path} {fault}. The right image is {address}").format(
                    path=given, fault=fault, address=image_address(chip)
                )
            )
        return given.resolve()
    try:
        with _one_download:
            if not is_kept(chip):
                _download(chip)
    except (OSError, HTTPException) as error:
        raise NoImage(
            _(
                "Cannot download {address} ({reason}). Fetch it with a browser, and pass "
                "it with --image."
            ).format(address=image_address(chip), reason=getattr(error, "reason", error))
        ) from None
    return _cached(chip)


def is_kept(chip: str) -> bool:
    """Whether this chip's image is on this computer, so that no internet is needed."""
    try:
        return image_fault(_cached(chip).read_bytes(), chip) is None
    except OSError:
        return False


def keep(chip: str, data: bytes) -> None:
    """Keeps an image that has no `image_fault`, as if it had been downloaded."""
    cached = _cached(chip)
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        Path(scratch, cached.name).write_bytes(data)
        Path(scratch, cached.name).replace(cached)


def image_fault(data: bytes, chip: str) -> str | None:
    """Why `data` must not be written to this chip, if there is a reason."""
    target = TARGETS[chip]
    if len(data) < _HEADER_BYTES or data[0] != _IMAGE_MAGIC:
        return _("is not an ESP32 image")
    chip_id = int.from_bytes(data[12:14], "little")
    if chip_id != target.chip_id:
        meant = [name for name, other in TARGETS.items() if other.chip_id == chip_id]
        return (
            _("is for {meant}, not {chip}").format(meant=meant[0], chip=chip)
            if meant
            else _("is for another chip, not {chip}").format(chip=chip)
        )
    if target.offset + len(data) > FILESYSTEM_AT:
        return _("is so large that it would overwrite the filesystem")
    flash = bytes(target.offset) + data
    partitions = _partitions(flash)
    programs = [start for kind, start, _size in partitions if kind == 0]
    if not programs:
        return _("has no partition table, so it is not a whole .bin image")
    ends = [start + size for _kind, start, size in partitions if start < FILESYSTEM_AT]
    if max(ends, default=0) != FILESYSTEM_AT:
        return _("would move the filesystem")
    if not _is_whole(flash[programs[0] :]):
        return _("is cut short or damaged")
    if b"MicroPython" not in data:
        return _("is not MicroPython")
    banner = re.search(rb"MicroPython v(\d+)\.(\d+)(?:\.(\d+))?", data)
    if banner and (version := tuple(map(int, banner.groups(b"0")))) < VERSION:
        return _("is MicroPython {version}, and Touché needs {wanted}").format(
            version=dotted(version), wanted=dotted(VERSION)
        )
    return None


def image_address(chip: str) -> str:
    return f"{SITE}/{TARGETS[chip].build}-{_RELEASE_DATE}-v{dotted(VERSION)}.bin"


def _cached(chip: str) -> Path:
    return user_cache_path("touche") / "images" / image_address(chip).rpartition("/")[2]


def _download(chip: str) -> None:
    with urlopen(image_address(chip), timeout=30) as response:
        data = response.read(FILESYSTEM_AT + 1)
    if fault := image_fault(data, chip):
        raise OSError(_("what arrived {fault}").format(fault=fault))
    keep(chip, data)


def _partitions(flash: bytes) -> list[tuple[int, int, int]]:
    """The type, start and size of each."""
    found = []
    for at in range(_PARTITIONS_AT, min(len(flash) - 32, _PARTITIONS_AT + 0xC00), 32):
        magic, kind, _subtype, start, size = struct.unpack_from("<HBBII", flash, at)
        if magic != _PARTITION_MAGIC:
            break
        found.append((kind, start, size))
    return found


def _is_whole(program: bytes) -> bool:
    """A program is a header, segments, a checksum padded to 16 bytes, and its own SHA-256."""
    if len(program) < _HEADER_BYTES or program[0] != _IMAGE_MAGIC:
        return False
    end = _HEADER_BYTES
    for _segment in range(program[1]):
        end += 8 + int.from_bytes(program[end + 4 : end + 8], "little")
    end += 16 - end % 16
    has_digest = program[_HEADER_BYTES - 1] == 1
    if not has_digest:
        return end <= len(program)
    return program[end : end + 32] == sha256(program[:end]).digest()

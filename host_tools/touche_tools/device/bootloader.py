"""The chip's ROM bootloader, through esptool. Each call ends with the board restarted."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from touche_tools.device.stock import TARGETS
from touche_tools.errors import UserError
from touche_tools.language import _

_BAUDS = (460_800, 115_200)  # some bridges and cables cannot keep up with the first


class NoBootloader(UserError):
    """Trying again more slowly would not help."""


class EsptoolFailed(UserError):
    """It reached the bootloader, or the port, and broke off."""


@dataclass(frozen=True)
class Chip:
    name: str  # as board files spell it
    id: str
    flash_bytes: int | None


def run_esptool(arguments: list[str], on_line: Callable[[str], None]) -> int:
    """In a process of its own, since esptool's log is global and several ports run at once."""
    settings = {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}
    with subprocess.Popen(
        [sys.executable, "-m", "esptool", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | settings | {"COLUMNS": "400"},
    ) as process:
        assert process.stdout
        try:
            for line in process.stdout:
                on_line(line)
        except BaseException:
            process.kill()
            raise
    return process.returncode


def identify(port: str) -> Chip:
    output = _esptool(port, "auto", _BAUDS[-1], ["flash-id"], lambda _share: None)
    name = re.search(r"Connected to (\S+) on", output)
    address = re.search(r"MAC:\s+([0-9a-f:]+)", output)
    size = re.search(r"Detected flash size: (\d+)MB", output)
    if not name or not address:
        raise UserError(
            _("esptool did not name the chip on {port}. Is its flash locked?").format(port=port)
        )
    flash_bytes = int(size[1]) << 20 if size else None
    return Chip(name[1].lower().replace("-", ""), address[1].replace(":", ""), flash_bytes)


def write_image(
    port: str, chip: str, image: Path, erase: bool, progress: Callable[[float], None]
) -> None:
    """esptool verifies what it wrote. Without `erase` it touches only the image's own sectors."""
    command = ["write-flash", *["--erase-all"] * erase, hex(TARGETS[chip].offset), str(image)]
    _at_best_speed(port, chip, command, progress)


def read_whole_flash(port: str, chip: str, into: Path, progress: Callable[[float], None]) -> None:
    _at_best_speed(port, chip, ["read-flash", "0", "ALL", str(into.resolve())], progress)


def _at_best_speed(
    port: str, chip: str, command: list[str], progress: Callable[[float], None]
) -> None:
    try:
        _esptool(port, chip, _BAUDS[0], command, progress)
    except EsptoolFailed:
        _esptool(port, chip, _BAUDS[1], command, progress)


def _esptool(
    port: str, chip: str, baud: int, command: list[str], progress: Callable[[float], None]
) -> str:
    lines = []

    def on_line(line: str) -> None:
        lines.append(line)
        if percent := re.search(r"(\d+\.\d)%", line):
            progress(float(percent[1]) / 100)

    options = ["--chip", chip, "--port", port, "--baud", str(baud), "--after", "hard-reset"]
    failed = run_esptool([*options, *command], on_line)
    output = "".join(lines)
    if not failed:
        return output
    if "Failed to connect" in output:
        raise NoBootloader(
            _(
                "The chip on {port} did not enter its bootloader. Hold its BOOT button "
                "(GPIO 0, or 9 on a C3) while you plug it in, and run the command again."
            ).format(port=port)
        )
    cause = re.search(r"error occurred: (.*)", output)
    last_words = cause[1] if cause else output.strip().rpartition("\n")[2]
    raise EsptoolFailed(
        _("esptool failed on {port}: {words}. Check the cable, and run the command again.").format(
            port=port, words=last_words.strip().rstrip(".")
        )
    )

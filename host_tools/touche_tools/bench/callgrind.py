"""Runs MicroPython under callgrind, which notes its count whenever `os.unsetenv` is called."""

import re
import shlex
import shutil
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.language import _
from touche_tools.sim.interpreter import find_micropython


class Callgrind:
    """`program` takes MicroPython's arguments, and leaves its counts in `folder`."""

    def __init__(self, folder: Path) -> None:
        valgrind = shutil.which("valgrind")
        if valgrind is None:
            raise UserError(_("Counting instructions needs valgrind, which is not installed."))
        self._folder = folder
        command = [
            *(valgrind, "--tool=callgrind", "--dump-before=*unsetenv", "--combine-dumps=yes"),
            *(f"--log-file={folder}/log", f"--callgrind-out-file={folder}/counts.%p", "--vgdb=no"),
            str(find_micropython()),
        ]
        self.program = folder / "micropython"
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        self.program.chmod(0o700)

    def take_counts(self) -> list[list[int]]:
        """For each process so far, oldest first, the instructions up to each mark from the last."""
        paths = sorted(self._folder.glob("counts.*"), key=lambda path: int(path.suffix[1:]))
        counts = [re.findall(rb"^totals: (\d+)$", path.read_bytes(), re.M) for path in paths]
        for path in paths:
            path.unlink()
        return [list(map(int, each)) for each in counts]

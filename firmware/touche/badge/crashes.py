"""After an uncaught error: write it down, and start again. Nothing stored depends on this."""

from __future__ import annotations

import io
import os
import sys

from touche.hardware import chip
from touche.hardware.board import read_board
from touche.hardware.power import Power
from touche.store.formats import CRASH_LOG

_MOST_BYTES = 3000
_LONGEST_ENTRY = 1200


def log_and_restart(error: Exception) -> None:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    print(trace.getvalue())
    log_crash(trace.getvalue())
    Power(read_board()).restart()


def log_crash(text: str) -> None:
    """The oldest make room. A flash that refuses is no reason to crash again."""
    chip.set_crashes_in_a_row(chip.crashes_in_a_row() + 1)
    entry = text.encode()[-_LONGEST_ENTRY:] + b"\n"
    try:
        with open(CRASH_LOG + ".new", "wb") as new:
            try:
                with open(CRASH_LOG, "rb") as old:
                    old.seek(max(0, os.stat(CRASH_LOG)[6] + len(entry) - _MOST_BYTES))
                    while piece := old.read(256):
                        new.write(piece)
            except OSError:
                pass
            new.write(entry)
        os.rename(CRASH_LOG + ".new", CRASH_LOG)
    except OSError:
        pass

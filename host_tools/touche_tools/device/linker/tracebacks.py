"""Turns the frames of a linked firmware's traceback back into the source's."""

import re
from collections.abc import Iterable

from touche_tools.device.linker.link import Linked

_FRAME = re.compile(r'File "([^"]+)", line (\d+), in \S+')


def explain(traceback: str, units: Iterable[Linked]) -> str:
    """`units` must come from the same sources as the firmware that printed this."""
    by_label = {unit.label: unit for unit in units}

    def original(frame: re.Match[str]) -> str:
        origin = by_label[frame[1]].origin(int(frame[2])) if frame[1] in by_label else None
        return 'File "{}", line {}, in {}'.format(*origin) if origin else frame[0]

    return _FRAME.sub(original, traceback)

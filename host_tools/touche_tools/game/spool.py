"""Reads a master's upload spool. `touche.master.batch` says how its journals are packed."""

from typing import Any

from touche.codec.cbor import Malformed, shaped
from touche.master.spool import WINDOW_BYTES
from touche.store.formats import value_of


class SpoolReader:
    """For the entries of one file, in order: a packed parcel may build on the one before."""

    def __init__(self) -> None:
        self._window: bytearray | None = None

    def parcels_in(self, body: bytes) -> list[Any]:
        """A `packed` parcel comes out as `journal` parcels. Raises `Malformed`."""
        parcel = value_of(body)
        if not (isinstance(parcel, list) and parcel[:1] == ["packed"]):
            return [parcel]
        number, journal_id, goes_on = shaped(parcel[1:4], int, int, bool)
        if not goes_on:
            self._window = bytearray(WINDOW_BYTES)
        pieces: dict[int, bytes] = {}  # by offset
        first = end = None
        for chunk in parcel[4:]:
            offset, start, steps = shaped(chunk, int, int, bytes)
            data = self._unpacked(start, steps)
            if first is None or offset != end:
                first, pieces[offset] = offset, b""
            pieces[first], end = pieces[first] + data, offset + len(data)
        return [["journal", number, journal_id, *piece] for piece in pieces.items()]

    def pass_over(self) -> None:
        """An entry was damaged, so what builds on it cannot be read."""
        self._window = None

    def _unpacked(self, start: int, steps: bytes) -> bytes:
        window, at, step = self._window, start, iter(steps)
        if window is None or start < 0:
            raise Malformed("it builds on a parcel that is lost")
        try:
            for literals in step:
                for _ in range(literals):
                    window[at], at = next(step), at + 1
                if length := next(step):
                    source = next(step) << 8 | next(step)
                    for place in range(source, source + length):
                        window[at], at = window[place], at + 1
        except (IndexError, StopIteration):
            raise Malformed("steps that are cut short, or leave the window") from None
        return bytes(window[start:at])

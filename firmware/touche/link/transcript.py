"""All that was said in a fight: each fighter's moves, as a log of bytes that only ever grows.

A move is [lane, value]. The same bytes go on the air and into the journal, so a resend or a
replay cannot differ from the original. A third log holds this badge's own unrevealed answers.
Offsets count from a log's very start, but memory holds only its tail.
"""

from __future__ import annotations

from touche.codec.cbor import Malformed, decode_at, encode, shaped
from touche.rules.requests import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SECRETS = "secrets"
LOGS = (A, B, SECRETS)
MOST_LOG_BYTES = 12288


class Transcript:
    def __init__(self) -> None:
        self.tails = dict.fromkeys(LOGS, b"")
        self.starts = dict.fromkeys(LOGS, 0)  # where each tail begins
        self.refill: Callable[[], bool] | None = None  # during a replay: adds more, if there is any
        self._cursors: dict[tuple[str, int], int] = {}
        self._decoded_at: tuple[str, int] | None = None
        self._decoded: tuple[Any, int] = (None, 0)

    def length(self, log: str) -> int:
        return self.starts[log] + len(self.tails[log])

    def since(self, log: str, offset: int) -> bytes:
        return self.tails[log][offset - self.starts[log] :]

    def add(self, log: str, lane: int, value: Any) -> None:
        self.tails[log] += encode((lane, value))

    def merge(self, log: str, offset: int, moves: bytes) -> None:
        """Adds moves from the other badge, which may repeat some: what is here stands."""
        known = self.length(log) - offset
        if offset < 0 or known < 0 or offset + len(moves) > MOST_LOG_BYTES:
            raise Malformed("moves out of place")
        at, first = known, None
        while at < len(moves):
            move, at = decode_at(moves, at)
            first = first or (move, offset + at)
            shaped(move, int, object)
        if first:
            self._decoded_at, self._decoded = (log, self.length(log)), first
        self.tails[log] += moves[known:]

    def batch(self, log: str, offset: int, most_bytes: int) -> bytes:
        """Whole moves from `offset` on: at least one, and then as many as fit."""
        moves, end = self.since(log, offset), 0
        while end < len(moves):
            following = decode_at(moves, end)[1]
            if end and following > most_bytes:
                break
            end = following
        return moves[:end]

    def unread(self, log: str, lane: int, consume: bool = False) -> list[Any] | None:
        """The lane's next move, or None if it has not been made yet."""
        while True:
            at = max(self._cursors.get((log, lane), 0), self.starts[log])
            if at < self.length(log):
                move, end = self._move_at(log, at)
                if consume or move[0] != lane:
                    self._cursors[log, lane], self._decoded_at = end, None
                if move[0] == lane:
                    return move
            elif not (self.refill and self.refill()):
                return None

    def _move_at(self, log: str, offset: int) -> tuple[Any, int]:
        """And where it ends. The last is remembered: a sheet is looked at thrice, and is slow."""
        if self._decoded_at != (log, offset):
            move, end = decode_at(self.tails[log], offset - self.starts[log])
            self._decoded_at, self._decoded = (log, offset), (move, self.starts[log] + end)
        return self._decoded

    def forget(self, log: str, offset: int) -> None:
        """Frees the moves before `offset`, as far as their lanes have read them."""
        start = at = self.starts[log]
        while at < min(offset, self.length(log)):
            move, end = decode_at(self.tails[log], at - start)
            if start + end > min(offset, self._cursors.get((log, move[0]), 0)):
                break
            at = start + end
        if at > start:
            self.tails[log], self.starts[log] = self.since(log, at), at

"""What one badge has stored of one fight, and what two such accounts have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from touche.codec.cbor import Malformed, decode_at, shaped
from touche.link.transcript import LOGS
from touche_tools.game.house_rules import Values
from touche_tools.language import N_


@dataclass
class Account:
    number: int
    start: Values | None = None  # None if its first entry is missing; then it has no logs
    logs: dict[str, bytes] = field(default_factory=lambda: dict.fromkeys(LOGS, b""))
    result: Any = None
    void: str | None = None
    garbled: bool = False


def account_of(number: int, records: Sequence[Values]) -> Account:
    """`records` are the badge's own of this fight, oldest first."""
    account = Account(number)
    for record in records:
        account.result = record.get("result", account.result)
        account.void = record.get("void", account.void)
        try:
            _add_moves(account, record)
        except Malformed:
            account.garbled = True
    return account


def _add_moves(account: Account, record: Values) -> None:
    if "start" in record and account.start is None:
        start = record["start"]
        if not isinstance(start, dict):
            raise Malformed(N_("no settings"))
        shaped([start.get("seed"), start.get("rules")], bytes, dict)
        account.start = start
    if "moves" in record and account.start and not account.garbled:
        for log, moves in zip(LOGS, shaped(record["moves"], bytes, bytes, bytes), strict=True):
            account.logs[log] += moves


def moves_in(log: bytes) -> tuple[list[list[Any]], bool]:
    """Each [lane, value] as far as the log is readable, and whether that is all of it."""
    moves, at = [], 0
    try:
        while at < len(log):
            move, at = decode_at(log, at)
            moves.append(shaped(move, int, object))
    except Malformed:
        return moves, False
    return moves, True


def agreed(copies: Sequence[bytes]) -> tuple[bytes, bool]:
    """The longest copy of a log, and True; or if they part ways, what comes before, and False."""
    shortest, longest = min(copies, key=len), max(reversed(copies), key=len)
    if longest.startswith(shortest):
        return longest, True
    parting = next(at for at, byte in enumerate(shortest) if byte != longest[at])
    return longest[:parting], False

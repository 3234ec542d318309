"""The fights that the ledger knows of: one row for each, worked out from all that is known."""

import json
import sqlite3
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from touche.codec.cbor import decode_at, encode
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.shapes import Claim, RulingArgument, Status
from touche_tools.language import _

STATUSES = (
    "settled",  # both sides hold the same result
    "one_sided",  # one side holds a result, and nothing is known from the other
    "unsettled",  # a side, when last heard, had no result
    "for_master",  # a badge asks for a master, or the two sides differ
    "void",  # it never began
    "ruled",
)
# A ruling of this clock only brings a spare a fight as it was fought; any master's overrides it.
CARRIED = 0
UNCONFIRMED = "unconfirmed"
_UNLIKELY_CLOCK = 2**30  # a player could make up a rank that no later ruling can outdo
_MARKS_OF_CONCERN = ("call_master", "disputed", "unanswered")


@dataclass(frozen=True)
class Fight:
    id: bytes
    clock: int
    system: str | None
    a: int
    b: int
    status: str
    winner: str | None  # "a" or "b"
    ending: str | None  # a result's own, or why it is void; when ruled: "void", "ruled" or "paper"
    wound_a: int
    wound_b: int
    marks: list[str]  # such as "disputed", "call_master", "unanswered", "unconfirmed"
    ruled_by: str | None
    subject: str | None = None  # the contest, or the item, once a result has named it

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "Fight":
        return cls(**dict(row, marks=json.loads(row["marks"])))

    @property
    def concern(self) -> str | None:
        """Why a master should look at it."""
        if self.status == "ruled":
            return UNCONFIRMED if UNCONFIRMED in self.marks else None
        if self.status in ("for_master", "unsettled"):
            return self.status
        return next((mark for mark in _MARKS_OF_CONCERN if mark in self.marks), None)


_COLUMNS = ", ".join(each.name for each in fields(Fight))


@dataclass(frozen=True)
class Ruling:
    name: str  # of the master
    vouched: bool  # by the console or a master's own journal, and not only by a player's
    argument: RulingArgument


@dataclass(frozen=True)
class Detail:
    fight: Fight
    entries: list[Entry]
    rulings: list[Ruling]  # the one that stands comes last

    @property
    def records(self) -> dict[int, list[Values]]:
        """The fight's own records in order, by the number of the badge that holds them."""
        found: dict[int, list[Values]] = {}
        for entry in self.entries:
            if entry.kind in ("fight", "result"):
                found.setdefault(entry.number, []).append(entry.record)
        return found


class _Report(NamedTuple):
    """One badge's claim, and when it was made."""

    number: int
    claim: Claim
    clock: int


@dataclass(frozen=True)
class Fights:
    _db: Database
    _entries: Entries

    def where(
        self, condition: str, *values: object, limit: int | None = None, offset: int = 0
    ) -> list[Fight]:
        """Newest first."""
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM fights WHERE {condition}"
            " ORDER BY clock DESC, id DESC LIMIT ? OFFSET ?",
            (*values, -1 if limit is None else limit, offset),
        )
        return [Fight.from_row(row) for row in rows]

    def count_where(self, condition: str, *values: object) -> int:
        return int(self._db.value(f"SELECT count(*) FROM fights WHERE {condition}", *values))

    def listed(
        self,
        *,
        number: int | None = None,
        status: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Fight]:
        condition, values = _chosen(number, status)
        return self.where(condition, *values, limit=limit, offset=offset)

    def count(self, *, number: int | None = None, status: str | None = None) -> int:
        condition, values = _chosen(number, status)
        return self.count_where(condition, *values)

    def find(self, fight: bytes) -> Fight | None:
        return next(iter(self.where("id = ?", fight)), None)

    def detail(self, fight: bytes) -> Detail:
        found = self.find(fight)
        if found is None:
            raise UserError(
                _("No record of fight {fight} has reached this laptop.").format(fight=fight.hex())
            )
        return Detail(found, self._entries.of_fight(fight), self.rulings_on(fight))

    def rulings_on(self, fight: bytes) -> list[Ruling]:
        """The one that stands comes last."""
        rows = self._db.execute(
            "SELECT * FROM rulings WHERE fight = ? ORDER BY clock, official, vouched, body, name",
            (fight,),
        )
        return [
            Ruling(
                row["name"], bool(row["vouched"]), RulingArgument(**decode_at(row["body"], 0)[0])
            )
            for row in rows
        ]

    def note_ruling(self, ruling: Ruling) -> None:
        """This and `note_open` show in a fight's row after `reindex`."""
        argument = ruling.argument
        clock, official = argument.rank
        if clock != CARRIED and (ruling.vouched or clock < _UNLIKELY_CLOCK):
            body = encode(argument.model_dump())
            self._db.execute(
                "INSERT INTO rulings (fight, clock, official, body, name, vouched)"
                " VALUES (?, ?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET vouched = max(vouched, excluded.vouched)",
                (argument.fight, clock, official, body, ruling.name, ruling.vouched),
            )

    def note_open(self, status: Status) -> None:
        """The fights that a badge reports as open."""
        for each in status.open:
            claim = Claim(status=each.status, side=each.side, peer=each.peer, system=each.system)
            self._db.execute(
                "INSERT INTO open_on_cards (fight, number, claim, clock) VALUES (?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET clock = min(clock, excluded.clock)",
                (bytes.fromhex(each.id), status.number, claim.as_stored(), status.clock),
            )

    def reindex(self, fight_id: bytes) -> None:
        reports, rulings = self._reports(fight_id), self.rulings_on(fight_id)
        if not reports and not rulings:
            self._db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))
            return
        fight = _as_reported(fight_id, reports, rulings)
        if rulings:
            fight = _as_ruled(fight, rulings[-1], was_fought=bool(reports))
        columns = vars(fight) | {"marks": json.dumps(fight.marks), "concern": fight.concern}
        self._db.insert("fights", "OR REPLACE", **columns)

    def _reports(self, fight: bytes) -> list[_Report]:
        rows = self._db.execute(
            "SELECT number, claim, clock FROM entries WHERE fight = ?1 AND claim IS NOT NULL"
            " UNION SELECT number, claim, clock FROM open_on_cards WHERE fight = ?1"
            " ORDER BY number, claim",
            (fight,),
        )
        return [
            _Report(row["number"], Claim.model_validate_json(row["claim"]), row["clock"])
            for row in rows
        ]


def _chosen(number: int | None, status: str | None) -> tuple[str, list[object]]:
    conditions, values = ["TRUE"], list[object]()
    if number is not None:
        conditions.append("(a = ? OR b = ?)")
        values += [number, number]
    if status is not None:
        conditions.append("status = ?")
        values.append(status)
    return " AND ".join(conditions), values


def _as_reported(fight_id: bytes, reports: list[_Report], rulings: list[Ruling]) -> Fight:
    system, a, b = _parties(reports, rulings)
    results = [each.claim for each in reports if each.claim.digest]
    told = next(iter(results + [each.claim for each in reports if each.claim.ending]), None)
    wound_a, wound_b = told.wounds if told else (0, 0)
    # A badge's clock is never ahead of true time, so of two sides the later is the better.
    firsts = [
        min(each.clock for each in reports if each.number == number)
        for number in {each.number for each in reports}
    ]
    return Fight(
        id=fight_id,
        clock=max(firsts) if firsts else rulings[0].argument.rank.clock,
        system=system,
        a=a,
        b=b,
        status=_status(reports),
        winner=told.winner if told else None,
        ending=told.ending if told else None,
        wound_a=wound_a,
        wound_b=wound_b,
        marks=sorted({mark for claim in results for mark in claim.marks}),
        ruled_by=None,
        subject=told.subject if told else None,
    )


def _as_ruled(fight: Fight, ruling: Ruling, was_fought: bool) -> Fight:
    argument = ruling.argument
    return replace(
        fight,
        status="ruled",
        winner=argument.winner,
        ending="void" if argument.changes is None else "ruled" if was_fought else "paper",
        wound_a=argument.wound("a"),
        wound_b=argument.wound("b"),
        marks=fight.marks if ruling.vouched else [*fight.marks, UNCONFIRMED],
        ruled_by=ruling.name,
    )


def _parties(reports: list[_Report], rulings: list[Ruling]) -> tuple[str | None, int, int]:
    for number, claim, _clock in reports:
        if claim.side:
            a, b = (number, claim.peer) if claim.side == "a" else (claim.peer, number)
            return claim.system, a, b
    if rulings:
        argument = rulings[-1].argument
        return argument.system, argument.a, argument.b
    victim = reports[0]  # only a victim voids a fight that it never entered
    return None, victim.claim.peer, victim.number


def _status(reports: list[_Report]) -> str:
    def saying(status: str) -> set[int]:
        return {each.number for each in reports if each.claim.status == status}

    digests = {each.claim.digest for each in reports if each.claim.digest}
    settled = saying("settled")
    if saying("for_master") or len(digests) > 1 or (settled and saying("void")):
        return "for_master"
    if saying("void"):
        return "void"
    if saying("playing") - settled:
        return "unsettled"
    return "settled" if len(settled) > 1 else "one_sided"

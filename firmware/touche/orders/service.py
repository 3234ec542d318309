"""What every badge answers to a master, by radio or by cable. Orders go to the `Executor`."""

from __future__ import annotations

from touche.codec.cbor import Malformed, shaped
from touche.orders.order import ruling_in
from touche.store.open_fights import MOST_OPEN
from touche.store.records import FOR_MASTER, SETTLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from touche.rules.character import Condition
    from touche.rules.outcome import Result, Share
    from touche.store.character import CharacterStore
    from touche.store.records import Appointment, Opponent, Part

    class Status(TypedDict):
        """The answer to `card`."""

        number: int
        volume: int  # the journal's id
        name: str
        clock: int
        paused: int | None
        sure: bool  # the clock is synced
        serial: int  # of the last commit
        end: int  # the journal's, as an offset
        collected: int
        battery_mv: int | None
        marker: str
        condition: Condition
        phase: str
        ranks: dict[str, int]  # of its broadcast orders, by kind
        obeyed: dict[str, int]
        open: list[list[Any]]  # for each open fight: id, peer, system, status, side
        trouble: bool  # it asks for a master
        off_game: bool
        retired: bool
        # A master's badge only, by cable.
        office: NotRequired[Appointment]
        keys: NotRequired[int]  # the highest badge number that it has a key for
        satchel: NotRequired[int]  # the bytes in its upload spool

    class FightSummary(TypedDict):
        fight: bytes
        system: str
        side: str
        peer: int
        alias: str
        result: Result | None  # without the system's own facts, and without the states
        rank: list[int] | None  # of the highest ruling on it

    class Dossier(Part):
        """The answer to `sheet`."""

        fights: list[FightSummary]


_NOTEWORTHY_GAP_SECONDS = 60
_LATEST_CLOCK = 1 << 29
_PIECE_BYTES = 1024  # of the journal, and the commit that crosses this mark
_MOST_FIGHTS = 8
_FARTHEST_BACK = 24


class Service:
    def __init__(self, store: CharacterStore, battery_mv: int | None = None) -> None:
        self._store = store
        self._battery_mv = battery_mv

    def answer(self, request: str, argument: Any = None) -> Any:
        """Raises `Malformed`."""
        if request == "card":
            return self.status()
        if request == "sheet":
            return self.dossier()
        if request == "revoked":
            self._store.hear_revocations(shaped([argument], list)[0])
            return None
        if request not in ("clock", "journal", "collected"):
            raise Malformed("an unknown request")
        number = max(0, shaped([argument], int)[0])
        if request == "journal":
            offset, commits, following = self.piece(number, _PIECE_BYTES)
            return [offset, b"".join(commits), following]
        if request == "collected":
            self._note_collected(number)
        elif number < _LATEST_CLOCK:
            self._store.sync_clock(number, _NOTEWORTHY_GAP_SECONDS)
        return None

    def piece(self, offset: int, least_bytes: int) -> tuple[int, list[bytes], int]:
        """Of the journal: where it begins, its commits, and where the next begins."""
        offset, commits = self._store.journal.read_from(max(0, offset), least_bytes)
        return offset, commits, offset + sum(map(len, commits))

    def status(self) -> Status:
        store, state, fights = self._store, self._store.state, self._store.fights.all()
        waits = len(fights) >= MOST_OPEN or any(each["status"] == FOR_MASTER for each in fights)
        return {
            "number": store.number,
            "volume": store.identity["volume"],
            "name": store.identity["name"],
            "clock": store.now,
            "paused": state.get("paused"),
            "sure": store.clock_synced,
            "serial": store.journal.serial,
            "end": store.journal.end(),
            "collected": state.get("collected", 0),
            "battery_mv": self._battery_mv,
            "marker": state["marker"],
            "condition": state["condition"],
            "phase": store.phase(),
            "ranks": store.ranks(),
            "obeyed": state.get("obeyed", {}),
            "open": [[f["id"], f["peer"], f["system"], f["status"], f["side"]] for f in fights],
            "trouble": bool(waits or store.cannot_write or state.get("doubtful")),
            "off_game": store.off_game_in() == 0,
            "retired": bool(state.get("retired")),
        }

    def dossier(self) -> Dossier:
        """Its fights are those without an outcome, and then the latest."""
        store, identity = self._store, self._store.identity
        records = sorted(store.fights.all(), key=lambda record: -record["first"])
        fights = [_summary(each["id"], each, None, None) for each in records if not each["digest"]]
        ranks: dict[bytes, list[int]] = {}
        for entry in store.journal.last_effects(_FARTHEST_BACK):
            if len(fights) >= _MOST_FIGHTS:
                break
            if "result" in entry:
                rank = ranks.get(entry["fight"])
                fights.append(_summary(entry["fight"], entry["about"], entry["result"], rank))
            elif ruling := ruling_in(entry):
                ranks[ruling["fight"]] = max(ruling["rank"], ranks.get(ruling["fight"], []))
        name, alias, sheet = identity["name"], identity["alias"], identity["sheet"]
        return {"name": name, "alias": alias, "sheet": sheet, "fights": fights}

    def _note_collected(self, offset: int) -> None:
        """Costs no commit. Settled fights that crowd the badge stop waiting for the other side."""
        journal, fights = self._store.journal, self._store.fights
        records = fights.all()
        if len(records) >= MOST_OPEN // 2:
            safe = [each for each in records if each["status"] == SETTLED and each["last"] < offset]
            journal.defer(fights.handing_over(safe))
            for record in safe:
                fights.close(record["id"])
        journal.defer({"collected": min(offset, journal.end())})


def _summary(
    fight_id: bytes, about: Opponent, result: Result | None, rank: list[int] | None
) -> FightSummary:
    return {
        "fight": fight_id,
        "system": about["system"],
        "side": about["side"],
        "peer": about["peer"],
        "alias": about["alias"],
        "rank": rank,
        "result": result
        and {
            "winner": result["winner"],
            "ending": result["ending"],
            "marks": result["marks"],
            "a": _brief(result["a"]),
            "b": _brief(result["b"]),
        },
    }


def _brief(share: Share) -> Any:
    return {"wound": share["wound"], "changes": share["changes"]}

"""The character on a badge: its identity and rules, its condition and fights, and game time.

Game time stops while the badge is off. The clock is *synced* from provisioning until the first
restart, and again once it has caught up with a synced clock; it is never ahead of true time.
"""

from __future__ import annotations

import os
from binascii import crc32

from touche.codec.cbor import encode, shaped
from touche.link.crypto import digest, revokes
from touche.rules.character import CONDITION_TIMER, HEALTH_TIMERS, LADDER
from touche.rules.outcome import share_of
from touche.rules.phases import PAUSED, PRACTICE, RUNNING, TRUCE, enter_phase, planned_after
from touche.rules.rulebook import character_under, health_of
from touche.store.formats import (
    IDENTITY,
    JOURNAL,
    RULES,
    VERSION,
    Damaged,
    check_header,
    read_document,
    write_document,
)
from touche.store.journal import Journal
from touche.store.open_fights import OpenFights, key_of
from touche.store.records import FOR_MASTER, SETTLED, USUAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, TypeAlias

    from touche.link.messages import Edition, Revocation
    from touche.rules.character import Change, Character, Draft
    from touche.rules.outcome import Result
    from touche.rules.requests import Values
    from touche.store.records import Entry, FightRecord, Identity, Rulebook, State

    Fights: TypeAlias = Mapping[bytes, FightRecord | None]  # by id; None closes a fight
    Document: TypeAlias = tuple[str, object]  # IDENTITY or RULES, and its new content

_DIGEST_BYTES = 4
# The most game time that a restart can lose, with and without a health timer running.
_TIMED_CHECKPOINT_SECONDS = 60
_IDLE_CHECKPOINT_SECONDS = 600
_NIGHTS = (PAUSED, TRUCE)


class Blank(Exception):
    """The badge has not been given a character."""


class CharacterStore:
    def __init__(self, folder: str) -> None:
        """Raises `Blank`, `Damaged` or `TooNew`: never a healthy character in place of its own."""
        self.folder = folder
        try:
            self._format()
        except OSError:
            raise Blank
        self.journal = Journal(folder + JOURNAL)
        self.state: State = self.journal.state
        self.fights = OpenFights(self.journal)
        self.now = self.state["clock"]
        self.clock_synced = self.state["sure"]
        self.cannot_write = False
        self._has_caught_up = False  # as far as another badge's clock may take it
        self._spare_ms = 0
        self.journal.defer({"sure": False})
        try:
            self._read_configuration()
            if self._format() < VERSION:
                self._upgrade()
        except OSError:
            raise Damaged("no identity or rules, or the flash refuses the new ones")
        self.note({}, "start")

    def reload(self) -> None:
        """After an error that may have come in the middle of a commit. The clock runs on."""
        self.journal.reload()
        if not self._is_configured:  # a rulebook takes kilobytes in one piece, just when they lack
            self._read_configuration()
        self.cannot_write = False

    # What it knows.

    def character(self, reserved: Sequence[str] = (), health: Values | None = None) -> Character:
        """Under the newest rules, or older ones. While the game is paused, its time stands."""
        paused = self.state.get("paused")
        now = self.now if paused is None else paused
        return character_under(
            health or self.health, self.identity["sheet"], self.state["condition"], now, reserved
        )

    def draft(self) -> Draft:
        """Its condition counts only once it is committed."""
        return self.character().draft(self.clock_synced)

    def phase(self) -> str:
        return self.state.get("phase", RUNNING)

    def ranks(self) -> dict[str, int]:
        """Of the broadcast orders that it has obeyed, by kind."""
        held = {kind: rank for kind, (rank, _, _) in self.state.get("decrees", {}).items()}
        schedule, _ = self.state.get("schedule", (0, None))
        return held | {"rules": self.rulebook["edition"][0], "schedule": schedule}

    def next_phase_in(self) -> int | None:
        """Seconds until a planned phase begins: 0 if it is due, None if there is none."""
        planned = self.state.get("planned")
        return max(0, planned[0] - self.now) if planned else None

    def outlasts_practice(self, fight_id: bytes) -> bool:
        return fight_id in (self.state.get("before_practice") or ())

    def off_game_in(self) -> int | None:
        """Seconds until off-game mode begins: 0 once it has, None if it is not asked for."""
        begins = self.state.get("off_game")
        return None if begins is None else max(0, begins - self.now)

    def is_revoked(self, official: int) -> bool:
        return any(number == official for number, _ in self.state.get("revoked", ()))

    def read_identity(self) -> Identity:
        """With what is too large to keep in memory. Raises `Damaged`."""
        return read_document(self.folder + IDENTITY)

    def rulebook_among(self, editions: Sequence[Edition]) -> Rulebook | None:
        """The newest of those that this badge holds. An older one is read anew each time."""
        if self.rulebook["edition"] in editions:
            return self.rulebook
        try:
            books: list[Rulebook] = read_document(self.folder + RULES)
        except Damaged:
            return None
        return next((book for book in books if book["edition"] in editions), None)

    # Commits. Each raises `OSError` if the flash refuses; then nothing has changed.

    def commit(
        self, changes: State, entry: Entry | None = None, fights: Fights | None = None
    ) -> None:
        stored: dict[str, object] = dict(changes, clock=self.now)
        for fight_id, record in (fights or {}).items():
            stored[key_of(fight_id)] = record
        self.cannot_write = True
        self.journal.commit(stored, entry)
        self.cannot_write = False

    def note(self, changes: State, event: str | None = None) -> None:
        """For what no other badge depends on: if the flash refuses, it holds in memory."""
        try:
            self.commit(changes, {"event": event} if event else None)
        except OSError:
            self.journal.defer(dict(changes, clock=self.now))

    def commit_effect(
        self,
        changes: State,
        entry: Entry,
        fights: Fights | None = None,
        document: Document | None = None,
    ) -> None:
        """Adds to the chain of effects, and may replace a file in the same commit.

        That file is written first, named after the serial number of the commit to come. It takes
        the old one's place once the commit is made, which a start can tell from the journal.
        """
        entry["earlier"] = self.state.get("last_result")
        changes["last_result"] = self.journal.next_offset()
        try:
            if document:
                name, content = document
                write_document("%s%s.%d" % (self.folder, name, self.journal.serial + 1), content)
            self.commit(changes, entry, fights)
        finally:
            if document:
                self._read_configuration()

    def save_fight(self, record: FightRecord, entry: Entry) -> None:
        self._chain(record, entry)
        self.commit({}, entry, {record["id"]: record})

    def settle_fight(
        self, record: FightRecord, entry: Entry, result: Result, settings: Values
    ) -> None:
        """One commit holds the outcome and its effect, so that it is applied exactly once."""
        draft, system, peer = self.draft(), record["system"], record["peer"]
        changes = share_of(result, record["side"])["changes"]
        outlasts = self.outlasts_practice(record["id"])
        try:
            draft.apply(changes, settings, system, peer)
            if outlasts:
                draft.correct([["kept", changes]], settings, system, peer)
        except ValueError:  # a master has meanwhile taken away what it had at stake
            record["status"], entry["note"] = FOR_MASTER, "unapplied"
            self.save_fight(record, entry)
            return
        record["status"], record["stakes"] = SETTLED, []
        record["digest"], entry["result"] = digest(result)[:_DIGEST_BYTES], result
        entry["about"] = {
            "system": system,
            "side": record["side"],
            "peer": peer,
            "alias": record["alias"],
            "forced": record["forced"],
            "clock": self.now,
        }
        if outlasts:
            entry["about"]["kept"] = True
        self._chain(record, entry)
        fights = {record["id"]: record}
        for ally in self.fights.allies_in(record["id"]):
            ally = fights[ally["id"]] = ally.copy()
            ally["share"], ally["due"] = share_of(result, ally["with"])["wound"], True
            if LADDER in settings:
                ally["share"] = result.get("allies", {}).get(str(ally["peer"]), [])
        self.commit_effect({"condition": draft.condition}, entry, fights)

    def void_fight(self, fight_id: bytes, peer: int, reason: str) -> None:
        record = self.fights.get(fight_id)
        previous = record["last"] if record else None
        entry: Entry = {"fight": fight_id, "previous": previous, "peer": peer, "void": reason}
        self.commit({}, entry, {fight_id: None})

    def _chain(self, record: FightRecord, entry: Entry) -> None:
        entry["fight"], entry["previous"] = record["id"], record.get("last")
        record["last"] = self.journal.next_offset()
        record.setdefault("first", record["last"])

    # Time, and gossip.

    def advance(self, elapsed_ms: int) -> None:
        self._spare_ms += elapsed_ms
        if self._spare_ms >= 1000:
            self.now += self._spare_ms // 1000
            self._spare_ms %= 1000
            self.run_timers()

    def run_timers(self) -> None:
        state, interval, is_due = self.state, _IDLE_CHECKPOINT_SECONDS, False
        for name, (deadline, _) in state["condition"]["timers"].items():
            is_due = is_due or deadline <= self.character().now
            if name in HEALTH_TIMERS or name.startswith(CONDITION_TIMER):
                interval = _TIMED_CHECKPOINT_SECONDS
        if is_due:
            draft = self.draft()
            if draft.expire(self.health):
                self.note({"condition": draft.condition}, "timer")
            else:
                self.journal.defer({"condition": draft.condition})
        if state["clock"] < (state.get("off_game") or 0) <= self.now:
            self.note({}, "off_game")
        elif self.now - state["clock"] >= interval:
            self.note({})

    def sync_clock(self, clock: int, noteworthy_gap: int) -> None:
        """To a master's, however far ahead that is."""
        self._catch_up(clock, True, clock - self.now >= noteworthy_gap)

    def hear_clock(self, clock: int) -> None:
        """Another badge's synced one. A gap beyond the game's bound is closed that far, once."""
        bound = self.field["catch_up_minutes"] * 60
        if bound and not self.clock_synced:
            farthest = self.now + bound
            if clock > farthest and "planned" in self.state:
                farthest += self._night_within(bound)
            if clock <= farthest or not self._has_caught_up:
                self._has_caught_up = True
                self._catch_up(min(clock, farthest), clock <= farthest, False)

    def hear_revocations(self, revocations: Sequence[Revocation]) -> None:
        """Raises `Malformed`."""
        held = self.state.get("revoked", [])
        known = list(held)
        try:
            for each in revocations:
                if each not in known:
                    official, token = shaped(each, int, bytes)
                    if revokes(self.read_identity()["keys"], official, token):
                        known.append(each)
        except Damaged:
            pass  # the next start finds the damage, and says so
        if known != held:
            self.note({"revoked": known}, "revoked")

    def leap(self, seconds: int, entry: Entry | None) -> None:
        """With no `entry` it costs no commit: a restart puts clock and timers back together."""
        if self.state.get("paused") is None:
            draft = self.draft()
            draft.catch_up(seconds)
            self.journal.defer({"condition": draft.condition})
        self.now += seconds
        if entry:
            entry["gap"] = seconds
            try:
                self.commit({}, entry)
            except OSError:
                pass  # it holds in memory, and the badge asks for a master
        self.run_timers()

    def _catch_up(self, clock: int, is_synced: bool, is_noteworthy: bool) -> None:
        if (left := self.next_phase_in()) is not None and clock > self.now + left:
            try:
                self._walk_to(clock, is_noteworthy)
            except OSError:
                return  # the clock stays behind, or timers would run through a pause
        self.clock_synced = is_synced
        self.leap(max(0, clock - self.now), {"event": "clock"} if is_noteworthy else None)

    # Phases.

    def entering(self, phase: str) -> tuple[list[Change], State, Fights]:
        """What that phase would do now: to the character, to the state, and to open fights."""
        before, was_paused = self.phase(), self.state.get("paused")
        effect, paused = enter_phase(before, was_paused, phase, self.now)
        changes: State = {"phase": phase}
        if (paused, was_paused) != (None, None):
            changes["paused"] = paused
        ids, closed = [record["id"] for record in self.fights.all()], {}
        if before == PRACTICE != phase:
            changes["before_practice"] = None
            closed = {each: None for each in ids if not self.outlasts_practice(each)}
        elif before != PRACTICE == phase:
            changes["before_practice"] = ids
        return effect, changes, closed

    def begin_planned_phase(self) -> None:
        """Raises `OSError`."""
        planned = self.state["planned"]
        assert planned
        begins, phase = planned
        draft, (effect, changes, closed) = self.draft(), self.entering(phase)
        draft.correct(effect, self.health)
        changes["condition"], changes["planned"] = (
            draft.condition,
            self._planned_after(begins, phase),
        )
        entry: Entry = {"event": "phase", "value": phase, "effect": effect}
        entry["at"] = self.character().now
        self.commit_effect(changes, entry, closed)

    def _walk_to(self, clock: int, is_noteworthy: bool) -> None:
        """Through each planned phase at its own time, as if the badge had been on.

        Raises `OSError`, with the clock at the phase that could not be stored.
        """
        while (left := self.next_phase_in()) is not None and self.now + left <= clock:
            if self.phase() == PRACTICE and self.fights.all():
                return  # one may be under way, so housekeeping must choose the moment
            self.leap(left, {"event": "clock", "partial": True} if is_noteworthy else None)
            self.begin_planned_phase()

    def _night_within(self, seconds: int) -> int:
        """What is left of a planned pause or truce, if that has begun or begins so soon."""
        begins, phase, ends = self.now, self.phase(), self.state.get("planned")
        if ends and phase not in _NIGHTS and ends[0] <= begins + seconds:
            begins, phase = ends
            ends = self._planned_after(begins, phase)
        return max(0, ends[0] - begins) if ends and phase in _NIGHTS else 0

    def _planned_after(self, begins: int, phase: str) -> list[Any] | None:
        _, plans = self.state.get("schedule", (0, ()))
        return planned_after(plans, begins, phase)

    # The two files beside the journal.

    def _format(self) -> int:
        """The identity's header says which format the whole is in."""
        with open(self.folder + IDENTITY, "rb") as file:
            return check_header(file)

    def _read_configuration(self) -> None:
        self._is_configured = False
        for name in os.listdir(self.folder):  # finishes or undoes a `commit_effect`
            document, _, serial = name.partition(".")
            if serial.isdigit() and int(serial) <= self.journal.serial:
                os.rename(self.folder + "/" + name, self.folder + "/" + document)
            elif serial.isdigit():
                os.remove(self.folder + "/" + name)

        self.identity = self.read_identity()
        self.number = self.identity["number"]
        self.has_monsters = bool(self.identity.pop("monsters", None))
        self.identity.pop("wearer", None)
        del self.identity["keys"]["locks"]

        books: list[Rulebook] = read_document(self.folder + RULES)
        self.rulebook, self.editions = books[0], [book["edition"] for book in books]
        self.field = self.rulebook["field"]
        self.health = health_of(self.rulebook)
        plain: dict[str, Any] = {USUAL: {}}
        for system, presets in self.rulebook["systems"].items():
            if presets == plain:  # as most are: one object serves them all
                self.rulebook["systems"][system] = plain
        self._is_configured = True

    def _upgrade(self) -> None:
        """From format 1, which had no journal id, and no effect for a ruling to start from.

        It is one commit, so a power cut leaves the one format or the other.
        """
        identity = self.read_identity()
        identity["volume"] = 1 + crc32(encode((self.number, self.state))) % 0x3FFFFFFF
        entry: Entry = {"event": "upgraded", "sheet": identity["sheet"], "effect": []}
        entry["at"] = self.character().now
        changes: State = {"condition": self.state["condition"]}
        self.commit_effect(changes, entry, None, (IDENTITY, identity))

"""Where a badge meets others, and the one place that moves a fight on: it stores, and then sends.

Only the `current` fight, the one that the player is in, stays in memory. Any other is settled from
its record where that is enough. Otherwise a deferred job replays it, moves it on and forgets it
again, once there is no current one.
"""

from __future__ import annotations

from touche import overlays
from touche.codec.cbor import Malformed
from touche.fight.admission import BEHIND, INSTEAD, JOINS, Admission, Refused
from touche.fight.fight import OFFERED, Fight
from touche.fight.news import INVITED, SEE_MASTER, Inbox, Refusal, Reminder, Settled
from touche.fight.peer import Peer
from touche.link.messages import (
    CROSSED,
    NO_FIGHT,
    UNKNOWN,
    Greeting,
    Offer,
    Ping,
    Queued,
    Refuse,
    Sync,
    Testimony,
)
from touche.link.session import NONCE_BYTES
from touche.rules.requests import Stay
from touche.store.formats import Damaged
from touche.store.open_fights import MOST_OPEN
from touche.store.records import FOR_MASTER, PLAYING, SETTLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from touche.fight.admission import Plan
    from touche.link.messages import AboutFight, Official
    from touche.rules.requests import Ask
    from touche.store.character import CharacterStore
    from touche.store.records import Entry, FightRecord

# Deferred jobs.
_ADMIT, _ADMIT_QUEUED, _MOVE_ON, _RESUME = range(4)

_CURRENT_PATIENCE_MS = 3_600_000  # the fight's screen has its own, shorter limits
_WAITING_PATIENCE_MS = 60_000
_MOST_PEERS = 3  # with so many, a badge cannot advertise
_MOST_WAITING = 12  # messages from one badge
_MOST_WAITING_BYTES = 1000
_NO_RECORD, _ASK_MASTER = "lost", "ask_master"  # refusals


class _Job:
    def __init__(
        self, kind: int, fight_id: bytes, peer: Peer | None, message: Offer | Sync | None
    ) -> None:
        self.kind = kind
        self.fight_id = fight_id
        self.peer = peer  # who sent the message
        self.message = message


class Arena:
    def __init__(self, store: CharacterStore, random: Callable[[int], bytes]) -> None:
        self.store = store
        self.random = random
        self.peers: dict[int, Peer] = {}  # by badge number, once they have greeted us
        self.current: Fight | None = None
        self.inbox = Inbox()
        self.make_way: Callable[[], object] = int  # frees memory, before a replay or an order
        self._admission = Admission(store, random)
        self._jobs: list[_Job] = []
        self._replaying: _Job | None = None  # it stays set if memory runs out meanwhile
        self._needs_review = True  # the other fights have been left alone, and may need something
        self._aim = self._unwelcome = 0  # the badge that the player aims at, and one that objects
        self._has_fled = False  # from the last fight, since an offer was queued behind it
        self._resting: list[int] = []  # the last entries of duels that wait only for their players

    # What the player does.

    def offer(
        self, plan: Plan, peer: Peer, alias: str, marker: str, official: Official | None = None
    ) -> None:
        """Starts a fight. `alias` and `marker` are from the target's advert. Raises `Refused`."""
        overlays.trim()
        for each in self.peers.values():
            official = official or (None if each is peer else each.official)
        fight = overlays.retried(
            lambda: self._admission.propose(plan, peer, alias, marker, official)
        )
        entry = self._enter(fight)
        peer.send(fight.offer())
        self._send(fight, entry)

    def aim(self, number: int) -> int:
        """The player may be about to attack this badge; 0 is none. Returns whom to connect to.

        A link that is made while they read the name saves that time after the press.
        """
        if number != self._aim:
            self._unwelcome = 0
            if number:
                self._let_go(self.peers.get(self._aim))
            self._aim = number
        if number == self._unwelcome:
            return 0
        if number in self.peers:
            self.peers[number].hold()
        return number

    def answer(self, ask: Ask, answer: object) -> None:
        """To the current fight. None is silence."""
        assert self.current
        self.current.answer(ask, answer)
        self._move_on(self.current)

    def leave(self) -> None:
        """The player stops waiting. The fight stays open, and an ask that is forced is silence."""
        fight, self.current, self._needs_review = self.current, None, True
        if fight:
            self._move_on(fight, {"note": "withheld"} if fight.exchange.exposed else None)

    def resume(self, fight_id: bytes) -> None:
        self._jobs.append(_Job(_RESUME, fight_id, None, None))

    # Store, then send.

    def _enter(self, fight: Fight) -> Entry:
        """A new fight is stored before anyone hears of it. Raises `Refused`."""
        assert self.current is None
        try:
            entry = self._store(fight, {"start": fight.start})
        except OSError:
            raise Refused("full")
        self.current = fight
        self.inbox.dismiss_seen()
        return entry

    def _move_on(self, fight: Fight, entry: Entry | None = None) -> None:
        self._answer_for_the_player(fight)
        try:
            entry = self._store(fight, entry or {})
        except OSError:
            self.current = None  # what was not stored is forgotten, so it can never be sent
            self.inbox.tell(Refusal(fight.id, "full", True))
            if fight.peer in self.peers:
                self.peers[fight.peer].close("full")
        else:
            self._send(fight, entry)

    def _store(self, fight: Fight, entry: Entry) -> Entry:
        """Commits if there is anything to send, or to add to `entry`. Raises `OSError`."""
        if entry or fight.needs_storing(fight is self.current):
            record, entry["moves"] = fight.unstored()
            if fight.has_just_ended() and fight.foul:
                record["status"], entry["foul"] = FOR_MASTER, fight.foul.party
                self.store.save_fight(record, entry)
            elif fight.has_just_ended() and fight.result:
                self.store.settle_fight(record, entry, fight.result, fight.settings)
            else:
                self.store.save_fight(record, entry)
            fight.on_stored(record)
        return entry

    def _send(self, fight: Fight, entry: Entry) -> None:
        """Tells the other badge and the player what `_store` has just made safe."""
        if fight.record["status"] != PLAYING and fight is self.current:
            self.current = None
            self._has_fled = bool(fight.result and fight.result["ending"] in ("fled", "escaped"))
        peer = self.peers.get(fight.peer)
        while peer and not peer.close_reason and (sync := fight.next_sync(fight is self.current)):
            peer.send(sync)
        if fight.record["status"] == FOR_MASTER:
            self.inbox.tell(Reminder(SEE_MASTER, fight.record))
        if "result" in entry and "joins" not in fight.record:
            self.inbox.tell(Settled(fight, entry))
        if "result" in entry or "foul" in entry:
            self._needs_review = True

    def _answer_for_the_player(self, fight: Fight) -> None:
        """Facts that the badge knows, and silence for a player who has left a forced ask."""
        while ask := fight.ask():
            answer: object = None
            if ask.forced and fight is self.current:
                if ask.seconds or not isinstance(ask, Stay):
                    return
                answer = True
            elif not ask.forced:
                if ask.seconds:
                    return
                allies = self.store.fights.allies_in(fight.id)
                if ask.name == "allies":
                    answer = sorted(ally["with"] for ally in allies)
                elif ask.name == "party":
                    answer = sorted(
                        [ally["peer"], ally["with"], ally["numbers"]] for ally in allies
                    )
                elif (answer := fight.record.get("share")) is None:
                    return
            fight.answer(ask, answer)

    # Connections.

    def connected(self, is_central: bool) -> Peer:
        return Peer(self.store, self.random(NONCE_BYTES), is_central)

    def disconnected(self, peer: Peer) -> None:
        self._jobs = [job for job in self._jobs if job.peer is not peer]
        if self.peers.get(peer.number) is peer:
            del self.peers[peer.number]
            if self.current and self.current.peer == peer.number:
                self.current.on_unlinked()

    def sought(self) -> list[int]:
        """The badges that this one has business with, and no link to."""
        current = self.current
        if current and current.waits_in_a_group():
            return []
        return [
            record["peer"]
            for record in ([current.record] if current else self.store.fights.all())
            if record["peer"] not in self.peers
            and record["status"] != FOR_MASTER
            and (current or record["last"] not in self._resting)
        ]

    def patience_with(self, peer: Peer) -> int:
        """How long its connection may go without news, in milliseconds."""
        if self.current and self.current.peer == peer.number:
            return _CURRENT_PATIENCE_MS
        return _WAITING_PATIENCE_MS if peer.is_waiting else 0

    # Messages. Their handlers may raise `Malformed` or `OSError`.

    def receive(self, peer: Peer, data: bytes) -> None:
        """Bytes that make no sense, or a flash that refuses, end only this connection."""
        try:
            for message in () if peer.close_reason else peer.receive(data):
                if isinstance(message, Greeting):
                    self._on_greeting(peer)
                elif isinstance(message, Testimony):
                    self.hear_testimony(peer, message)
                elif message.fight_id == NO_FIGHT:
                    self._on_holding(peer, message)
                else:
                    self._on_message(peer, message)
        except Malformed:
            peer.close("version" if peer.session.foreign else "garbled")
        except OSError:
            peer.close("full")

    def hear_testimony(self, peer: Peer, testimony: Testimony) -> None:
        """The witness needs to reach only one of the fighters."""
        fight = self._current_if(testimony.fight_id)
        witness = fight and fight.exchange.witness
        if not (fight and witness) or self.store.is_revoked(witness.number):
            return
        if fight.exchange.hear_witness(testimony.statement):
            opponent = self.peers.get(fight.peer)
            if opponent and opponent is not peer:
                opponent.send(testimony)
            fight.advance()
            self._move_on(fight)

    def _on_greeting(self, peer: Peer) -> None:
        if older := self.peers.get(peer.number):
            older.close("replaced")
            self.disconnected(older)
        self.peers[peer.number] = peer
        if self.current and self.current.peer == peer.number:
            self._move_on(self.current)
        if any(record["peer"] == peer.number for record in self.store.fights.all()):
            self._needs_review = True

    def _on_holding(self, peer: Peer, message: AboutFight) -> None:
        """Whoever holds a link lets go of it themselves, so that no offer is cut off in flight."""
        if isinstance(message, Queued):
            peer.send(Refuse(NO_FIGHT, "busy") if len(self.peers) >= _MOST_PEERS else Ping())
        elif peer.number == self._aim:
            self._unwelcome = peer.number
            self._let_go(peer)

    def _let_go(self, peer: Peer | None) -> None:
        """Of a link that we made, unless it has come to serve something else."""
        if peer and peer.session.is_central and not (peer.official or self.patience_with(peer)):
            peer.close("done")

    def _on_message(self, peer: Peer, message: AboutFight) -> None:
        record, fight = self.store.fights.get(message.fight_id), self._current_if(message.fight_id)
        if record and (isinstance(message, Offer) or record["peer"] != peer.number):
            raise Malformed("an offer made twice, or another badge's fight")
        if isinstance(message, Offer):
            self._on_offer(peer, message)
        elif isinstance(message, Sync):
            if fight and fight.peer == peer.number and fight.agrees_with(message):
                fight.hear(message)
                self._move_on(fight)
                if message.digest and fight.record["digest"] == message.digest:
                    self.store.fights.close(fight.id)
            else:
                self._on_other_sync(peer, record, message)
        elif isinstance(message, Refuse):
            if record and record["status"] != FOR_MASTER:
                self._on_refusal(record, message.reason)
        elif fight:
            fight.on_queued()

    def _on_offer(self, peer: Peer, offer: Offer) -> None:
        for job in self._jobs:
            is_theirs = job.peer is peer and isinstance(job.message, Offer)
            if is_theirs or job.fight_id == offer.fight_id:
                raise Malformed("an offer made twice")
        is_next_taken = any(job.kind == _ADMIT for job in self._jobs)
        try:
            place = self._admission.place(offer, peer, self.current, is_next_taken)
            if place == JOINS:
                record, entry = self._admission.accept_ally(offer, peer, self.current)
                self.store.save_fight(record, entry)
                peer.is_waiting = True
                peer.send(Sync(offer.fight_id, record["heard"], 0, entry["moves"][1], b"", True))
                if "numbers" in record and len(self.peers) > 2:
                    peer.close("done")  # the radio has no room for another, and a group is larger
            elif place == BEHIND:
                self._jobs.append(_Job(_ADMIT_QUEUED, offer.fight_id, peer, offer))
                self._has_fled, peer.is_waiting = False, True
                peer.send(Queued(offer.fight_id))
            elif place == INSTEAD:
                self.leave()
                self._jobs.insert(0, _Job(_ADMIT, offer.fight_id, peer, offer))
            else:
                self._jobs.append(_Job(_ADMIT, offer.fight_id, peer, offer))
        except Refused as refusal:
            peer.send(Refuse(offer.fight_id, refusal.reason))

    def _on_other_sync(self, peer: Peer, record: FightRecord | None, sync: Sync) -> None:
        """About a fight that is not current. Most are settled from its record alone."""
        is_deferred = any(job.fight_id == sync.fight_id for job in self._jobs)
        if record is None and is_deferred:
            return
        playable = record and not (self._current_if(sync.fight_id) or self._needs_master(record))
        if not (record and playable and record["kept"] <= sync.kept <= record["said"]):
            self._deny(peer, record, sync)
        elif record["digest"] and sync.digest:
            if sync.offset == UNKNOWN:
                _report(peer, record, record["said"])
            self._compare_results(record, sync.digest)
        elif self.current:
            self._needs_review = True
        elif sync.moves and sync.offset > record["heard"] and not is_deferred:
            _report(peer, record, UNKNOWN)  # we let earlier moves pass during another fight
        elif sync.moves or sync.kept < record["said"]:
            waiting = [job.message for job in self._jobs if job.peer is peer]
            sizes = [len(each.moves) for each in waiting if isinstance(each, Sync)]
            if len(sizes) >= _MOST_WAITING or sum(sizes) > _MOST_WAITING_BYTES:
                raise Malformed("more moves than can wait")  # an honest badge sends them again
            self._jobs.append(_Job(_MOVE_ON, sync.fight_id, peer, sync))
        else:
            if sync.offset == UNKNOWN:
                _report(peer, record, record["said"])
            self._note_presence(peer, record, sync.present and not sync.digest, bool(sync.digest))

    def _note_presence(self, peer: Peer, record: FightRecord, present: bool, settled: bool) -> None:
        """A duel that both badges agree on needs its players, and no more meetings."""
        if record["begun"] and record["status"] == PLAYING and not settled:
            if present and not peer.is_waiting:
                self.inbox.tell(Reminder(INVITED, record))
            if not present and record["last"] not in self._resting:
                self._resting = self._resting[1 - MOST_OPEN :] + [record["last"]]
        peer.is_waiting = present

    # When two badges do not remember a fight alike, it is void or it waits for a master.

    def _compare_results(self, record: FightRecord, their_digest: bytes) -> None:
        if their_digest == record["digest"]:
            self.store.fights.close(record["id"])
        else:
            self.refer_to_master(record, "differ")

    def _on_refusal(self, record: FightRecord, reason: str) -> None:
        """Only an offer that its victim never took up can be void."""
        fight = self._current_if(record["id"])
        was_taken_up = record["heard"] or (fight and fight.stage() != OFFERED)
        if record["status"] == SETTLED:
            self.store.fights.close(record["id"])
        elif was_taken_up or reason == _ASK_MASTER:
            self.refer_to_master(record, "denied")
        else:
            self.store.void_fight(record["id"], record["peer"], reason)
            if reason != CROSSED:
                self.inbox.tell(Refusal(record["id"], reason, False))
        self._drop(record)

    def _deny(self, peer: Peer, record: FightRecord | None, sync: Sync) -> None:
        """Answers a question about a fight that this badge cannot play on."""
        reason = _NO_RECORD
        if record:
            self.refer_to_master(record, "forgotten")
            reason = _ASK_MASTER
        elif not sync.digest and self.store.fights.may_have_forgotten(peer.number):
            reason = _ASK_MASTER
        elif not sync.digest:
            peer.voided += 1
            if peer.voided > MOST_OPEN:
                raise Malformed("more fights than it can have open")  # each costs flash
            self.store.void_fight(sync.fight_id, peer.number, reason)
        peer.send(Refuse(sync.fight_id, reason))

    def refer_to_master(self, record: FightRecord, reason: str) -> None:
        self._drop(record)
        if record["status"] != FOR_MASTER:
            self.inbox.tell(Reminder(SEE_MASTER, record))
            record = record.copy()
            record["status"] = FOR_MASTER
            try:
                self.store.save_fight(record, {"note": reason})
            except OSError:
                pass  # the same trouble will be found again

    def _needs_master(self, record: FightRecord) -> bool:
        """An ally's share does, too, if the fight that they joined will never tell it."""
        if "joins" in record and "share" not in record and record["status"] != FOR_MASTER:
            host = self.store.fights.get(record["joins"])
            return host is None or host["status"] == FOR_MASTER
        return record["status"] == FOR_MASTER

    def _drop(self, record: FightRecord) -> None:
        if self._current_if(record["id"]):
            self.current, self._needs_review = None, True

    def _current_if(self, fight_id: bytes) -> Fight | None:
        return self.current if self.current and self.current.id == fight_id else None

    # Deferred jobs.

    def review(self) -> None:
        """Something else has changed the open fights."""
        self._needs_review = True

    def has_work(self) -> bool:
        return not self.current and (self._needs_review or bool(self._jobs))

    def work(self, player_is_busy: bool = False) -> None:
        """An old fight can wait until the player is done; a new one cannot."""
        while not self.current:
            if self._needs_review:
                self._review()
            elif any(job.kind != _MOVE_ON or not player_is_busy for job in self._jobs):
                self._run(self._jobs.pop(0))
            else:
                self.store.fights.prune_journal()
                return

    def forget_all(self) -> _Job | None:
        """Memory has run out: forgets every fight. Returns the job that was interrupted."""
        job = _Job(_RESUME, self.current.id, None, None) if self.current else self._replaying
        self.current, self._jobs, self._needs_review = None, [], True
        return job

    def start_over(self, job: _Job | None, has_restarted: bool) -> None:
        """After `forget_all`: as at a start, but the player stays in.

        A fight that does not fit even after a restart is left to a master, and the badge plays on.
        """
        self.store.reload()
        record = job and self.store.fights.get(job.fight_id)
        if job and record:
            try:
                self._run(_Job(job.kind, job.fight_id, None, None))
            except MemoryError:
                if not has_restarted:
                    raise
                self.current = self._replaying = None
                self.refer_to_master(record, "memory")

    def _review(self) -> None:
        """After a restart, a greeting or a fight: does what is owed, and compares notes."""
        self._needs_review = False
        for record in self.store.fights.all():
            peer = self.peers.get(record["peer"])
            if record["due"] and record["status"] == PLAYING:
                self._jobs.insert(0, _Job(_MOVE_ON, record["id"], None, None))
            elif peer and record["status"] != FOR_MASTER:
                _report(peer, record, UNKNOWN)

    def _run(self, job: _Job) -> None:
        overlays.trim()
        record = self.store.fights.get(job.fight_id)
        try:
            if job.peer and isinstance(job.message, Offer):
                self._admit(job.peer, job.message, job.kind == _ADMIT_QUEUED)
            elif record and record["status"] != FOR_MASTER:
                self.make_way()
                self._replaying = job
                self._replay(record, job)
        except Malformed:
            assert job.peer
            job.peer.close("garbled")
        except Damaged:
            assert record
            self.refer_to_master(record, "damaged")
        self._replaying = None

    def _admit(self, peer: Peer, offer: Offer, was_queued: bool) -> None:
        peer.is_waiting = False
        try:
            if was_queued and self._has_fled:
                raise Refused("fled")  # one flight covers them all
            fight = overlays.retried(lambda: self._admission.accept(offer, peer))
            fight.on_offered()
            self._send(fight, self._enter(fight))
        except Refused as refusal:
            peer.send(Refuse(offer.fight_id, refusal.reason))

    def _replay(self, record: FightRecord, job: _Job) -> None:
        fight = Fight.replayed(self.store.journal, record, self.store.identity["keys"])
        if job.kind == _RESUME and record["status"] == PLAYING:
            self.current = fight
        if not (job.peer and isinstance(job.message, Sync)):
            self._move_on(fight)
            return
        sync = job.message
        fight.on_reported()
        fight.hear(sync)
        self._move_on(fight)
        if fight.record["digest"] and sync.digest:
            self._compare_results(fight.record, sync.digest)
        self._note_presence(job.peer, fight.record, sync.present, bool(sync.digest))


def _report(peer: Peer, record: FightRecord, offset: int) -> None:
    peer.send(Sync(record["id"], record["heard"], offset, b"", record["digest"], False))

"""One fight as one badge sees it: a script that runs as far as the transcript allows.

stage     OFFERED  the other side's terms have not come; only now can the fight be void
          OPENING  both sheets are known, and its challenge or window is open
          BEGUN    past that, and so something to resume after a break
          ENDED    it has a result, or someone has fouled

opponent  UNLINKED  nothing is known on this connection, if there is one
          QUEUED    our offer waits behind another fight
          AWAY      their badge answers, but its player is elsewhere
          PRESENT   their player is in this fight
"""

from __future__ import annotations

from touche.codec.cbor import Malformed
from touche.link.exchange import Exchange
from touche.link.messages import UNKNOWN, Offer, Party, Sync, Terms
from touche.link.transcript import LOGS, SECRETS, Transcript
from touche.rules import systems
from touche.rules.character import stricter
from touche.rules.fields import Invalid
from touche.rules.requests import FIGHTERS, A, B, Foul, other
from touche.rules.runner import Runner
from touche.store.records import PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.link.crypto import Keys
    from touche.link.messages import Edition
    from touche.rules.outcome import Result
    from touche.rules.requests import Ask, Steps, Values
    from touche.store.journal import Journal
    from touche.store.records import FightRecord, Start

OFFERED, OPENING, BEGUN, ENDED = range(4)
UNLINKED, QUEUED, AWAY, PRESENT = range(4)

_BATCH_BYTES = 192  # of moves in one message, so that it is one packet


class Fight:
    def __init__(
        self, record: FightRecord, start: Start, transcript: Transcript, keys: Keys
    ) -> None:
        self.record = record  # as it was last stored, with any further stakes
        self.start = start
        self.transcript = transcript
        self.id = record["id"]
        self.side = record["side"]
        self.peer = record["peer"]
        self.system = systems.load(record["system"])
        self.settings = self.system.settings_for(start["rules"])
        self.marker = start["marker"]  # the stricter of the two
        self.preset = ""
        self.edition: Edition = []
        self.fighters: dict[str, Values] = {}
        self.exchange = Exchange(self.id, self.side, start["seed"], transcript)
        self.result: Result | None = None
        self.foul: Foul | None = None
        self.opponent = UNLINKED
        self.is_late = False  # time ran out on this player's last choice
        self._stored = dict.fromkeys(LOGS, 0)  # how much of each log is in flash
        self._sent: int | None = None  # how much of our log the other badge has; None: unknown
        self._told: tuple[bytes, bool] | None = None  # our digest and presence, as it knows them
        if self.system.spends and (self.side, record["status"]) == (A, PLAYING):
            record["stakes"] = [self.system.spends]
        self._steps = self._play(keys)

    @staticmethod
    def replayed(journal: Journal, record: FightRecord, keys: Keys) -> Fight:
        """One entry at a time: a long duel's do not fit in memory together. Raises `Damaged`."""
        offsets = [record["last"]]
        while previous := journal.entry_at(offsets[-1])["previous"]:
            offsets.append(previous)
        transcript = Transcript()
        fight = Fight(record.copy(), journal.entry_at(offsets[-1])["start"], transcript, keys)

        def refill() -> bool:
            if not offsets:
                return False
            for log, moves in zip(LOGS, journal.entry_at(offsets.pop()).get("moves", ())):
                transcript.forget(log, record["kept"] if log == fight.side else fight._stored[log])
                transcript.tails[log] += moves
                fight._stored[log] += len(moves)
            return True

        transcript.refill = refill
        fight.advance()
        while refill():
            pass
        transcript.refill = None
        return fight

    # Playing.

    def stage(self) -> int:
        if self.result or self.foul:
            return ENDED
        return BEGUN if self.has_begun() else OPENING if B in self.fighters else OFFERED

    def has_begun(self) -> bool:
        return "begun" in self.exchange.shown

    def is_interruptible(self) -> bool:
        """Whether an attack may tear this badge's player away from it."""
        is_challenge = not (self.system.opens_itself or self.record["forced"] or self.has_begun())
        return is_challenge or self.side in self.system.interruptible

    def waits_in_a_group(self) -> bool:
        """An ally who is counted in leaves the victim's radio to others, and will be called."""
        is_ally = self.record["system"] == systems.JOIN and "layout" in self.settings
        return is_ally and self.stage() == OPENING

    def ask(self) -> Ask | None:
        return self.exchange.asks[0] if self.exchange.asks else None

    def answer(self, ask: Ask, answer: object) -> None:
        """None is silence."""
        assert answer is None or ask.allows(answer)
        self.exchange.give(ask, answer)
        if isinstance(answer, str) and answer in self.fighters[self.side].get("abilities", ()):
            self.record["stakes"] = self.record["stakes"] + [answer]
        self.advance()

    def advance(self) -> None:
        try:
            next(self._steps, None)
        except Foul as foul:
            self.foul = foul

    def _play(self, keys: Keys) -> Steps:
        for side in FIGHTERS:
            self._seat(side, (yield from self.exchange.take(0, side)), keys)
        script = self.system.bout(self.fighters[A], self.fighters[B], self.settings)
        outcome = yield from Runner(self.exchange).run(script)
        self.result = outcome.result(self.fighters, self.settings)

    def _seat(self, side: str, move: object, keys: Keys) -> None:
        """Checks one side's first move. Raises `Foul`."""
        try:
            if side == A:
                terms = Terms.parse(move)
                party, self.preset, self.edition = terms.party, terms.preset, terms.edition
                if terms.official:
                    from touche.link.testimony import Witness

                    self.exchange.witness = Witness(terms.official, keys, self.id, self.side)
            else:
                party = Party.parse(move)
            fighter = self.system.fighter_for(party.sheet, self.settings, side)
        except (Malformed, Invalid) as error:
            raise Foul(side, str(error))
        if self.system.unfit(side, fighter, self.settings):
            raise Foul(side, "may not take part")
        fighter["marker"] = party.marker
        self.fighters[side] = fighter
        self.marker = stricter(self.marker, party.marker)

    # Storing.

    def has_just_ended(self) -> bool:
        return self.stage() == ENDED and self.record["status"] == PLAYING

    def needs_storing(self, is_current: bool) -> bool:
        """Moves that the current fight only received can wait: they are resent after a restart."""
        if self.has_just_ended() or self.record["begun"] != self.has_begun():
            return True
        if self._unstored(self.side) or self._unstored(SECRETS):
            return True
        return not is_current and bool(self._unstored(other(self.side)) or self.record["due"])

    def unstored(self) -> tuple[FightRecord, list[bytes]]:
        """The record as it now stands, and the moves that go with it."""
        record, transcript, ask = self.record.copy(), self.transcript, self.ask()
        record["begun"], record["due"] = self.has_begun(), bool(ask and ask.forced)
        record["said"] = transcript.length(self.side)
        record["heard"] = transcript.length(other(self.side))
        record["kept"] = transcript.starts[self.side]
        return record, [self._unstored(log) for log in LOGS]

    def on_stored(self, record: FightRecord) -> None:
        self.record = record.copy()
        for log in LOGS:
            self._stored[log] = self.transcript.length(log)

    def _unstored(self, log: str) -> bytes:
        return self.transcript.since(log, self._stored[log])

    # Talking.

    def offer(self) -> Offer:
        """`a`'s first message. It is sent once, and never on a later connection."""
        moves = self.transcript.since(A, 0)
        self._sent, self._told = len(moves), (b"", True)
        assert self._sent <= self._stored[A], "store, then send"
        return Offer(self.id, moves, self.record["forced"])

    def on_offered(self) -> None:
        """`b` has had that message."""
        self._sent, self.opponent = 0, PRESENT

    def on_queued(self) -> None:
        self.opponent = QUEUED

    def on_reported(self) -> None:
        """The other badge has been told what the record says."""
        self._told = (self.record["digest"], False)

    def on_unlinked(self) -> None:
        self._sent, self._told, self.opponent = None, None, UNLINKED

    def agrees_with(self, sync: Sync) -> bool:
        """What the other badge says it has kept of our log must add up."""
        return self.transcript.starts[self.side] <= sync.kept <= self._stored[self.side]

    def hear(self, sync: Sync) -> None:
        """Raises `Malformed`."""
        transcript, theirs = self.transcript, other(self.side)
        if self._sent is None or sync.offset == UNKNOWN:
            self._sent = sync.kept
        if sync.offset == UNKNOWN:
            self._told = None  # it asks to hear from us
        transcript.forget(self.side, min(sync.kept, self._sent))
        transcript.forget(SECRETS, self._stored[SECRETS])
        transcript.forget(theirs, self._stored[theirs])
        if sync.moves:
            transcript.merge(theirs, sync.offset, sync.moves)
        self.opponent = PRESENT if sync.present else AWAY
        self.advance()

    def next_sync(self, present: bool) -> Sync | None:
        """What the other badge has yet to hear."""
        offset, moves = UNKNOWN, b""
        if self._sent is not None:
            offset, moves = self._sent, self.transcript.batch(self.side, self._sent, _BATCH_BYTES)
            self._sent += len(moves)
            assert self._sent <= self._stored[self.side], "store, then send"
        digest = self.record["digest"]
        if not moves and (digest, present) == self._told:
            return None
        self._told = (digest, present)
        return Sync(self.id, self._stored[other(self.side)], offset, moves, digest, present)

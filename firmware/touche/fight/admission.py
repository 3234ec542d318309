"""Whether a new fight may start, and on what terms. It stores and sends nothing."""

from __future__ import annotations

from touche.codec.cbor import Malformed, decode_at, encode, shaped
from touche.fight.fight import BEGUN, OFFERED, PRESENT, Fight
from touche.link.messages import CROSSED, FIGHT_ID_BYTES, Party, Terms
from touche.link.transcript import Transcript
from touche.rules import systems
from touche.rules.character import LADDER, stricter
from touche.rules.fields import Invalid
from touche.rules.phases import TIMERS_STAND, TRUCE
from touche.rules.requests import FIGHTERS, A, B
from touche.rules.rulebook import health_of, rules_in
from touche.store.records import FIRST_MASTER_BADGE, PLAYING, USUAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from touche.fight.peer import Peer
    from touche.link.messages import Offer, Official
    from touche.rules.requests import Values
    from touche.rules.system import System
    from touche.store.character import CharacterStore
    from touche.store.records import Entry, FightRecord, Rulebook, Start

# Where an offer goes: after what is deferred, in place of the current fight, behind it, or in it.
NEXT, INSTEAD, BEHIND, JOINS = range(4)

_SEED_BYTES = 16
_MOST_OPEN_WITH_ONE = 4  # so that one badge cannot use up all of another's open fights
_MOST_ALLIES = 2  # with the attacker, the three connections that an ESP32 allows
_SYSTEM_AT = 3  # in an offer's bytes, after the heads of the move, its lane and the terms


class Refused(Exception):
    """The fight cannot start. The reason has a text on the badge."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Plan:
    """The fight that a player wants. `first` answers the system's `first_ask`, if it has one."""

    def __init__(self, system: str, preset: str = USUAL, first: object = None) -> None:
        self.system = system
        self.preset = preset
        self.first = first


class Admission:
    """Its methods raise `Refused`, and those that read an offer may raise `Malformed`."""

    def __init__(self, store: CharacterStore, random: Callable[[int], bytes]) -> None:
        self._store = store
        self._random = random

    def propose(
        self, plan: Plan, peer: Peer, alias: str, marker: str, official: Official | None
    ) -> Fight:
        """`alias` and `marker` are from the target's advert."""
        book = peer.rulebook()
        system, rules = _rules_in(book, plan.system, plan.preset)
        settings = system.settings_for(rules)
        assert book
        party, fighter = self._own_party(book, plan.system, settings, A, peer.number)
        terms = Terms(
            plan.system, system.revision, book["edition"], plan.preset, peer.number, official, party
        )
        transcript, stakes = Transcript(), system.at_stake(A, fighter, settings)
        transcript.add(A, 0, terms.pack())
        if ask := system.first_ask(fighter, settings):
            if not ask.allows(plan.first):
                raise Refused("spent")
            transcript.add(A, 0, plan.first)
            if plan.first in fighter.get("abilities", ()):
                stakes.append(str(plan.first))
        record = _new_record(self._random(FIGHT_ID_BYTES), plan.system, A, peer.number, alias)
        record["stakes"], record["forced"] = stakes, system.forced(settings)
        return self._opened(record, rules, marker, transcript)

    def place(self, offer: Offer, peer: Peer, current: Fight | None, is_next_taken: bool) -> int:
        if offer.moves[_SYSTEM_AT:].startswith(encode(systems.JOIN)):
            return JOINS
        crossed = in_a_duel = False
        if current:
            crossed = current.peer == peer.number and current.stage() == OFFERED
            # A duel whose other player is away protects nobody: it is suspended again.
            in_a_duel = current.stage() == BEGUN and current.opponent == PRESENT
            is_suspended = current.stage() == BEGUN and not in_a_duel
            if crossed and current.record["forced"] == offer.forced:
                if peer.number < self._store.number:  # the lower number's stands
                    return INSTEAD
            elif offer.forced and (crossed or is_suspended or current.is_interruptible()):
                return INSTEAD
        elif not is_next_taken:
            return NEXT
        if offer.forced and not (crossed or in_a_duel) and self._store.field["queue"]:
            return BEHIND
        raise Refused(CROSSED if crossed else "busy")

    def accept(self, offer: Offer, peer: Peer) -> Fight:
        transcript = Transcript()
        transcript.merge(A, 0, offer.moves)
        _, move = transcript.unread(A, 0) or (0, None)
        terms = Terms.parse(move)
        if (terms.party.number, terms.target) != (peer.number, self._store.number):
            raise Refused("invalid")
        if terms.official and self._store.is_revoked(terms.official[1]):
            raise Refused("revoked")
        book = peer.rulebook()
        book = book if book and book["edition"] == terms.edition else None
        system, rules = _rules_in(book, terms.system, terms.preset)
        settings = system.settings_for(rules)
        assert book
        party, fighter = self._own_party(book, terms.system, settings, B, peer.number)
        if system.revision != terms.revision:
            raise Refused("version")
        transcript.add(B, 0, party.pack())
        record = _new_record(offer.fight_id, terms.system, B, peer.number, terms.party.alias)
        record["stakes"] = system.at_stake(B, fighter, settings)
        record["forced"] = system.forced(settings)
        fight = self._opened(record, rules, terms.party.marker, transcript)
        if fight.foul:
            raise Refused("invalid")
        return fight

    def accept_ally(
        self, offer: Offer, peer: Peer, host: Fight | None
    ) -> tuple[FightRecord, Entry]:
        """A bystander's share is a fight of its own, which is played once `host` has ended."""
        first, end = decode_at(offer.moves, 0)
        second, end = decode_at(offer.moves, end)
        (lane, terms), (choice_lane, side) = shaped(first, int, list), shaped(second, int, str)
        terms = Terms.parse(terms)
        if lane or choice_lane or end != len(offer.moves) or side not in FIGHTERS:
            raise Malformed("not a bystander's offer")
        ask, book = host and host.ask(), peer.rulebook()
        if not (host and ask and side in ask.joinable and book):
            raise Refused("late")
        allies = self._store.fights.allies_in(host.id)
        rivals = [ally for ally in allies if ally["with"] == side or not ask.most_on_a_side]
        is_in = peer.number in [ally["peer"] for ally in allies] + [host.peer]
        if is_in or len(rivals) >= (ask.most_on_a_side or _MOST_ALLIES):
            raise Refused("late")
        system, rules = _rules_in(book, systems.JOIN, USUAL)

        party = self._party({})
        reply = encode((0, party.pack()))
        record = _new_record(offer.fight_id, systems.JOIN, B, peer.number, terms.party.alias)
        record["joins"], record["with"] = host.id, side
        if LADDER in rules or LADDER in host.settings:
            if not host.edition == terms.edition == book["edition"]:
                raise Refused("rules")
            try:
                ally = system.fighter_for(terms.party.sheet, system.settings_for(rules), A)
            except Invalid:
                raise Refused("invalid")
            record["numbers"] = ally["numbers"]
        record["said"], record["heard"] = len(reply), len(offer.moves)
        start: Start = {"seed": b"", "rules": rules, "marker": party.marker}  # no dice
        return record, {"start": start, "moves": [offer.moves, reply, b""]}

    def _own_party(
        self, book: Rulebook, name: str, settings: Values, side: str, peer: int
    ) -> tuple[Party, Values]:
        """This badge's side, and the fighter that it makes."""
        store, system = self._store, systems.load(name)
        character = store.character(store.fights.reserved(), health_of(book))
        if side == A and character.is_noncombatant() and name not in systems.PEACEFUL:
            raise Refused("noncombatant")
        sheet = system.sheet_for(character, peer, settings)
        try:
            fighter = system.fighter_for(sheet, settings, side)
        except Invalid:  # new rules may no longer allow what a master once gave
            raise Refused("sheet")
        if reason := self._obstacle(name, system, peer) or system.unfit(side, fighter, settings):
            raise Refused(reason)
        return self._party(sheet), fighter

    def _party(self, sheet: Values) -> Party:
        store = self._store
        return Party(store.number, store.identity["alias"], store.state["marker"], sheet)

    def _obstacle(self, name: str, system: System, peer: int) -> str | None:
        store, phase = self._store, self._store.phase()
        if store.off_game_in() == 0 or store.number >= FIRST_MASTER_BADGE:
            return "off_game"
        if phase in TIMERS_STAND or (phase == TRUCE and name not in systems.PEACEFUL):
            return phase
        with_peer = [record for record in store.fights.all() if record["peer"] == peer]
        if store.fights.is_full() or len(with_peer) >= _MOST_OPEN_WITH_ONE:
            return "full"
        if system.stakes and set(system.stakes) & set(store.fights.reserved()):
            return "staked"
        for record in with_peer:
            if (record["system"], record["status"]) == (name, PLAYING) and not system.opens_itself:
                return "unfinished"
        return None

    def _opened(
        self, record: FightRecord, rules: Values, their_marker: str, transcript: Transcript
    ) -> Fight:
        marker = stricter(self._store.state["marker"], their_marker)
        start: Start = {"seed": self._random(_SEED_BYTES), "rules": rules, "marker": marker}
        fight = Fight(record, start, transcript, self._store.identity["keys"])
        fight.advance()
        return fight


def _rules_in(book: Rulebook | None, name: str, preset: str) -> tuple[System, Values]:
    rules = rules_in(book, name, preset) if book else None
    if rules is None:
        raise Refused("rules")
    if name not in systems.NAMES + systems.OWN:
        raise Refused("version")
    return systems.load(name), rules


def _new_record(fight_id: bytes, system: str, side: str, peer: int, alias: str) -> FightRecord:
    return {
        "id": fight_id,
        "system": system,
        "side": side,
        "peer": peer,
        "alias": alias,
        "status": PLAYING,
        "stakes": [],
        "forced": False,
        "begun": False,
        "due": False,
        "digest": b"",
        "said": 0,
        "heard": 0,
        "kept": 0,
    }

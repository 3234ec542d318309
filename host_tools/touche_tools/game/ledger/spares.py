"""Spare badges: what one begins with, and what it learns later from the badge that it replaced."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from touche.codec.cbor import decode_at, encode
from touche.orders.order import CONSOLE_NUMBER, PAPER
from touche.rules.character import fresh_condition
from touche.rules.phases import PRACTICE
from touche.rules.requests import other
from touche.store.formats import FOLDER, HEADER, IDENTITY, JOURNAL, pack_entry
from touche.store.journal import SPAN, segment_path
from touche.store.records import SETTLED
from touche_tools.game import badge_copy
from touche_tools.game.badge_data import FIRST_PLACE
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.fights import CARRIED, Fight, Fights
from touche_tools.game.ledger.journals import Journal, Journals, Parent
from touche_tools.game.ledger.meaning import as_order
from touche_tools.game.ledger.orders import CORRECTIONS, Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.ledger.shapes import OrderItems
from touche_tools.game.ledger.standing import condition_at

_MOST_EFFECTS = 60  # a few seconds on the cable
_MOST_BYTES = 32_000
_RESTORED = {"event": "restored"}
_NOT_COPIED = ("moves", "start", "previous")
# A spare is issued with the present sheet, and any other order is about the old badge itself.
_FOLLOW_THE_CHARACTER = (*CORRECTIONS, "ruling")
_ONE_SIDED = """(a = ?1 OR b = ?1) AND status IN ('one_sided', 'unsettled')
    AND clock BETWEEN ?2 AND ?3"""


class Effect(NamedTuple):
    changes: Values  # the clock, and the condition afterwards
    record: Values


class Replacement(NamedTuple):
    old: Journal
    spare: Journal


@dataclass(frozen=True)
class Spare:
    """Its journal has the last effects of the badge that it replaces, then the last known state."""

    files: dict[str, bytes]
    begins: int
    parent: Parent
    effects: list[Effect]  # the first only as a starting point


@dataclass(frozen=True)
class Spares:
    _db: Database
    _setup: Setup
    _entries: Entries
    _journals: Journals
    _orders: Orders
    _fights: Fights
    _broadcasts: Broadcasts

    def made_from(self, old: Journal, fresh: dict[str, bytes]) -> Spare:
        """`fresh` is what the character would be issued with now."""
        state = _less_what_it_missed(badge_copy.replay(fresh).state, old)
        condition = condition_at(old, self._broadcasts.timeline(), state["clock"])
        # With entries missing, working the condition out again would lose whatever they did.
        effects = self._last_effects(old) if old.is_whole else []
        effects = effects or [Effect({"clock": state["clock"], "condition": condition}, {})]

        segment, offset = HEADER, None
        for serial, (changes, record) in enumerate(effects):
            if serial == 0:
                changes, record = state | changes, {"event": "copied"}
            earlier, offset = offset, SPAN + len(segment)
            segment += pack_entry([serial, changes, record | {"earlier": earlier}])
        state |= {"condition": condition, "restored": True, "last_result": offset}
        state["collected"] = FIRST_PLACE + SPAN
        if effects[0].record.get("event") != "issued":
            state["partial"] = True
        present = HEADER + pack_entry([len(effects), state, _RESTORED])
        files = {
            segment_path(FOLDER + JOURNAL, 1): segment,
            segment_path(FOLDER + JOURNAL, 2): present,
        }
        parent = Parent(*old.key, old.known_to, self._last_obeyed(old))
        return Spare(_as_worn(fresh, old) | files, len(effects), parent, effects)

    def intend(self, spare: Spare, journal_id: int, badge: str) -> None:
        parent = spare.parent
        self._journals.intend(
            parent.number,
            "spare",
            journal_id=journal_id,
            badge=badge,
            begins=spare.begins,
            parent=parent,
        )
        # One list would be nested too deep to decode.
        packed = b"".join(encode(list(effect)) for effect in spare.effects)
        self._db.insert("inheritances", number=parent.number, volume=journal_id, entries=packed)

    def inherited(self, journal: Journal) -> list[Effect]:
        query = "SELECT entries FROM inheritances WHERE number = ? AND volume = ?"
        packed, effects, at = self._db.value(query, *journal.key) or b"", [], 0
        while at < len(packed):
            effect, at = decode_at(packed, at)
            effects.append(Effect(*effect))
        return effects

    def lineage(self, journal: Journal) -> list[Replacement]:
        """Each journal that this one stands in for, with the spare that was made from it."""
        if journal.origin == "spare" and (old := self._journals.parent_of(journal)):
            return [Replacement(old, journal), *self.lineage(old)]
        return []

    def can_rule(self, journal: Journal, fight: bytes) -> bool:
        """False if the badge would take the fight for new, though its condition has it already."""
        copied = {_settles(effect.record) for effect in self.inherited(journal)[1:]}
        if journal.origin == "restored" or fight in copied:
            return True
        lineage = self.lineage(journal)
        if any(self._may_lie_in_a_gap(fight, *each) for each in lineage):
            return False
        limits = {old.id: spare.parent_serial or 0 for old, spare in lineage}
        effects = "fight = ? AND number = ? AND volume != ? AND kind IN ('result', 'order')"
        return not any(
            entry.serial <= limits.get(entry.journal_id, entry.serial)
            for entry in self._entries.where(effects, fight, *journal.key)
            if _settles(entry.record)
        )

    def carry_over(self, old: Journal) -> list[QueuedOrder]:
        """Brings a spare whatever the badge that it replaced had still to learn, or to tell."""
        now = self._journals.current(old.number)
        lineage = self.lineage(now) if now else []
        spare = next((each.spare for each in lineage if each.old.key == old.key), None)
        if now is None or spare is None or not self._orders.are_taken_by(now):
            return []
        later = "number = ? AND volume = ? AND serial > ? AND kind IN ('result', 'order')"
        given_by = "number = ? AND volume = ? AND official = ?"
        began, given = self._broadcasts.end_of_practice(), []
        for entry in self._entries.where(later, *old.key, spare.parent_serial):
            if (entry.clock or 0) < began:
                continue
            if entry.kind == "result":
                given += self._carry_fight(entry, now)
            elif (recorded := as_order(entry.record["order"])).official != CONSOLE_NUMBER:
                # What the master's own journal says, and not the player's.
                this = (*old.key, recorded.official, recorded.sequence)
                for order in self._orders.where(f"{given_by} AND sequence = ?", *this):
                    given += self._carry_order(order, now)
        for entry in self._told_by_opponents(Replacement(old, spare), now):
            if self.can_rule(now, entry.record["fight"]):
                given += self._carry_fight(entry, now)
        missed = (*old.key, CONSOLE_NUMBER, spare.parent_obeyed)
        lacking = "source != 'claimed' AND (sequence > ? OR status = 'pending')"
        for order in self._orders.where(f"{given_by} AND {lacking}", *missed):
            given += self._carry_order(order, now)
        return given

    def fights_carried_to(self, journal: Journal) -> list[Fight]:
        """Those that were not in the state that this spare began with."""
        late = self._orders.where("number = ? AND volume = ? AND cause LIKE 'late:%'", *journal.key)
        return [self._fights.detail(order.argument["fight"]).fight for order in late]

    def fights_in_doubt(self, journal: Journal) -> list[Fight]:
        """Only an opponent has told of them, and this spare's state may include them or not."""
        return [
            self._fights.detail(entry.record["fight"]).fight
            for each in self.lineage(journal)
            for entry in self._told_by_opponents(each, journal)
            if self._is_owed(entry, journal) and not self.can_rule(journal, entry.record["fight"])
        ]

    def _told_by_opponents(self, replacement: Replacement, now: Journal) -> Iterator[Entry]:
        """The results of the old badge's last fights, of which only the other side has told."""
        old, spare = replacement
        first, _ = self.lineage(now)[-1]
        was_started_afresh = self._journals.where(
            "seen AND number = ? AND turn < ?", first.number, first.turn
        )
        since = max(
            self._broadcasts.end_of_practice(), first.made_at or 0 if was_started_afresh else 0
        )
        for fight in reversed(self._fights.where(_ONE_SIDED, old.number, since, spare.made_at)):
            entries = self._entries.of_fight(fight.id)
            results = [each for each in entries if each.kind == "result"]
            is_the_spares = any(each.journal_id == spare.id for each in entries)
            is_told = results and all(each.number != old.number for each in results)
            if is_told and not is_the_spares:
                yield results[0]

    def _carry_fight(self, entry: Entry, now: Journal) -> list[QueuedOrder]:
        """`entry` is either side's result. Whichever comes first is carried, and the other not."""
        if not self._is_owed(entry, now):
            return []
        fight, about, result = (entry.record[key] for key in ("fight", "about", "result"))
        ruling = {
            "fight": fight,
            "rank": [CARRIED, CONSOLE_NUMBER],
            "system": about["system"],
            **{each: entry.number if each == about["side"] else about["peer"] for each in "ab"},
            "winner": result["winner"],
            "changes": {each: result[each]["changes"] for each in "ab"},
        }
        cause = _late(fight, now.number)
        return [self._orders.queue(now, "ruling", ruling, self._setup.usual_name, cause)]

    def _is_owed(self, entry: Entry, now: Journal) -> bool:
        """This result changes the character, has not been carried, and was not cleared."""
        fight, about, result = (entry.record[key] for key in ("fight", "about", "result"))
        side = about["side"] if entry.number == now.number else other(about["side"])
        if not result[side]["changes"] or self._orders.was_caused(_late(fight, now.number)):
            return False
        return self._broadcasts.phase() == PRACTICE or self._phase_of(entry) != PRACTICE

    def _phase_of(self, entry: Entry) -> str | None:
        """On its own badge, which goes on practising until it hears that the game has begun."""
        this = (entry.number, entry.journal_id, entry.serial)
        earlier = self._entries.where("number = ? AND volume = ? AND serial <= ?", *this)
        return next((e.changes["phase"] for e in reversed(earlier) if "phase" in e.changes), None)

    def _carry_order(self, order: QueuedOrder, now: Journal) -> list[QueuedOrder]:
        cause = f"moved:{order.id}"
        if order.kind not in _FOLLOW_THE_CHARACTER or order.status in ("refused", "cancelled"):
            return []
        if order.kind == "ruling" and not self.can_rule(now, order.argument["fight"]):
            return []
        if self._orders.was_caused(cause):
            return []
        self._orders.withdraw(order, "moved")
        if order.official != CONSOLE_NUMBER:  # every laptop that hears of it does this
            return self._orders.queue_copy(now, order, cause)
        return [self._orders.queue(now, order.kind, order.argument, order.name, cause)]

    def _may_lie_in_a_gap(self, fight: bytes, old: Journal, spare: Journal) -> bool:
        """The spare has a status's condition, and the records are lost or with a master."""
        found = self._fights.find(fight)
        has_all = old.whole_to >= (spare.parent_serial or 0) and old.lost_to < 0
        if has_all or found is None or found.system == PAPER:
            return False
        if old.status and any(e.id == fight.hex() and e.status != SETTLED for e in old.status.open):
            return False
        own = self._entries.where("fight = ? AND number = ?", fight, old.number)
        if any(entry.journal_id != old.id or entry.kind == "result" for entry in own):
            return False  # so it is known where its outcome lies
        return found.clock <= min(spare.made_at or 0, max(old.heard or 0, old.last_clock or 0))

    def _last_effects(self, old: Journal) -> list[Effect]:
        own = self._entries.where("number = ? AND volume = ? AND kind IS NOT NULL", *old.key)
        if old.held < (old.last_serial or 0) - (old.begins or 0) + 1:
            return []
        if any(entry.kind == "nonsense" for entry in own):
            return []
        effects = self.inherited(old) + [
            Effect(
                {"clock": entry.clock, "condition": entry.changes["condition"]},
                {key: value for key, value in entry.record.items() if key not in _NOT_COPIED},
            )
            for entry in own
            if "condition" in entry.changes and "earlier" in entry.record
        ]
        if old.origin == "character":
            born = {"clock": old.made_at or 0, "condition": fresh_condition()}
            effects.insert(0, Effect(born, {}))
        effects = effects[-_MOST_EFFECTS - 1 :]
        while sum(len(encode(list(effect))) for effect in effects) > _MOST_BYTES:
            effects.pop(0)
        return effects

    def _last_obeyed(self, old: Journal) -> int:
        recorded = self._entries.where("number = ? AND volume = ? AND kind = 'order'", *old.key)
        held = [entry.changes.get("obeyed") for entry in recorded]
        held.append(old.status and old.status.obeyed)
        numbers = [each.get(str(CONSOLE_NUMBER)) for each in held if isinstance(each, dict)]
        return max((each for each in numbers if isinstance(each, int)), default=0)


def _late(fight: bytes, number: int) -> str:
    return f"late:{fight.hex()}:{number}"


def _settles(record: Values) -> Any:
    """The id of the fight whose outcome this record is the first to apply, if there is one."""
    if "result" in record:
        return record["fight"]
    if not record.get("order") or record.keys() & {"refused", "again"}:
        return None
    order = OrderItems(*record["order"])
    return order.argument["fight"] if order.kind == "ruling" else None


def _less_what_it_missed(state: Values, old: Journal) -> Values:
    """A new day and the end of practice change the condition, so the spare must yet obey them."""
    broadcasts = dict(state.get("decrees", {}))
    if old.status and "day" in broadcasts and old.status.ranks.get("day", 0) < broadcasts["day"][0]:
        del broadcasts["day"]
    if old.status and old.status.phase == PRACTICE != state.get("phase", PRACTICE):
        del broadcasts["phase"]
        state = {key: value for key, value in state.items() if key not in ("paused", "planned")}
        state["phase"] = PRACTICE
    return state | {"decrees": broadcasts}


def _as_worn(fresh: dict[str, bytes], old: Journal) -> dict[str, bytes]:
    """The condition is that of whichever monster its wearer had taken."""
    identity = badge_copy.identity_in(fresh)
    assert identity
    for monster in identity["monsters"]:
        if old.status and monster["name"] == old.status.name:
            return fresh | {FOLDER + IDENTITY: HEADER + pack_entry(identity | monster)}
    return fresh

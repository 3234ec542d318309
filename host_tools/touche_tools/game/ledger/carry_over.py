"""What reaches a spare after it is made: fights and orders that its first state lacked."""

from collections.abc import Iterator
from dataclasses import dataclass

from touche.orders.order import CONSOLE_NUMBER
from touche.rules.phases import PRACTICE
from touche.rules.requests import other
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import Entries, Entry
from touche_tools.game.ledger.fights import CARRIED, Fight, Fights
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.ledger.meaning import as_order
from touche_tools.game.ledger.orders import CORRECTIONS, Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.ledger.spares import Replacement, Spares

# A spare is issued with the present sheet, and any other order is about the old badge itself.
_FOLLOW_THE_CHARACTER = (*CORRECTIONS, "ruling")
_ONE_SIDED = """(a = ?1 OR b = ?1) AND status IN ('one_sided', 'unsettled')
    AND clock BETWEEN ?2 AND ?3"""


@dataclass(frozen=True)
class CarryOver:
    _setup: Setup
    _entries: Entries
    _journals: Journals
    _orders: Orders
    _fights: Fights
    _broadcasts: Broadcasts
    _spares: Spares

    def run(self, old: Journal) -> list[QueuedOrder]:
        """Brings a spare whatever the badge that it replaced had still to learn, or to tell."""
        now = self._journals.current(old.number)
        lineage = self._spares.lineage(now) if now else []
        spare = next((each.spare for each in lineage if each.old.key == old.key), None)
        if now is None or spare is None or not self._orders.are_taken_by(now):
            return []
        later = "number = ? AND volume = ? AND serial > ? AND kind IN ('result', 'order')"
        given_by = "number = ? AND volume = ? AND official = ?"
        later, given = f"{later} AND {self._broadcasts.outside_practice('clock')}", []
        for entry in self._entries.where(later, *old.key, spare.parent_serial):
            if entry.kind == "result":
                given += self._carry_fight(entry, now)
            elif (recorded := as_order(entry.record["order"])).official != CONSOLE_NUMBER:
                # What the master's own journal says, and not the player's.
                this = (*old.key, recorded.official, recorded.sequence)
                for order in self._orders.where(f"{given_by} AND sequence = ?", *this):
                    given += self._carry_order(order, now)
        for entry in self._told_by_opponents(Replacement(old, spare), now):
            if self._spares.can_rule(now, entry.record["fight"]):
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
            for each in self._spares.lineage(journal)
            for entry in self._told_by_opponents(each, journal)
            if self._is_owed(entry, journal)
            and not self._spares.can_rule(journal, entry.record["fight"])
        ]

    def _told_by_opponents(self, replacement: Replacement, now: Journal) -> Iterator[Entry]:
        """The results of the old badge's last fights, of which only the other side has told."""
        old, spare = replacement
        first, since = self._spares.lineage(now)[-1].old, 0
        if self._journals.where("seen AND number = ? AND turn < ?", first.number, first.turn):
            since = first.made_at or 0  # when the character was started afresh
        one_sided = f"{_ONE_SIDED} AND {self._broadcasts.outside_practice('clock')}"
        for fight in reversed(self._fights.where(one_sided, old.number, since, spare.made_at)):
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
        if order.kind == "ruling" and not self._spares.can_rule(now, order.argument["fight"]):
            return []
        if self._orders.was_caused(cause):
            return []
        self._orders.withdraw(order, "moved")
        if order.official != CONSOLE_NUMBER:  # every laptop that hears of it does this
            return self._orders.queue_copy(now, order, cause)
        return [self._orders.queue(now, order.kind, order.argument, order.name, cause)]


def _late(fight: bytes, number: int) -> str:
    return f"late:{fight.hex()}:{number}"

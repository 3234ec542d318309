"""A master's word on a fight, which goes to both sides."""

import secrets
from dataclasses import dataclass
from typing import Any

from touche.link.messages import FIGHT_ID_BYTES
from touche.orders.order import CONSOLE_NUMBER, PAPER
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.characters import Characters
from touche_tools.game.ledger.fights import Fights, Ruling
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.ledger.meaning import as_order
from touche_tools.game.ledger.officials import Officials
from touche_tools.game.ledger.orders import Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.ledger.shapes import RulingArgument
from touche_tools.game.ledger.spares import Spares
from touche_tools.game.officials import checked_name
from touche_tools.language import _

Changes = dict[str, list[Any]]  # for "a" and for "b"


@dataclass(frozen=True)
class Ruled:
    fight: bytes
    orders: list[QueuedOrder]
    # Sides that it cannot reach: they have no badge, or one that was issued without this fight.
    # A paper fight goes to the first kind once they have one.
    unreached: list[int]


@dataclass(frozen=True)
class Rulings:
    _db: Database
    _setup: Setup
    _journals: Journals
    _orders: Orders
    _fights: Fights
    _officials: Officials
    _broadcasts: Broadcasts
    _characters: Characters
    _spares: Spares

    def void(self, fight: bytes, *, by: str) -> Ruled:
        return self.put(fight, None, None, by=by)

    def as_recorded(self, fight: bytes, *, by: str, number: int | None = None) -> Ruled:
        """The result in the journal of badge `number`; by default the only one that there is."""
        results = [
            entry.record["result"]
            for entry in self._fights.detail(fight).entries
            if entry.kind == "result" and number in (None, entry.number)
        ]
        if not results:
            raise UserError(
                _("No result of this fight has reached the laptop. Void it, or give wounds.")
            )
        result, *others = results
        if any(each != result for each in others):
            raise UserError(_("The two sides recorded different results. Say whose record stands."))
        changes = {side: result[side]["changes"] for side in "ab"}
        return self.put(fight, result["winner"], changes, by=by)

    def with_wounds(
        self,
        fight: bytes,
        wound_a: int,
        wound_b: int,
        winner: str | None,
        *,
        by: str,
        further: Changes | None = None,
    ) -> Ruled:
        return self.put(fight, winner, self._changes(wound_a, wound_b, further), by=by)

    def paper_fight(
        self,
        a: int,
        b: int,
        wound_a: int,
        wound_b: int,
        winner: str | None,
        *,
        by: str,
        further: Changes | None = None,
    ) -> Ruled:
        """One that was fought without badges."""
        changes = self._changes(wound_a, wound_b, further)
        if self._setup.role(a) is self._setup.role(b):
            raise UserError(_("A fight needs two different characters."))
        for side, number in (("a", a), ("b", b)):
            self._characters.check_changes(number, changes[side])
        about = {"fight": secrets.token_bytes(FIGHT_ID_BYTES), "system": PAPER, "a": a, "b": b}
        return self._rule(about, winner, changes, by)

    def confirm(self, fight: bytes, *, by: str) -> Ruled:
        """Makes its own a ruling that only a player's journal tells of."""
        known = self._fights.detail(fight).rulings
        if not known or known[-1].vouched:
            raise UserError(_("This fight has no ruling that needs confirming."))
        given: Any = known[-1].argument
        return self.put(fight, given.winner, given.changes, by=by)

    def put(self, fight: bytes, winner: str | None, changes: Changes | None, *, by: str) -> Ruled:
        """It overrides the outcome and every earlier ruling. No `changes` voids the fight."""
        found = self._fights.detail(fight).fight
        about = {"fight": fight, "system": found.system or PAPER, "a": found.a, "b": found.b}
        return self._rule(about, winner, changes, by)

    def forward(self) -> list[QueuedOrder]:
        """A master in the field may have reached only one side, or a side had no badge."""
        return [order for each in self._unsent() for order in self._send(each, "forward").orders]

    def awaiting_badge(self, number: int) -> list[Ruling]:
        """Those that this character is to be sent once it has a badge."""
        return [
            ruling
            for ruling in self._unsent()
            if number in (ruling.argument.a, ruling.argument.b)
            and self._journals.current(number) is None
            and self._order_with(ruling.argument, number) is None
        ]

    def delivery(self, ruling: Ruling, number: int) -> QueuedOrder | str:
        """The order that takes this very ruling to that side, or else how things stand without one:

        "delivered" by someone else, "awaits_badge" or "unsent".
        """
        argument = ruling.argument
        order = self._order_with(argument, number)
        if order and order.status == "delivered":
            return order
        for entry in self._fights.detail(argument.fight).entries:
            if (entry.number, entry.kind) == (number, "order") and not entry.record.get("refused"):
                recorded = as_order(entry.record["order"]).argument
                if tuple(recorded["rank"]) == argument.rank:
                    return "delivered"
        return order or ("awaits_badge" if ruling in self.awaiting_badge(number) else "unsent")

    def _unsent(self) -> list[Ruling]:
        """For each fight that is owed to a side, the ruling that stands; the earliest first."""
        revoked, unsent = self._officials.revoked(), []
        in_earnest = self._broadcasts.outside_practice("rulings.clock")
        query = f"""SELECT fight FROM rulings JOIN fights ON fights.id = fight
            WHERE vouched AND NOT sent AND ({in_earnest} OR system IS NOT ?)
            GROUP BY fight ORDER BY min(rulings.clock), min(rulings.rowid)"""
        for fight in self._db.column(query, PAPER):
            known = self._fights.rulings_on(fight)
            trusted = [e for e in known if e.vouched and e.argument.rank.official not in revoked]
            unsent += trusted[-1:]
        return unsent

    def _rule(self, about: Values, winner: str | None, changes: Changes | None, by: str) -> Ruled:
        name = checked_name(by)
        if winner not in (None, "a", "b"):
            raise UserError(
                _("The winner is a, b or nobody; not {winner!r}.").format(winner=winner)
            )
        with self._db.transaction():
            earlier = self._fights.rulings_on(about["fight"])
            clock = max([1, self._db.clock()] + [each.argument.rank.clock + 1 for each in earlier])
            verdict = {"rank": (clock, CONSOLE_NUMBER), "winner": winner, "changes": changes}
            ruling = Ruling(name, True, RulingArgument.model_validate(about | verdict))
            self._fights.note_ruling(ruling)
            self._fights.reindex(about["fight"])
            return self._send(ruling)

    def _send(self, ruling: Ruling, cause: str | None = None) -> Ruled:
        """To each side that neither has it, nor has it coming from a laptop."""
        argument = ruling.argument
        ruled, is_owed = Ruled(argument.fight, [], []), False
        for number in dict.fromkeys((argument.a, argument.b)):
            order = self._order_with(argument, number)
            if order and (order.status == "delivered" or order.official == CONSOLE_NUMBER):
                continue
            journal = self._journals.current(number)
            if journal is None or not self._orders.are_taken_by(journal):
                is_owed = is_owed or argument.system == PAPER
                ruled.unreached.append(number)
            elif not self._spares.can_rule(journal, argument.fight):
                ruled.unreached.append(number)
            else:
                unique = cause and f"{cause}:{argument.fight.hex()}:{tuple(argument.rank)}:{number}"
                given = argument.model_dump()
                ruled.orders.append(
                    self._orders.queue(journal, "ruling", given, ruling.name, unique)
                )
        if not is_owed:
            self._db.execute(
                "UPDATE rulings SET sent = 1"
                " WHERE fight = ? AND vouched AND (clock, official) <= (?, ?)",
                (argument.fight, *argument.rank),
            )
        return ruled

    def _order_with(self, ruling: RulingArgument, number: int) -> QueuedOrder | None:
        """The latest order that takes it to this side; a laptop's rather than a master's."""
        this = (ruling.fight, list(ruling.rank))
        found = [
            each
            for each in self._orders.where("number = ? AND kind = 'ruling'", number)
            if isinstance(each.argument, dict)
            and (each.argument.get("fight"), each.argument.get("rank")) == this
        ]
        laptops = [each for each in found if each.official == CONSOLE_NUMBER]
        return next(reversed(laptops or found), None)

    def _changes(self, wound_a: int, wound_b: int, further: Changes | None) -> Changes:
        """Each side's wound, and then its `further` changes."""
        changes, worst = {}, self._setup.ladder.worst_wound
        for side, wound in (("a", wound_a), ("b", wound_b)):
            if type(wound) is not int or not 0 <= wound <= worst:
                raise UserError(
                    _("A wound must be 0 to {worst}, not {wound!r}.").format(
                        worst=worst, wound=wound
                    )
                )
            changes[side] = [["wound", wound]] * bool(wound) + (further or {}).get(side, [])
        return changes

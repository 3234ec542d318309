"""The characters: how each stands, and a master's orders for one."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from touche.codec.cbor import encode
from touche.orders.history import aged
from touche.orders.order import wrap_key
from touche.rules.character import DEFAULT_STRENGTH, HEALTHY, Character, changes_of
from touche.rules.rulebook import character_under
from touche_tools.errors import UserError
from touche_tools.game import badge_data
from touche_tools.game.assignments import Assignments
from touche_tools.game.cast import NAME, Role, sheet_fields
from touche_tools.game.database import Database
from touche_tools.game.holdings import PLAYED
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.journals import Journal, Journals, Parent
from touche_tools.game.ledger.meaning import NONSENSE, meaning_of
from touche_tools.game.ledger.orders import CORRECTIONS, WAITING, Orders, QueuedOrder
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.ledger.standing import Standing, condition_at
from touche_tools.game.officials import checked_name, signature
from touche_tools.game.timeline import Timeline
from touche_tools.language import N_, _

KINDS = (*CORRECTIONS, "clear", "retire")
STALE_S = 15 * 60  # three rounds of a master's badge
_WITHOUT_ARGUMENT = ("kill", "refill", "clear", "retire")
_MOST_CHANGES_BYTES = 1000
_OBSTACLES = {
    "organiser": N_("{name} is an organiser, whose keys need a cable to provision."),
    "dead": N_(
        "{name} is dead. `touche provision {number} --replace` starts that character afresh."
    ),
    "has_badge": N_("{name} has a badge already, or is about to get one."),
}
_SIGNS = ("marker", "battery_mv", "trouble", "off_game", "retired")


@dataclass(frozen=True)
class Characters:
    _db: Database
    _setup: Setup
    _assignments: Assignments
    _journals: Journals
    _orders: Orders
    _broadcasts: Broadcasts

    def cast(self) -> list[Standing]:
        latest, pending = self._journals.all_latest(), self._orders.waiting_counts()
        timeline, clock = self._broadcasts.timeline(), self._db.clock()
        return [
            self._standing(role, latest.get(number), pending.get(number, 0), timeline, clock)
            for number, role in self._setup.roles.items()
        ]

    def standing(self, number: int) -> Standing:
        role, journal = self._setup.role(number), self._journals.latest(number)
        pending = len(self._orders.where(f"number = ? AND {WAITING}", number))
        return self._standing(role, journal, pending, self._broadcasts.timeline(), self._db.clock())

    def as_ordered(self, now: Standing) -> Character:
        """As it will be when its badge has obeyed the corrections that wait."""
        character = now.character
        for order in self._orders.waiting_for(now.journal) if now.journal and now.pending else ():
            if order.kind in CORRECTIONS:
                draft = character.draft()
                with suppress(*NONSENSE):  # the badge will refuse it
                    changes = changes_of(order.kind, order.argument)
                    draft.correct(changes, self._setup.health_settings)
                    character = self._under_the_rules(
                        character.sheet, draft.condition, character.now
                    )
        return character

    def order(
        self, number: int, kind: str, argument: Any = None, *, by: str, text: str = ""
    ) -> QueuedOrder:
        """It waits for a cable or a master's badge. docs/orders.md has the `KINDS`' arguments."""
        name = signature(by, text)
        if kind not in KINDS:
            raise UserError(
                _("There is no order {kind!r}; there are {kinds}.").format(
                    kind=kind, kinds=", ".join(KINDS)
                )
            )
        if kind in _WITHOUT_ARGUMENT and argument is not None:
            raise UserError(_("`{kind}` takes no amount.").format(kind=kind))
        with self._db.transaction():
            journal = self.addressee(number)
            if kind in ("heal", "wound") and self.is_known_dead(number):
                raise UserError(
                    _(
                        "{name} is dead, so `{kind}` would do nothing."
                        " `revive` brings a character back."
                    ).format(name=self._setup.role(number).name, kind=kind)
                )
            if kind in CORRECTIONS:
                kind, argument = self._setup.ladder.order_for(kind, argument)
                self.check_correction(number, kind, argument)
            return self._orders.queue(journal, kind, argument, name)

    def new_character(self, number: int, new: int, *, by: str, alive: bool = False) -> QueuedOrder:
        """The badge of `number` becomes that of `new`. With `alive`, the first need not be dead."""
        name, role, game = checked_name(by), self._setup.role(new), self._setup.game
        with self._db.transaction():
            old, present = self.addressee(number), self.standing(number)
            if not (present.dead or alive):
                raise UserError(_("{name} is not known to be dead.").format(name=present.role.name))
            if obstacle := self.obstacles().get(new):
                raise UserError(_(_OBSTACLES[obstacle]).format(name=role.name, number=new))
            journal_id = self._journals.intend(
                new, "character", badge=old.badge, begins=None, parent=Parent(*old.key)
            )
            self._journals.note_sheet(new, journal_id, badge_data.description(game, role))
            old_key, new_key = (self._db.root.for_badge(each)["badge"] for each in (number, new))
            key = wrap_key(old_key, journal_id, new_key)
            given = {"number": new, "volume": journal_id, "key": key}
            order = self._orders.queue(
                old, "character", badge_data.papers(game, role) | given, name
            )
            for left in self.off_their_badges():
                if left.role.number == new:  # the order starts it afresh
                    for kind, argument in self._orders_that_restore(left):
                        self._orders.queue(
                            self._journals.get(new, journal_id), kind, argument, name
                        )
            return order

    def obstacles(self) -> dict[int, str]:
        """Those who cannot be given as a new character, each with a key of `_OBSTACLES`."""
        organisers = self._setup.game.organisers
        taken = {each.number for each in self._assignments.current()} | self._orders.promised()
        taken |= {each.number for each in self._journals.all_latest().values() if not each.ended}
        return (
            {role.number: "organiser" for role in self._setup.game.cast if role.name in organisers}
            | {each.role.number: "dead" for each in self.off_their_badges() if each.dead}
            | dict.fromkeys(taken, "has_badge")
        )

    def off_their_badges(self) -> list[Standing]:
        """Those whose badge has been erased or given to another, as they were last known."""
        return [
            self.standing(number)
            for number, journal in self._journals.all_latest().items()
            if journal.ended in ("reborn", "overwritten") and number in self._setup.roles
        ]

    def is_known_dead(self, number: int) -> bool:
        """By its badge's own word, and with no `revive` on its way."""
        present = self.standing(number)
        if not present.dead or present.projected or present.journal is None:
            return False
        return bool(self.as_ordered(present).value("dead"))

    def addressee(self, number: int) -> Journal:
        """The journal that an order for this character is addressed to."""
        role, journal = self._setup.role(number), self._journals.current(number)
        if journal is None:
            raise UserError(_("{name} has no badge that could obey.").format(name=role.name))
        if not self._orders.are_taken_by(journal):
            raise UserError(
                _("The badge of {name} is about to be wiped, or to change characters.").format(
                    name=role.name
                )
            )
        return journal

    def check_changes(self, number: int, changes: Any) -> None:
        """Tries them on the last known condition, after the orders that wait."""
        present, clock = self.standing(number), self._db.clock()
        draft = self.as_ordered(present).draft()
        try:
            if not isinstance(changes, list) or len(encode(changes)) > _MOST_CHANGES_BYTES:
                raise ValueError(_("no short list"))
            draft.correct(changes, self._setup.health_settings)
            if meaning_of({"clock": clock, "condition": draft.condition}, None).kind:
                raise ValueError(_("a condition that no badge could use"))
        except NONSENSE as error:
            raise UserError(
                _("The changes {changes!r:.200} do not apply to {name}: {error}.").format(
                    changes=changes, name=present.role.name, error=error
                )
            ) from None

    def check_correction(self, number: int, kind: str, argument: Any) -> None:
        if kind == "changes":
            self.check_changes(number, argument)
            return
        if kind == "strength":
            low, high, _unused = sheet_fields(self._setup.game.rulebook)[kind][2]
            if type(argument) is not int or not low <= argument <= high:
                raise UserError(
                    _("`strength` must be {low} to {high} in this game, not {argument!r}.").format(
                        low=low, high=high, argument=argument
                    )
                )
        try:
            changes_of(kind, argument)
        except ValueError as error:
            raise UserError(f"`{kind}` {error}.") from None

    def _orders_that_restore(self, left: Standing) -> list[tuple[str, Any]]:
        """What makes a fresh character the one that was last known."""
        if not left.character.own:
            return [("wound", -left.state)] if left.state < HEALTHY else []
        kept = {key: value for key, value in left.condition["values"].items() if key in PLAYED}
        changes = [["revive", left.state], *(["set", key, value] for key, value in kept.items())]
        changes += [["condition", name] for name in left.holdings.conditions]  # starts its timer
        return [("changes", changes)] if kept or left.state < HEALTHY else []

    def _under_the_rules(self, sheet: Values, condition: Any, clock: int) -> Character:
        return character_under(self._setup.health_settings, sheet, condition, clock)

    def _standing(
        self, role: Role, journal: Journal | None, pending: int, timeline: Timeline, clock: int
    ) -> Standing:
        status, heard = (journal.status, journal.heard) if journal else (None, None)
        is_renamed = status and status.name != NAME.drawn(role.name)
        worn = self._setup.game.monster_shown_as(status.name) if is_renamed and status else None
        sheet = worn.sheet if worn else role.sheet
        condition = condition_at(journal, timeline, clock)
        present = aged(condition, clock, self._setup.health_settings, sheet=sheet)
        character = self._under_the_rules(sheet, present, clock)
        on_badge = bool(journal and not journal.ended)
        return Standing(
            role,
            journal,
            state=character.value("state"),
            dead=bool(character.value("dead")),
            strength=character.value("strength", DEFAULT_STRENGTH),
            timers={name: character.seconds_left(name) for name in present["timers"]},
            uses_left={name: character.uses_left(name) for name in sheet["abilities"]},
            projected=present["values"] != condition["values"],
            heard=heard,
            stale=on_badge and (heard is None or clock - heard > STALE_S),
            pending=pending,
            condition=present,
            character=character,
            is_dying=self._setup.ladder.is_dying(character.value("state")),
            wearing=worn.name if worn else None,
            **({name: getattr(status, name) for name in _SIGNS} if status else {}),
        )

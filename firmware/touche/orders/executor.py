"""Carries out orders, each once. An order, its effect and its number are one commit."""

from __future__ import annotations

from touche.codec.cbor import Malformed, shaped
from touche.link.crypto import KEY_BYTES
from touche.orders.announcement import Announcement
from touche.orders.history import Past, Step, unmasking
from touche.orders.order import (
    BROADCASTS,
    CONSOLE_NUMBER,
    DONE,
    KNOWN,
    PAPER,
    Order,
    strongest,
    wrap_key,
)
from touche.rules.character import changes_of
from touche.rules.rulebook import OWN, OWN_FORMAT
from touche.store.formats import IDENTITY, RULES, Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from touche.orders.order import Ruling, SealedOrder
    from touche.store.character import CharacterStore, Document
    from touche.store.records import Entry, FightRecord, Identity, Part, State

    class Casting(Part):
        """The argument of `sheet`; that of `character` has the last three keys too."""

        opening_bytes: int
        monsters: NotRequired[list[Part] | None]
        number: int
        volume: int
        key: bytes  # wrapped under the old one


_FARTHEST_BACK = 300  # effects; reading more could take the chip longer than its watchdog allows


class Refused(Exception):
    """A genuine order cannot be obeyed. Its argument is the answer."""


class Effect:
    """A change to the character that is no fight's outcome: gathered first, then one commit."""

    def __init__(self, store: CharacterStore, entry: Entry) -> None:
        self.entry = entry
        self.condition = store.state["condition"]
        self.changes: State = {}
        self.closed: dict[bytes, FightRecord | None] = {}
        self.document: Document | None = None
        self._store = store
        entry["effect"], entry["at"] = [], store.character().now

    def take(self, step: Step) -> None:
        """Raises `ValueError`."""
        store = self._store
        character = store.character().as_of(self.condition, self.entry["at"])
        self.condition = step.applied_to(character, store.health, store.clock_synced)
        self.entry["effect"] += step.changes

    def close(self, records: list[FightRecord]) -> None:
        for record in records:
            self.closed[record["id"]] = None

    def commit(self) -> None:
        """Raises `OSError`; then nothing has changed."""
        self.changes["condition"] = self.condition
        self._store.commit_effect(self.changes, self.entry, self.closed, self.document)


class Executor:
    def __init__(self, store: CharacterStore) -> None:
        self._store = store

    def obey(self, sealed: SealedOrder) -> str:
        """Returns `DONE`, `KNOWN` or a refusal."""
        try:
            order = Order.unseal(self._store.identity["keys"], sealed)
        except Malformed:
            order = None
        if order is None:
            return "forged"
        if self._store.is_revoked(order.official):
            return "revoked"
        if order.journal_id != self._store.identity["volume"]:
            return "stranger"
        return self.carry_out(order)

    def carry_out(self, order: Order) -> str:
        """For an order that is known to be genuine."""
        obeyed, official = self._store.state.get("obeyed", {}), str(order.official)
        is_broadcast = order.kind in BROADCASTS  # its rank keeps it from being obeyed twice
        if not is_broadcast and order.number <= obeyed.get(official, 0):
            return KNOWN
        effect, answer = Effect(self._store, {"order": order.pack()}), DONE
        try:
            self._work_out(effect, order)
        except Refused as refusal:
            answer = refusal.args[0]
        except (ValueError, TypeError, LookupError, AttributeError, Damaged):
            answer = "invalid"
        if answer != DONE:
            if is_broadcast:
                return answer
            effect = Effect(self._store, {"order": order.pack(), "refused": answer})
        if order.countersign:
            effect.entry["countersign"] = order.countersign
        if not is_broadcast:
            effect.changes["obeyed"] = obeyed | {official: order.number}
        try:
            effect.commit()
        except OSError:
            return "full"
        return answer

    def _work_out(self, effect: Effect, order: Order) -> None:
        """Raises `Refused`, or almost anything on an argument of the wrong shape."""
        store, kind, argument = self._store, order.kind, order.argument
        if kind == "phase":
            rank, value = shaped(argument, int, list)
            self._announce(effect, Announcement(rank, order.name, value))
        elif kind in BROADCASTS:
            self._broadcast(effect, order)
        elif kind == "ruling":
            self._rule(effect, argument, order.official)
        elif kind in ("sheet", "character"):
            self._recast(effect, argument, kind == "character")
        elif kind == "clear":
            effect.changes["doubtful"] = None
            was_damaged = bool(store.state.get("doubtful"))
            effect.changes["restored"] = was_damaged or store.state.get("restored")
        elif kind == "retire":
            effect.changes["retired"], effect.changes["off_game"] = True, store.now
        elif kind == "wipe":
            if self._last_serial_that_matters() > argument:
                raise Refused("uncollected")
            effect.changes["wiped"] = True
        else:
            effect.take(Step(changes_of(kind, argument)))
            if kind == "strength" and argument > strongest(store.rulebook):
                raise Refused("invalid")

    def _broadcast(self, effect: Effect, order: Order) -> None:
        store, kind = self._store, order.kind
        rank, value = shaped(order.argument, int, object)
        if rank <= store.ranks().get(kind, 0):
            raise Refused(KNOWN)
        if kind == "rules":
            shaped([value[part] for part in ("field", "common", "systems")], dict, dict, dict)
            if shaped(value["edition"][:2], int, bytes)[0] != rank:
                raise ValueError("another version than it says")
            if value["edition"][2:] not in ([], [OWN_FORMAT]):
                raise ValueError("rules for a later firmware")
            effect.document = (RULES, [value, store.rulebook])
            # The rulebook is in its own file: the journal and the masters' spools need no copy.
            value = None
            effect.entry["order"][-1] = [rank, None]
        else:
            counters = [["new_day"]] * (OWN in store.rulebook)  # a refill includes them
            refills = [["refill"]] if store.field.get("day_refills", True) else counters
            step = Step([["unset", "ribbon"]] + refills)
            effect.take(step.outlasting() if "kept" in effect.condition else step)
        held = store.state.get("decrees", {})
        effect.changes["decrees"] = held | {kind: [rank, order.name, value]}

    def _announce(self, effect: Effect, heard: Announcement) -> None:
        store = self._store
        if not heard.news_for(store.ranks(), store.now):
            raise Refused(KNOWN)
        latest = heard.merged_with(Announcement.held_in(store.state))
        phase, planned = latest.as_of(store.now, store.phase())
        changes, state, closed = store.entering(phase)
        effect.take(Step(changes))
        effect.closed.update(closed)
        effect.changes.update(state)
        effect.changes["planned"] = planned
        effect.changes["decrees"] = store.state.get("decrees", {}) | {"phase": latest.as_held()}
        if latest.schedule_rank:
            effect.changes["schedule"] = [latest.schedule_rank, latest.plans]
        if phase != store.phase():
            effect.entry["value"] = phase

    def _rule(self, effect: Effect, ruling: Ruling, official: int) -> None:
        store, journal = self._store, self._store.journal
        if store.number not in (ruling["a"], ruling["b"]) or not ruling["rank"] > []:
            raise ValueError("a ruling on other badges' fight")
        record = store.fights.get(ruling["fight"])
        effect.close([record] if record else [])
        effect.changes.update(store.fights.handing_over([record] if record else []))

        past = Past(store.number, ruling, effect.entry["at"])
        before, has_seen_all = self._look_back(past)
        if not past.holds_the_fight():
            # Only the laptop knows which fights are in the condition that such a spare began with.
            cannot_tell = store.state.get("partial") and official != CONSOLE_NUMBER
            is_new = (has_seen_all and not cannot_tell) or ruling["system"] == PAPER
            step = Step.of_ruling(ruling, store.number)
            effect.take(step.outlasting() if store.outlasts_practice(ruling["fight"]) else step)
            if not (is_new or (record and not record["digest"])):
                raise Refused("conflict")
            return
        if not (past.is_complete() and before):
            raise Refused("conflict")
        try:
            _, then, _ = journal.commit_at(before)
            sheet, synced = store.identity["sheet"], store.clock_synced
            now = past.replayed(then["condition"], journal.entry_at, sheet, store.health, synced)
        except (ValueError, Damaged):
            raise Refused("conflict")
        if "stuns" in effect.condition["values"]:  # the wearer's own setting
            now["values"]["stuns"] = effect.condition["values"]["stuns"]
        effect.condition, effect.entry["again"] = now, True

    def _look_back(self, past: Past) -> tuple[int | None, bool]:
        """The offset of the effect before those added, and whether nothing kept it from more."""
        offset: int | None = self._store.state.get("last_result")
        try:
            for _ in range(_FARTHEST_BACK):
                if past.is_complete() or not offset:
                    return offset, True
                entry = self._store.journal.entry_at(offset)
                past.add(offset, entry)
                offset = entry.get("earlier")
        except Damaged:
            pass  # the journal no longer reaches back this far
        return offset, False

    def _recast(self, effect: Effect, given: Casting, is_new: bool) -> None:
        """Another sheet for the character, or another character for the player."""
        identity = self._store.read_identity()
        monsters, old = given.get("monsters"), identity["sheet"]
        worn = None if is_new else part_named(identity["name"], monsters)
        cast_as(identity, worn or given)
        if worn:
            identity["wearer"] = part_of(given)
        elif identity.pop("wearer", None):  # the monster has been taken away
            effect.take(unmasking(self._store.phase()))
        identity["opening_bytes"], identity["monsters"] = given["opening_bytes"], monsters
        if is_new:
            number, journal_id, key = shaped(
                [given["number"], given["volume"], given["key"]], int, int, bytes
            )
            if len(key) != KEY_BYTES:
                raise ValueError("not a key")
            identity["keys"]["badge"] = wrap_key(identity["keys"]["badge"], journal_id, key)
            identity["number"], identity["volume"] = number, journal_id
            identity.pop("office", None)
            effect.take(Step([["reset"]]))
            effect.close(self._store.fights.all())
        else:
            new = identity["sheet"]
            changed = [key for key in effect.condition["values"] if old.get(key) != new.get(key)]
            effect.take(Step([["unset", key] for key in sorted(changed)]))
        effect.document = (IDENTITY, identity)

    def _last_serial_that_matters(self) -> int:
        """Of the last commit that is a fight's or an order's. Raises `Damaged`."""
        store = self._store
        offsets = [record["last"] for record in store.fights.all()]
        latest = max([store.state.get("last_result", 0)] + offsets)
        return store.journal.commit_at(latest)[0] if latest else 0


def part_of(whole: Part) -> Part:
    return {"name": whole["name"], "alias": whole["alias"], "sheet": whole["sheet"]}


def part_named(name: str, parts: list[Part] | None) -> Part | None:
    return next((each for each in parts or () if each["name"] == name), None)


def cast_as(identity: Identity, part: Part) -> None:
    shaped([part["name"], part["alias"], part["sheet"]["abilities"]], str, str, dict)
    identity["name"], identity["alias"] = part["name"], part["alias"]
    identity["sheet"] = part["sheet"]

"""Carries out orders, each once. An order, its effect and its number are one commit."""

from __future__ import annotations

from touche.codec.cbor import Malformed, shaped
from touche.orders.announcement import Announcement
from touche.orders.effect import Effect, Refused
from touche.orders.history import Step
from touche.orders.order import (
    BROADCASTS,
    DONE,
    KNOWN,
    Order,
    strongest,
)
from touche.rules.character import changes_of
from touche.rules.rulebook import OWN, OWN_FORMAT
from touche.store.formats import RULES, Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.orders.order import SealedOrder
    from touche.store.character import CharacterStore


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
            from touche.orders.rulings import apply_ruling

            apply_ruling(store, effect, argument, order.official)
        elif kind in ("sheet", "character"):
            from touche.orders.casting import recast

            recast(store, effect, argument, kind == "character")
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

    def _last_serial_that_matters(self) -> int:
        """Of the last commit that is a fight's or an order's. Raises `Damaged`."""
        store = self._store
        offsets = [record["last"] for record in store.fights.all()]
        latest = max([store.state.get("last_result", 0)] + offsets)
        return store.journal.commit_at(latest)[0] if latest else 0

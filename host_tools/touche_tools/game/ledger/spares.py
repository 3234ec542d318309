"""Spare badges: what one begins with, and so which fights it can still take a ruling on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from touche.codec.cbor import decode_at, encode
from touche.orders.history import fight_settled_by
from touche.orders.order import CONSOLE_NUMBER, PAPER
from touche.rules.character import fresh_condition
from touche.rules.phases import PRACTICE, RUNNING
from touche.store.formats import FOLDER, HEADER, IDENTITY, JOURNAL, pack_entry
from touche.store.journal import SPAN, segment_path
from touche.store.records import SETTLED
from touche_tools.game import badge_copy
from touche_tools.game.badge_data import FIRST_PLACE
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.entries import Entries
from touche_tools.game.ledger.fights import Fights
from touche_tools.game.ledger.journals import Journal, Journals, Parent
from touche_tools.game.ledger.standing import condition_at

_MOST_EFFECTS = 60  # a few seconds on the cable
_MOST_BYTES = 32_000
_RESTORED = {"event": "restored"}
_NOT_COPIED = ("moves", "start", "previous")


class Effect(NamedTuple):
    changes: Values  # the clock, and the condition afterwards
    record: Any  # as the badge stored it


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
    _entries: Entries
    _journals: Journals
    _fights: Fights
    _broadcasts: Broadcasts

    def made_from(self, old: Journal, fresh: dict[str, bytes]) -> Spare:
        """`fresh` is what the character would be issued with now."""
        state = _less_what_it_missed(badge_copy.replay(fresh).state, old)
        condition = condition_at(old, self._broadcasts.timeline(), state["clock"])
        is_cleared = state.get("phase") == PRACTICE != self._broadcasts.phase()
        if is_cleared and condition != fresh_condition():  # so that it is not cleared again
            kept = {key: part for key, part in condition.items() if key != "shelved"}
            condition["kept"] = [state["clock"], kept]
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
        copied = {fight_settled_by(effect.record) for effect in self.inherited(journal)[1:]}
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
            if fight_settled_by(entry.record)
        )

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


def _less_what_it_missed(state: Values, old: Journal) -> Values:
    """A new day, and a practice's two ends, change the condition: the spare must yet obey them."""
    broadcasts = dict(state.get("decrees", {}))
    if old.status and "day" in broadcasts and old.status.ranks.get("day", 0) < broadcasts["day"][0]:
        del broadcasts["day"]
    was_in_practice = old.status and old.status.phase == PRACTICE
    if old.status and "phase" in state and was_in_practice != (state["phase"] == PRACTICE):
        del broadcasts["phase"]
        state = {k: v for k, v in state.items() if k not in ("paused", "planned", "schedule")}
        state["phase"] = PRACTICE if was_in_practice else RUNNING
    return state | {"decrees": broadcasts}


def _as_worn(fresh: dict[str, bytes], old: Journal) -> dict[str, bytes]:
    """The condition is that of whichever monster its wearer had taken."""
    identity = badge_copy.identity_in(fresh)
    assert identity
    for monster in identity["monsters"]:
        if old.status and monster["name"] == old.status.name:
            wearer = {key: identity[key] for key in monster}
            worn = identity | monster | {"wearer": wearer}
            return fresh | {FOLDER + IDENTITY: HEADER + pack_entry(worn)}
    return fresh

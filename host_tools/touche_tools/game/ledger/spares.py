"""A spare's journal: the last effects of the badge that it replaces, then the last known state."""

from dataclasses import dataclass
from typing import Any

from touche.codec.cbor import decode_at, encode
from touche.orders.rulings import PAPER
from touche.orders.sealing import ARGUMENT, CONSOLE_NUMBER, KIND
from touche.rules.character import fresh_condition
from touche.store.formats import FOLDER, HEADER, IDENTITY, JOURNAL, pack_entry
from touche.store.journal import SPAN, segment_path
from touche.store.life import PRACTICE
from touche.store.records import SETTLED
from touche_tools.game import badge_copy
from touche_tools.game.badge_data import FIRST_PLACE
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger, decreeing, entries, fights, standing, volumes
from touche_tools.game.ledger.volumes import Parent, Volume

_MOST_EFFECTS = 60  # a few seconds on the cable
_MOST_BYTES = 32_000
_RESTORED = {"event": "restored"}

Effect = list[Values]  # its changes (clock and condition) and its record


@dataclass(frozen=True)
class Spare:
    files: dict[str, bytes]
    begins: int
    parent: Parent
    effects: list[Effect]  # the first only as a starting point


def made_from(ledger: Ledger, old: Volume, fresh: dict[str, bytes]) -> Spare:
    """`fresh` is what the character would be issued with now."""
    state = _less_what_it_missed(badge_copy.replay(fresh).state, old)
    condition = standing.condition_at(old, decreeing.made(ledger), state["clock"])
    # With entries missing, working the condition out again would lose whatever they did.
    effects = _last_effects(ledger, old) if old.is_whole else []
    effects = effects or [[{"clock": state["clock"], "condition": condition}, {}]]

    segment, place = HEADER, None
    for serial, (changes, record) in enumerate(effects):
        entry = [changes, record] if serial else [state | changes, {"event": "copied"}]
        earlier, place = place, SPAN + len(segment)
        segment += pack_entry([serial, entry[0], entry[1] | {"earlier": earlier}])
    state |= {"condition": condition, "restored": True, "last_result": place}
    state["collected"] = FIRST_PLACE + SPAN
    if effects[0][1].get("event") != "issued":
        state["partial"] = True
    journal = {
        segment_path(FOLDER + JOURNAL, 1): segment,
        segment_path(FOLDER + JOURNAL, 2): HEADER + pack_entry([len(effects), state, _RESTORED]),
    }
    parent = Parent(*old.key, old.known_to, _last_obeyed(ledger, old))
    return Spare(_as_worn(fresh, old) | journal, len(effects), parent, effects)


def intend(ledger: Ledger, spare: Spare, volume: int, badge: str) -> None:
    number = spare.parent.number
    volumes.intend(
        ledger,
        number,
        "spare",
        volume=volume,
        badge=badge,
        begins=spare.begins,
        parent=spare.parent,
    )
    packed = b"".join(map(encode, spare.effects))  # one list would be nested too deep to decode
    ledger.execute("INSERT INTO inheritances VALUES (?, ?, ?)", (number, volume, packed))


def inherited(ledger: Ledger, volume: Volume) -> list[Effect]:
    query = "SELECT entries FROM inheritances WHERE number = ? AND volume = ?"
    (packed,) = ledger.execute(query, volume.key).fetchone() or (b"",)
    effects, at = [], 0
    while at < len(packed):
        effect, at = decode_at(packed, at)
        effects.append(effect)
    return effects


def lineage(ledger: Ledger, volume: Volume) -> list[tuple[Volume, Volume]]:
    """Each volume that this one stands in for, with the spare that was made from it."""
    pairs = []
    while volume.origin == "spare" and volume.parent_volume is not None:
        parent = volumes.find(ledger, volume.number, volume.parent_volume)
        assert parent
        pairs.append((parent, volume))
        volume = parent
    return pairs


def can_rule(ledger: Ledger, volume: Volume, fight: bytes) -> bool:
    """False if the badge would take the fight for new, though its condition has it already."""
    copied = {_settles(record) for _, record in inherited(ledger, volume)[1:]}
    if volume.origin == "restored" or fight in copied:
        return True
    if any(_may_lie_in_a_gap(ledger, fight, *pair) for pair in lineage(ledger, volume)):
        return False
    limits = {old.volume: spare.parent_serial or 0 for old, spare in lineage(ledger, volume)}
    effects = "fight = ? AND number = ? AND volume != ? AND kind IN ('result', 'order')"
    return not any(
        entry.serial <= limits.get(entry.volume, entry.serial)
        for entry in entries.where(ledger, effects, fight, *volume.key)
        if _settles(entry.record)
    )


def _may_lie_in_a_gap(ledger: Ledger, fight: bytes, old: Volume, spare: Volume) -> bool:
    """The spare has the condition on a card, and a master who is still out has the records."""
    found = fights.find(ledger, fight)
    if old.whole_to >= (spare.parent_serial or 0) or found is None or found.system == PAPER:
        return False
    if old.card and any(e.id == fight.hex() and e.status != SETTLED for e in old.card.open):
        return False
    own = entries.where(ledger, "fight = ? AND number = ?", fight, old.number)
    if any(entry.volume != old.volume or entry.kind == "result" for entry in own):
        return False  # so it is known where its outcome lies
    return found.clock <= min(spare.made_at or 0, max(old.heard or 0, old.last_clock or 0))


def _less_what_it_missed(state: Values, old: Volume) -> Values:
    """A new day and the end of practice change the condition, so the spare must yet obey them."""
    decrees = dict(state.get("decrees", {}))
    if old.card and "day" in decrees and old.card.ranks.get("day", 0) < decrees["day"][0]:
        del decrees["day"]
    if old.card and old.card.phase == PRACTICE != state.get("phase", PRACTICE):
        del decrees["phase"]
        state = {key: value for key, value in state.items() if key not in ("paused", "planned")}
        state["phase"] = PRACTICE
    return state | {"decrees": decrees}


def _settles(record: Values) -> Any:
    if "result" in record:
        return record["fight"]
    order = record.get("order")
    is_first = order and order[KIND] == "ruling" and not record.keys() & {"refused", "again"}
    return order[ARGUMENT]["fight"] if order and is_first else None


def _last_effects(ledger: Ledger, old: Volume) -> list[Effect]:
    own = entries.where(ledger, "number = ? AND volume = ? AND kind IS NOT NULL", *old.key)
    if old.held < (old.last_serial or 0) - (old.begins or 0) + 1:
        return []
    if any(entry.kind == "nonsense" for entry in own):
        return []
    effects = inherited(ledger, old) + [
        [
            {"clock": entry.clock, "condition": entry.changes["condition"]},
            {
                key: v
                for key, v in entry.record.items()
                if key not in ("moves", "start", "previous")
            },
        ]
        for entry in own
        if "condition" in entry.changes and ("earlier" in entry.record)
    ]
    if old.origin == "character":
        clock = old.made_at or 0
        effects.insert(0, [{"clock": clock, "condition": fresh_condition()}, {}])
    effects = effects[-_MOST_EFFECTS - 1 :]
    while sum(len(encode(effect)) for effect in effects) > _MOST_BYTES:
        effects.pop(0)
    return effects


def _last_obeyed(ledger: Ledger, old: Volume) -> int:
    recorded = entries.where(ledger, "number = ? AND volume = ? AND kind = 'order'", *old.key)
    held = [entry.changes.get("obeyed") for entry in recorded] + [old.card and old.card.obeyed]
    numbers = [each.get(str(CONSOLE_NUMBER)) for each in held if isinstance(each, dict)]
    return max((each for each in numbers if isinstance(each, int)), default=0)


def _as_worn(fresh: dict[str, bytes], old: Volume) -> dict[str, bytes]:
    """The condition is that of whichever monster its wearer had taken."""
    identity = badge_copy.identity_in(fresh)
    assert identity
    for monster in identity["monsters"]:
        if old.card and monster["name"] == old.card.name:
            return fresh | {FOLDER + IDENTITY: HEADER + pack_entry(identity | monster)}
    return fresh

"""A master's ruling on a fight, which may have had its effect already."""

from __future__ import annotations

from touche.orders.effect import Refused
from touche.orders.history import Past, Step
from touche.orders.order import CONSOLE_NUMBER, PAPER
from touche.store.formats import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.orders.effect import Effect
    from touche.orders.order import Ruling
    from touche.store.character import CharacterStore

_FARTHEST_BACK = 300  # effects; reading more could take the chip longer than its watchdog allows


def apply_ruling(store: CharacterStore, effect: Effect, ruling: Ruling, official: int) -> None:
    """Adds it to `effect`. Raises `Refused`."""
    journal = store.journal
    if store.number not in (ruling["a"], ruling["b"]) or not ruling["rank"] > []:
        raise ValueError("a ruling on other badges' fight")
    record = store.fights.get(ruling["fight"])
    effect.close([record] if record else [])
    effect.changes.update(store.fights.handing_over([record] if record else []))

    past = Past(store.number, ruling, effect.entry["at"])
    before, has_seen_all = _look_back(store, past)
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


def _look_back(store: CharacterStore, past: Past) -> tuple[int | None, bool]:
    """The offset of the effect before those added, and whether nothing kept it from more."""
    offset: int | None = store.state.get("last_result")
    try:
        for _ in range(_FARTHEST_BACK):
            if past.is_complete() or not offset:
                return offset, True
            entry = store.journal.entry_at(offset)
            past.add(offset, entry)
            offset = entry.get("earlier")
    except Damaged:
        pass  # the journal no longer reaches back this far
    return offset, False

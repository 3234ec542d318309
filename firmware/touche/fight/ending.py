"""A fight's last commit, which holds its outcome and that outcome's effect together."""

from __future__ import annotations

from touche.link.crypto import digest
from touche.rules.fields import merged
from touche.store.records import FOR_MASTER, SETTLED, key_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.fight.fight import Fight
    from touche.rules.requests import Values
    from touche.store.life import Life
    from touche.store.records import Records

_DIGEST_BYTES = 4


def conclude(life: Life, records: Records, fight: Fight, head: Values, entry: Values) -> Values:
    """Completes the head and the entry, and returns what else changes with them."""
    if fight.foul:
        head["status"], entry["foul"] = FOR_MASTER, fight.foul.party
        return {}
    assert fight.result
    draft = life.draft()
    try:
        draft.apply(fight.result[fight.side]["changes"], fight.settings, head["system"], fight.peer)
    except ValueError:  # a master has meanwhile taken away what it had at stake
        head["status"], entry["note"] = FOR_MASTER, "unapplied"
        return {}
    head["status"], head["stakes"] = SETTLED, []
    entry["result"], head["digest"] = fight.result, digest(fight.result)[:_DIGEST_BYTES]
    entry["about"] = {key: head[key] for key in ("system", "side", "peer", "alias", "forced")}
    entry["about"]["clock"] = life.now
    changes: Values = {"condition": draft.condition}
    for ally in records.heads():
        if ally.get("joins") == fight.id:
            changes[key_of(ally["id"])] = merged(
                ally, {"share": fight.result[ally["with"]]["wound"], "due": True}
            )
    return changes

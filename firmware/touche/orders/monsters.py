"""Taking a monster, and leaving it: the wearer's own choices. Each raises `OSError`."""

from __future__ import annotations

from touche.orders.casting import cast_as, part_named, part_of
from touche.orders.effect import Effect
from touche.orders.history import Step, unmasking
from touche.store.formats import IDENTITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.store.character import CharacterStore


def take_monster(store: CharacterStore, name: str) -> None:
    identity = store.read_identity()
    effect = Effect(store, {"event": "monster", "value": name})
    if not part_named(identity["name"], identity["monsters"]):
        identity["wearer"] = part_of(identity)
        effect.take(Step([["shelve"]]))
    effect.take(Step([["reset"]]))
    monster = part_named(name, identity["monsters"])
    assert monster
    cast_as(identity, monster)
    effect.document = (IDENTITY, identity)
    effect.commit()


def leave_monster(store: CharacterStore) -> None:
    """Back to the wearer's own character, as they left it."""
    identity = store.read_identity()
    wearer = identity.pop("wearer")
    assert wearer
    cast_as(identity, wearer)
    effect = Effect(store, {"event": "unmasked"})
    effect.take(unmasking(store.phase()))
    effect.document = (IDENTITY, identity)
    effect.commit()

"""Gives a badge another sheet, or another character."""

from __future__ import annotations

from touche.codec.cbor import shaped
from touche.link.crypto import KEY_BYTES
from touche.orders.history import Step, unmasking
from touche.orders.order import wrap_key
from touche.store.formats import IDENTITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from touche.orders.effect import Effect
    from touche.store.character import CharacterStore
    from touche.store.records import Identity, Part

    class Casting(Part):
        """The argument of `sheet`; that of `character` has the last three keys too."""

        opening_bytes: int
        monsters: NotRequired[list[Part] | None]
        number: int
        volume: int
        key: bytes  # wrapped under the old one


def recast(store: CharacterStore, effect: Effect, given: Casting, is_new: bool) -> None:
    """Another sheet for the character, or another character for the player."""
    identity = store.read_identity()
    monsters, old = given.get("monsters"), identity["sheet"]
    worn = None if is_new else part_named(identity["name"], monsters)
    cast_as(identity, worn or given)
    if worn:
        identity["wearer"] = part_of(given)
    elif identity.pop("wearer", None):  # the monster has been taken away
        effect.take(unmasking(store.phase()))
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
        effect.close(store.fights.all())
    else:
        new = identity["sheet"]
        changed = [key for key in effect.condition["values"] if old.get(key) != new.get(key)]
        effect.take(Step([["unset", key] for key in sorted(changed)]))
    effect.document = (IDENTITY, identity)


def part_of(whole: Part) -> Part:
    return {"name": whole["name"], "alias": whole["alias"], "sheet": whole["sheet"]}


def part_named(name: str, parts: list[Part] | None) -> Part | None:
    return next((each for each in parts or () if each["name"] == name), None)


def cast_as(identity: Identity, part: Part) -> None:
    shaped([part["name"], part["alias"], part["sheet"]["abilities"]], str, str, dict)
    identity["name"], identity["alias"] = part["name"], part["alias"]
    identity["sheet"] = part["sheet"]

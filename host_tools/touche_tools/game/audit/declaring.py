"""Whether the sheet that a badge brought into a fight is the one that it should have."""

from collections.abc import Iterable

from touche.codec.cbor import decode_at
from touche.link.messages import Party, Terms
from touche.rules import systems
from touche.rules.character import Character
from touche.rules.fields import DERIVED, RUNNING
from touche.rules.system import COMMON_FIELDS
from touche_tools.game.audit.conditions import is_unsure
from touche_tools.game.audit.evidence import Entry
from touche_tools.game.house_rules import Values


def misdeclared(entry: Entry, characters: Iterable[Character]) -> tuple[int, Values]:
    """For a fight's first entry: the opponent's number, and [declared, expected] by field.

    The badge may have been any of the `characters`, so the nearest counts.
    """
    moves = entry.record["moves"]
    terms = Terms.parse(decode_at(moves[0], 0)[0][1])
    declared, peer = terms.party.sheet, terms.target
    if terms.party.number != entry.number:
        declared, peer = Party.parse(decode_at(moves[1], 0)[0][1]).sheet, terms.party.number
        if terms.system == systems.JOIN:
            return peer, {}  # the victim only passes the share on
    if terms.system not in systems.NAMES:
        return peer, {}
    found = (_differences(terms.system, declared, character, peer) for character in characters)
    return peer, min(found, key=len, default={})


def _differences(name: str, declared: Values, character: Character, peer: int) -> Values:
    system, found = systems.load(name), {}
    expected = system.sheet_for(character, peer)
    if declared == expected:
        return {}
    for field, (kind, default, _) in (COMMON_FIELDS | system.fighter).items():
        has, should = declared.get(field, default), expected.get(field, default)
        if kind in (RUNNING, DERIVED) and is_unsure(character.condition):
            continue  # its timers may have moved since they were stored
        if has != should:
            found[field] = [has, should]
    return found

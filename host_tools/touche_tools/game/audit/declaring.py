"""Whether the sheet that a badge brought into a fight is the one that it should have."""

from collections.abc import Iterable

from touche.codec.cbor import decode_at
from touche.link.messages import Party, Terms
from touche.rules import systems
from touche.rules.character import LADDER, Character
from touche.rules.fields import DERIVED, RUNNING
from touche.rules.system import System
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
    if terms.system not in (*systems.NAMES, *systems.OWN):
        return peer, {}
    system, found = systems.load(terms.system), []
    rules = entry.record["start"]["rules"]
    settings = system.settings_for(rules) if LADDER in rules else {}
    for character in (each for each in characters if each.own or not settings):
        found.append(_differences(system, settings, declared, character, peer))
        if not found[-1]:
            break
    return peer, min(found, key=len, default={})


def _differences(
    system: System, settings: Values, declared: Values, character: Character, peer: int
) -> Values:
    found: Values = {}
    expected = system.sheet_for(character, peer, settings)
    if declared == expected:
        return {}
    for field, (kind, default, _) in system.fields(settings).items():
        has, should = declared.get(field, default), expected.get(field, default)
        if kind in (RUNNING, DERIVED) and is_unsure(character.condition):
            continue  # its timers may have moved since they were stored
        if field == "numbers":  # all that its formulas read, packed
            told, true = (settings["layout"].named({field: each}) for each in (has, should))
            found |= {
                f"declared.{name}": [told[name], true[name]]
                for name in true
                if told[name] != true[name]
            }
        elif has != should:
            found[field] = [has, should]
    return found

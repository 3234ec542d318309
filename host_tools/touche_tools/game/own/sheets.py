"""A character's part of a game's own rules."""

from collections.abc import Mapping
from typing import Any

from touche.rules.fields import Invalid, whole
from touche.rules.own.book import ATTRIBUTE, CONDITION, CONTEST, COUNTER, ITEM, MOST, OwnRules
from touche.rules.own.layout import FIRST_KEY, STATE, Layout
from touche.rules.rulebook import OWN
from touche_tools.game.own.vocabulary import KINDS, Values, one_among
from touche_tools.game.text_fields import Field
from touche_tools.language import _

LISTS = {"items": ITEM, "conditions": CONDITION}
MOST_HELD = 40  # in each list of a sheet; play may bring more

# What any fighter may say besides: its ladder's fields, ailments, and a strength that items raised.
_FIGHTERS_BYTES = 96


def own_fields(rulebook: Mapping[str, Any]) -> dict[str, Field]:
    """The numbers that a sheet may have under these rules."""
    fields = {}
    if OWN in rulebook:
        fields["protection"] = whole(0, 0, 99)
        own = OwnRules(rulebook[OWN])
        if own.game()["hits"]:
            fields["hits"] = whole(1, 1, 999)
        for name in own.names(ATTRIBUTE):
            entry = own.get(ATTRIBUTE, name)
            fields[name] = whole(entry["default"], entry["min"], entry["max"])
        for name in own.names(COUNTER):
            fields[name] = whole(own.get(COUNTER, name)["default"], 0, MOST)
    return fields


def held(table: Mapping[str, Any], rulebook: Mapping[str, Any], where: str) -> Values:
    """Those of its `LISTS` that the table has, spelled as declared. Raises `Invalid`."""
    lists = {}
    for key, kind in LISTS.items():
        if names := table.get(key):
            if not isinstance(names, list) or len(names) > MOST_HELD:
                raise Invalid(
                    _(
                        "{where}.{key}: must be a list of at most {most} names, not {names!r:.80}"
                    ).format(where=where, key=key, most=MOST_HELD, names=names)
                )
            known = OwnRules(rulebook[OWN]).names(kind) if OWN in rulebook else []
            lists[key] = [
                one_among(name, known, _(KINDS[kind]), f"{where}.{key}") for name in names
            ]
    if "conditions" in lists:
        lists["conditions"] = list(dict.fromkeys(lists["conditions"]))
    return lists


def bytes_on_the_air(rulebook: Mapping[str, Any]) -> int:
    """The most that own rules add to a fighter's first message, whatever the character holds."""
    if OWN not in rulebook:
        return 0
    own = OwnRules(rulebook[OWN])
    packs = [own.get(CONTEST, name)["pack"] for name in own.names(CONTEST)]
    packs += [own.get(ITEM, name)["use"] for name in own.names(ITEM)]
    packs.append(rulebook["systems"]["join"][""]["pack"])
    sizes = [Layout(pack).size for pack in packs if pack]
    return _FIGHTERS_BYTES + max(*sizes, 2 * (FIRST_KEY - STATE + len(own.names(ITEM))))

"""A game's own rules as its masters wrote them, checked and with their defaults."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from touche.rules.fields import Invalid, filled, flag, whole
from touche.rules.own.book import ATTRIBUTE, CONDITION, COUNTER, DAY, FIGHT, ITEM, MOST, NEVER
from touche.rules.own.ladder import MOST_STATES
from touche_tools.game.own import contests
from touche_tools.game.own.effects import read_effect
from touche_tools.game.own.formulas import DICE, FOES, Scope
from touche_tools.game.own.vocabulary import (
    BUILT_IN,
    TEXT,
    Values,
    Vocabulary,
    distinct,
    key_of,
    listed,
    named_tables,
    one_among,
    table_of,
)
from touche_tools.game.text_fields import Field, one_of
from touche_tools.language import _

MOST_NUMBERS, MOST_ITEMS, MOST_CONDITIONS = 16, 32, 16  # the first is of attributes and counters
DEAD = "dead"  # as what a state `becomes`
ADDABLE = ("strength", "protection", "hits")  # besides the game's attributes

MINUTES = whole(0, 0, 10_080)
_NAMING = {
    "attributes": (ATTRIBUTE, MOST_NUMBERS),
    "counters": (COUNTER, MOST_NUMBERS),
    "items": (ITEM, MOST_ITEMS),
    "conditions": (CONDITION, MOST_CONDITIONS),
}
SECTIONS = (*_NAMING, contests.SECTION)
# Keys of sections that every game has.
HEALTH: dict[str, Field] = {
    "hits": flag(False),
    "respawn_minutes": MINUTES,
    "self_inflicted": flag(False),
}
FIELD: dict[str, Field] = {"handing_over": flag(True), "searching": flag(True)}
STATES = "states"

# A sheet and a stored condition hold attributes and counters beside these.
_SHEETS_KEYS = (
    "name alias number faction abilities items conditions wearers dead stunned caught disputed"
    " stuns ribbon changed hurt adds restraints most_hits allies dice"
)
_OF_A_FIGHT = ("attacker", "move", "edge", "power", "wins", "lead", "roll", "round", FOES)


@dataclass(frozen=True)
class OwnTables:
    attributes: dict[str, Values] = field(default_factory=dict)
    counters: dict[str, Values] = field(default_factory=dict)
    items: dict[str, Values] = field(default_factory=dict)
    conditions: dict[str, Values] = field(default_factory=dict)
    contests: dict[str, Values] = field(default_factory=dict)
    states: list[Values] = field(default_factory=list)  # none for the usual five
    hits: bool = False
    respawn_minutes: int = 0
    self_inflicted: bool = False
    handing_over: bool = True
    searching: bool = True
    is_needed: bool = False  # though nothing above may be set: by `protection`, or a house rule

    def __bool__(self) -> bool:
        return self != OwnTables(handing_over=self.handing_over, searching=self.searching)


def read_tables(document: Mapping[str, Any], taken: Collection[str], is_needed: bool) -> OwnTables:
    """`taken` are the sheet's fields of the systems that are on. Raises `Invalid`."""
    health = _part_of(document, "health", HEALTH)
    vocabulary = _vocabulary(document, taken)
    scope = Scope(vocabulary)
    if not health["hits"]:
        scope = scope.without(_("the game has none; set `hits = true` under [health]"), "hits")
    alone = scope.without(_("it is known only in a contest"), *_OF_A_FIGHT)

    def each(section: str) -> list[tuple[str, Any, str]]:
        tables = document.get(section, {})
        return [(name, table, f"{section}.{name}") for name, table in tables.items()]

    return OwnTables(
        {name: _attribute(table, where) for name, table, where in each("attributes")},
        {name: _counter(table, where) for name, table, where in each("counters")},
        {name: _item(table, alone, where) for name, table, where in each("items")},
        {name: _condition(table, alone, where) for name, table, where in each("conditions")},
        contests.read_contests(document.get(contests.SECTION, {}), scope),
        _states(document.get("health", {})),
        **health,
        **_part_of(document, "field", FIELD),
        is_needed=is_needed,
    )


def _part_of(document: Mapping[str, Any], section: str, fields: dict[str, Field]) -> Values:
    return _checked(fields, document.get(section, {}), section)


def _checked(fields: dict[str, Field], table: Mapping[str, Any], where: str) -> Values:
    return filled(fields, {key: table[key] for key in fields if key in table}, where)


def _vocabulary(document: Mapping[str, Any], taken: Collection[str]) -> Vocabulary:
    vocabulary, abilities = Vocabulary(), document.get("abilities", {})
    abilities = abilities if isinstance(abilities, dict) else {}
    for section, (kind, most) in _NAMING.items():
        for name in named_tables(document.get(section, {}), most, section):
            where = f"{section}.{name}"
            vocabulary.add(kind, name, where)
            if name in taken or (kind in (ATTRIBUTE, COUNTER) and name in _SHEETS_KEYS.split()):
                raise Invalid(
                    _("{where}: a sheet has {name!r} already; choose another name").format(
                        where=where, name=name
                    )
                )
            if key_of(name) in map(key_of, abilities):
                raise Invalid(_("{where}: an ability has this name already").format(where=where))
    count = len(vocabulary.names(ATTRIBUTE) + vocabulary.names(COUNTER))
    if count > MOST_NUMBERS:
        raise Invalid(
            _("counters: a badge holds at most {most} with the attributes, not {count}").format(
                most=MOST_NUMBERS, count=count
            )
        )
    vocabulary.add_abilities(abilities)
    return vocabulary


def _attribute(given: Any, where: str) -> Values:
    table = table_of(given, ("default", "min", "max"), where)
    default = _checked({"default": whole(0, -MOST, MOST)}, table, where)["default"]
    low = _checked({"min": whole(min(0, default), -MOST, MOST)}, table, where)["min"]
    high = _checked({"max": whole(MOST, low, MOST)}, table, where)["max"]
    usual = whole(max(low, min(0, high)), low, high)
    return _checked({"default": usual}, table, where) | {"min": low, "max": high}


def _counter(given: Any, where: str) -> Values:
    fields = {"default": whole(0, 0, MOST), "refill": one_of(NEVER, FIGHT, DAY)}
    return _checked(fields, table_of(given, fields, where), where)


def _item(given: Any, scope: Scope, where: str) -> Values:
    table = table_of(given, ("adds", "use"), where)
    use = read_effect(table["use"], scope, f"{where}.use") if "use" in table else None
    return {"adds": _adds(table, scope, where), "use": use}


def _condition(given: Any, scope: Scope, where: str) -> Values:
    fields = {"minutes": MINUTES, "helpless": flag(False), "self_inflicted": flag(False)}
    table = table_of(given, (*fields, "adds", "ends", "prompt"), where)
    condition = _checked(fields, table, where) | {"prompt": _prompt(table, where), "ends": None}
    if "ends" in table:
        if not condition["minutes"]:
            raise Invalid(
                _("{where}.ends: with no `minutes`, it never ends by itself").format(where=where)
            )
        scope = scope.without(_("a badge that is alone cannot throw dice fairly"), DICE)
        condition["ends"] = read_effect(table["ends"], scope, f"{where}.ends")
    return condition | {"adds": _adds(table, scope, where)}


def _adds(table: Mapping[str, Any], scope: Scope, where: str) -> dict[str, int]:
    given, where = table.get("adds", {}), f"{where}.adds"
    if not isinstance(given, dict):
        raise Invalid(
            _("{where}: must be names with amounts, as in {{ strength = 1 }}").format(where=where)
        )
    known, adds = [*scope.vocabulary.names(ATTRIBUTE), *ADDABLE], {}
    for word, amount in given.items():
        term = scope.vocabulary.find(word)
        if term and term.name not in known:
            raise Invalid(
                _("{where}: reaches attributes, {addable}; not {word!r}").format(
                    where=where, addable=", ".join(ADDABLE), word=word
                )
            )
        name = term.name if term else one_among(word, known, _("attribute"), where)
        if term and term.kind == BUILT_IN and name in scope.unknown:
            raise Invalid(f"{where}.{word}: {scope.unknown[name]}")
        if name in adds:
            raise Invalid(_("{where}: {name!r} stands twice").format(where=where, name=name))
        adds[name] = amount
    return filled(dict.fromkeys(adds, whole(0, -99, 99)), adds, where)


def _prompt(table: Mapping[str, Any], where: str) -> str:
    return TEXT.check(table["prompt"], f"{where}.prompt") if table.get("prompt", "") != "" else ""


def _states(health: Mapping[str, Any]) -> list[Values]:
    if STATES not in health:
        return []
    fields = {"helpless": flag(False), "minutes": MINUTES}
    tables: dict[str, tuple[str, Mapping[str, Any]]] = {}
    for where, given in listed(health[STATES], MOST_STATES, "health.states"):
        table = table_of(given, ("name", "prompt", *fields, "becomes"), where)
        name = distinct(table.get("name"), tables, f"{where}.name")
        if key_of(name) == DEAD:
            raise Invalid(
                _('{where}.name: death is no state of the list; use `becomes = "dead"`').format(
                    where=where
                )
            )
        tables[name] = where, table
    if len(tables) < 2:
        raise Invalid(
            _("health.states: must be 2 to {most}, best first; not {count}").format(
                most=MOST_STATES, count=len(tables)
            )
        )
    states: list[Values] = []
    for name, (where, table) in tables.items():
        state = {"name": name, "prompt": _prompt(table, where)} | _checked(fields, table, where)
        if not states and (state["helpless"] or state["minutes"]):
            raise Invalid(
                _(
                    "{where}: the first state is the healthy one: no `helpless`, no `minutes`"
                ).format(where=where)
            )
        if bool(state["minutes"]) != ("becomes" in table):
            raise Invalid(
                _("{where}: `minutes` and `becomes` go together, and one is missing").format(
                    where=where
                )
            )
        others = [each for each in (*tables, DEAD) if each != name]
        state["becomes"] = None
        if "becomes" in table:
            state["becomes"] = one_among(
                table["becomes"], others, _("other state"), f"{where}.becomes"
            )
        states.append(state)
    return states

"""The forms of a game's own rules: what a sheet may hold, states of health, and contests."""

from touche.rules.character import DYING, HEALTHY, HEAVY
from touche.rules.own.book import DAY, FIGHT, MOST, NEVER
from touche.rules.own.ladder import MOST_STATES
from touche_tools.console.captions import Caption
from touche_tools.console.rules.fields import (
    Choice,
    Field,
    Flag,
    Formula,
    Number,
    Option,
    Several,
    options_of,
)
from touche_tools.console.rules.groups import Amounts, Group, Rows, as_table
from touche_tools.console.rules.toolkit import Toolkit
from touche_tools.game.house_rules import Values
from touche_tools.game.own import contests, tables

_USUAL_STATES = range(HEALTHY, DYING - 1, -1)


def attribute(kit: Toolkit) -> list[Field]:
    return [kit.make(Number, key, low=-MOST, high=MOST) for key in ("default", "min", "max")]


def counter(kit: Toolkit) -> list[Field]:
    return [kit.make(Number, "default", 0, high=MOST), kit.choice("refill", (NEVER, FIGHT, DAY))]


def item(kit: Toolkit) -> list[Field]:
    return [_adds(kit), _effect(kit, "use", wound=-1)]


def condition(kit: Toolkit) -> list[Field]:
    return [
        kit.make(Field, "prompt"),
        *kit.declared({"minutes": tables.MINUTES}),
        kit.make(Flag, "helpless", False),
        kit.make(Flag, "self_inflicted", False),
        _adds(kit),
        _effect(kit, "ends"),
    ]


def states(kit: Toolkit) -> Rows:
    state = kit.on("state")

    def fields_of(others: list[Option]) -> list[Field]:
        ends = [*others, *state.options("becomes", [tables.DEAD])]
        return [
            state.make(Field, "name", is_required=True),
            state.make(Field, "prompt"),
            state.make(Flag, "helpless", False),
            *state.declared({"minutes": tables.MINUTES}),
            state.make(Choice, "becomes", options=ends),
        ]

    usual: list[Values] = [{"name": kit.page.word(f"state.{-it}")} for it in _USUAL_STATES]
    for each in usual[-HEAVY:]:
        each["helpless"] = True
    return kit.rows(tables.STATES, MOST_STATES, fields_of, is_optional=True, first=usual)


def contest(kit: Toolkit) -> list[Field]:
    def switches(*keys: str) -> list[Field]:
        return kit.declared({key: contests.SWITCHES[key] for key in keys})

    def move(others: list[Option]) -> list[Field]:
        return _move(kit.on("move"), others)

    def result(others: list[Option]) -> list[Field]:
        return _result(kit.on("result"))

    return [
        *switches("forced", "quick"),
        kit.make(Formula, "power"),
        kit.make(Formula, "needs", is_optional=True),
        kit.make(Formula, "roll", is_optional=True),
        kit.make(Field, "alert", is_optional=True),
        *_seldom(switches("window", "helpless", "group", "menu", "rounds")),
        kit.rows("moves", contests.MOST_MOVES, move, is_optional=True),
        kit.rows("results", contests.MOST_ROWS, result, is_required=True),
    ]


def first_contest(kit: Toolkit) -> Values:
    """One that can be played as it is."""
    tie = {"when": kit.text("first.tie"), "both": {"wound": 1}}
    return {"power": kit.text("first.power"), "results": [tie, {"loser": {"wound": 2}}]}


def _seldom(fields: list[Field]) -> list[Field]:
    for each in fields:
        each.is_optional = True
    return fields


def _move(kit: Toolkit, others: list[Option]) -> list[Field]:
    costs = [Number(name, Caption(name), None, 0, MOST) for name in kit.names("counters")]
    return [
        kit.make(Field, "name", is_required=True),
        kit.make(Several, "beats", [], options=others),
        kit.make(Formula, "needs", is_optional=True),
        *[kit.make(Amounts, "costs", fields=costs, is_optional=True)] * bool(costs),
    ]


def _result(kit: Toolkit) -> list[Field]:
    def option(others: list[Option]) -> list[Field]:
        return [
            kit.make(Field, "name", is_required=True),
            kit.make(Formula, "needs", is_optional=True),
            *_consequences(kit),
        ]

    choose = kit.rows("choose", contests.MOST_OPTIONS, option, is_optional=True)
    return [kit.make(Formula, "when", if_empty=kit.text("always")), *_consequences(kit), choose]


def _consequences(kit: Toolkit) -> list[Field]:
    items = options_of(kit.names("items"))
    takes = kit.options("take", [contests.ANY]) + items
    nexts = kit.options("next", [contests.AGAIN]) + options_of(kit.names("contests"))
    return [
        *(_effect(kit, target) for target in contests.TARGETS),
        *[kit.make(Choice, "take", options=takes, is_optional=True, first=contests.ANY)]
        * bool(items),
        kit.make(Field, "text", is_optional=True),
        kit.make(Choice, "next", options=nexts, is_optional=True, first=contests.AGAIN),
        kit.make(Flag, "draw", False, is_optional=True, first=True),
    ]


def _effect(kit: Toolkit, key: str, wound: int = 1) -> Group:
    """It begins as that `wound`."""
    part = kit.on("effect")
    fields: list[Field] = [part.make(Formula, "wound", first=1)]
    fields += [part.make(Flag, flag, False, first=True) for flag in ("pierces", "kill")]
    if amounts := [Formula(name, Caption(name)) for name in kit.names("counters")]:
        fields.append(part.make(Amounts, "change", fields=amounts))
    for section, verbs in (("conditions", ("condition", "lift")), ("items", ("gain", "lose"))):
        if names := kit.names(section):
            options = options_of(names)
            fields += [part.make(Choice, it, options=options, first=names[0]) for it in verbs]
    return kit.make(Group, key, fields=_seldom(fields), is_optional=True, first={"wound": wound})


def _adds(kit: Toolkit) -> Amounts:
    has_hits = as_table(kit.values.get("health")).get("hits")
    titles = {key: kit.page.word(f"sheet.{key}") for key in tables.ADDABLE}
    titles = {key: title for key, title in titles.items() if has_hits or key != "hits"}
    titles |= {name: name for name in kit.names("attributes")}
    amounts = [Number(key, Caption(title), None, -99, 99) for key, title in titles.items()]
    return kit.make(Amounts, "adds", fields=amounts)

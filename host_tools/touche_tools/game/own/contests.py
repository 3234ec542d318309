"""The game file's `[contests]`, checked."""

from collections.abc import Collection, Mapping
from typing import Any

from touche.rules.fields import Invalid, filled, flag, whole
from touche.rules.own.book import ITEM, MOST
from touche.rules.systems.contest.match import MOST_ROUNDS
from touche_tools.game.own.effects import by_counter, read_effect
from touche_tools.game.own.formulas import DICE, Formula, Scope
from touche_tools.game.own.vocabulary import (
    TEXT,
    Values,
    distinct,
    key_of,
    listed,
    named_tables,
    one_among,
    table_of,
)
from touche_tools.game.text_fields import Label
from touche_tools.language import _

SECTION = "contests"
MOST_CONTESTS, MOST_MOVES, MOST_ROWS, MOST_OPTIONS = 8, 8, 16, 8
TARGETS = ("winner", "loser", "attacker", "victim", "both")  # in the order of `results`' constants
ANY, AGAIN = "any", "again"
OF_RESULTS = ("power", "wins", "lead")

SWITCHES = {
    "forced": flag(False),
    "window": flag(True),
    "helpless": flag(False),
    "group": flag(False),
    "menu": flag(True),
    "quick": flag(False),
    "rounds": whole(20, 1, MOST_ROUNDS),
}
_ALERT = Label(32)  # it is a headline
_KEYS = (*SWITCHES, "alert", "needs", "moves", "roll", "power", "results")
_CONSEQUENCES = (*TARGETS, "take", "text", "next", "draw")


def read_contests(given: Any, scope: Scope) -> dict[str, Values]:
    """Raises `Invalid`."""
    tables = named_tables(given, MOST_CONTESTS, SECTION)
    contests: dict[str, Values] = {}
    for name, table in tables.items():
        where = f"{SECTION}.{name}"
        if key_of(distinct(name, contests, where)) == AGAIN:
            raise Invalid(
                _("{where}: {name!r} is a word of the rules; choose another name").format(
                    where=where, name=name
                )
            )
        contests[name] = _Reader(scope, tables).contest(table, where)
    quick = [name for name, contest in contests.items() if contest["quick"]]
    if len(quick) > 1:
        raise Invalid(
            _("{section}.{name}.quick: the home screen starts {other!r} already").format(
                section=SECTION, name=quick[1], other=quick[0]
            )
        )
    return contests


def consequences(contest: Mapping[str, Any]) -> list[Values]:
    """Its rows of results, and all their options."""
    return [each for row in contest["results"] for each in (row, *row.get("choose", ()))]


def reached_from(name: str, contests: Mapping[str, Values]) -> list[str]:
    """That contest, and then those that `next` may lead to."""
    reached = [name]
    for each in reached:
        for consequence in consequences(contests[each]):
            if consequence.get("next", AGAIN) not in (AGAIN, *reached):
                reached.append(consequence["next"])
    return reached


class _Reader:
    """Of one contest."""

    def __init__(self, scope: Scope, contests: Collection[str]) -> None:
        self._scope = scope
        self._contests = contests

    def contest(self, given: Any, where: str) -> Values:
        table = table_of(given, _KEYS, where)
        if "roll" not in table:
            self._scope = self._scope.without(_("this contest has no `roll`"), "roll")
        in_a_round = self._scope.without(_("it is known only in `results`"), *OF_RESULTS)
        at_the_roll = in_a_round.without(_("it is not rolled yet"), "roll")
        at_the_moves = at_the_roll.without(_("no move is picked yet"), "move", "edge")
        at_the_moves = at_the_moves.without(_("`needs` here has no dice"), DICE)
        at_the_opening = at_the_moves.without(_("no round has begun yet"), "round")

        contest = filled(SWITCHES, {key: table[key] for key in SWITCHES if key in table}, where)
        contest["alert"] = (
            _ALERT.check(table["alert"], f"{where}.alert") if "alert" in table else ""
        )
        contest["needs"] = _optional(table, "needs", at_the_opening, where)
        contest["moves"] = self._moves(table.get("moves", []), at_the_moves, f"{where}.moves")
        contest["roll"] = _optional(table, "roll", at_the_roll, where)
        contest["power"] = in_a_round.formula(table.get("power", 0), f"{where}.power")
        rows = listed(table.get("results", []), MOST_ROWS, f"{where}.results")
        contest["results"] = [self._row(row, place) for place, row in rows]
        _check_together(contest, where)
        return contest

    def _moves(self, given: Any, scope: Scope, where: str) -> list[Values]:
        tables: dict[str, tuple[str, Mapping[str, Any]]] = {}
        for place, each in listed(given, MOST_MOVES, where):
            table = table_of(each, ("name", "beats", "needs", "costs"), place)
            tables[distinct(table.get("name"), tables, f"{place}.name")] = place, table
        moves: dict[str, Values] = {}
        for name, (place, table) in tables.items():
            written = table.get("beats", [])
            beaten = listed(
                [written] if isinstance(written, str) else written, MOST_MOVES, f"{place}.beats"
            )
            beats = [one_among(each, tables, _("move"), at) for at, each in beaten]
            for other in beats:
                if other == name or name in moves.get(other, {}).get("beats", ()):
                    raise Invalid(
                        _("{place}.beats: {name!r} and {other!r} cannot beat each other").format(
                            place=place, name=name, other=other
                        )
                    )
            costs = by_counter(table.get("costs", {}), scope, f"{place}.costs")
            filled(dict.fromkeys(costs, whole(0, 0, MOST)), costs, f"{place}.costs")
            needs = _optional(table, "needs", scope, place)
            moves[name] = {"name": name, "beats": beats, "needs": needs, "costs": costs}
        return list(moves.values())

    def _row(self, given: Any, where: str) -> Values:
        table = table_of(given, ("when", *_CONSEQUENCES, "choose"), where)
        row = self._consequence(table, "when", where)
        for place, each in listed(table.get("choose", []), MOST_OPTIONS, f"{where}.choose"):
            option = table_of(each, ("name", "needs", *_CONSEQUENCES), place)
            earlier = row.setdefault("choose", [])
            name = distinct(option.get("name"), [it["name"] for it in earlier], f"{place}.name")
            earlier.append({"name": name} | self._consequence(option, "needs", place))
        return row

    def _consequence(self, table: Mapping[str, Any], test: str, where: str) -> Values:
        read: Values = {}
        for key, value in table.items():
            place = f"{where}.{key}"
            if key == test:
                read[key] = self._scope.formula(value, place)
            elif key in TARGETS:
                read[key] = read_effect(value, self._scope, place)
            elif key == "take":
                read[key] = self._item_or_any(value, place)
            elif key == "text":
                read[key] = TEXT.check(value, place)
            elif key == "next":
                read[key] = one_among(value, (AGAIN, *self._contests), _("contest"), place)
            elif key == "draw":
                read[key] = filled({key: flag(False)}, {key: value}, where)[key]
        if read.get("draw") and "next" in read:
            raise Invalid(
                _("{where}.draw: a draw ends the fight, so it cannot have `next`").format(
                    where=where
                )
            )
        return read

    def _item_or_any(self, value: Any, where: str) -> str:
        if not (isinstance(value, str) and key_of(value) == ANY):
            return self._scope.vocabulary.one(ITEM, value, where)
        if not self._scope.vocabulary.names(ITEM):
            raise Invalid(_("{where}: the game has no [items]").format(where=where))
        return ANY


def _optional(table: Mapping[str, Any], key: str, scope: Scope, where: str) -> Formula | None:
    return scope.formula(table[key], f"{where}.{key}") if key in table else None


def _check_together(contest: Values, where: str) -> None:
    if not contest["results"]:
        raise Invalid(
            _('{where}.results: is missing; add a row, headed [[contests."NAME".results]]').format(
                where=where
            )
        )
    if not (contest["window"] or contest["forced"]):
        raise Invalid(
            _("{where}.window: only a contest with `forced = true` has a window").format(
                where=where
            )
        )
    if contest["quick"] and not contest["menu"]:
        raise Invalid(
            _("{where}.quick: with `menu = false`, only `next` can start this contest").format(
                where=where
            )
        )
    goes_on = any("next" in each for each in consequences(contest))
    if contest["group"] and (contest["moves"] or goes_on):
        raise Invalid(
            _("{where}.group: is for a contest of one round, with no `moves` and no `next`").format(
                where=where
            )
        )

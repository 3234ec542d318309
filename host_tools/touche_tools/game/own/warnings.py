"""What a game's own rules allow, but can never happen. A warning is never a guess."""

from collections.abc import Iterator

from touche.rules.character import DEFAULT_STRENGTH, DYING, STRONGEST
from touche.rules.own.book import ABILITY, ATTRIBUTE, CONDITION, COUNTER, ITEM, MOST
from touche.rules.own.formula import LARGEST
from touche.rules.system import HEALTH_SETTINGS
from touche_tools.game.game_file import Game
from touche_tools.game.own.contests import TARGETS, consequences, reached_from
from touche_tools.game.own.formulas import FOES, Formula, Node
from touche_tools.game.own.spans import Box, Span, may_be, reads, span_of
from touche_tools.game.own.vocabulary import BUILT_IN, Term, Values
from touche_tools.language import _

_ANY = Span(-LARGEST, LARGEST)


def warnings_on(game: Game) -> list[str]:
    own = game.own
    found = []
    for key in HEALTH_SETTINGS:
        if own.states and key.endswith("_minutes") and key in game.rulebook["common"]:
            found.append(
                _(
                    "health.{key} does nothing: each of the game's states has its own minutes."
                ).format(key=key)
            )
    started = [name for name, contest in own.contests.items() if contest["menu"]]
    reached = {each for name in started for each in reached_from(name, own.contests)}
    for name, contest in own.contests.items():
        where = f"contests.{name}"
        if name not in reached:
            found.append(
                _(
                    "{where}: nobody can start it: it is on no menu, and no `next` leads to it."
                ).format(where=where)
            )
        found += _Review(game, contest).warnings(where)
    return found


class _Review:
    """Of one contest."""

    def __init__(self, game: Game, contest: Values) -> None:
        self._own = game.own
        self._sheets = [each.sheet for each in game.cast] + [each.sheet for each in game.monsters]
        self._contest = contest

    def warnings(self, where: str) -> Iterator[str]:
        contest = self._contest
        if contest["menu"] and (needs := contest["needs"]):
            if not self._may_be(needs):
                yield _('{where}: nobody can start it: "{needs}" never holds.').format(
                    where=where, needs=needs
                )
            elif self._sheets and not any(self._may_start(needs, each) for each in self._sheets):
                yield (
                    _(
                        '{where}: nobody can start it: no character meets "{needs}", unless a'
                        " master gives what it takes."
                    ).format(where=where, needs=needs)
                )
        for place, move in enumerate(contest["moves"], 1):
            if not self._may_be(move["needs"]):
                yield _('{where}.moves[{place}] is never offered: "{needs}" never holds.').format(
                    where=where, place=place, needs=move["needs"]
                )
        earlier: list[Formula | None] = []
        for place, row in enumerate(contest["results"], 1):
            yield from self._of_row(row, earlier, f"{where}.results[{place}]")
            earlier.append(row.get("when"))

    def _of_row(self, row: Values, earlier: list[Formula | None], where: str) -> Iterator[str]:
        when, above = row.get("when"), [each for each in earlier if each]
        if None in earlier:
            always = earlier.index(None) + 1
            yield _("{where} can never fit: row {always} has no `when`, and always does.").format(
                where=where, always=always
            )
        elif not self._may_be(when):
            yield _('{where} can never fit: "{when}" never holds.').format(where=where, when=when)
        elif not self._may_be(when, *above):
            yield _("{where} can never fit: whenever it would, a row above it fits first.").format(
                where=where
            )
        else:
            for place, option in enumerate(row.get("choose", ()), 1):
                tests = [each.tree for each in (when, option.get("needs")) if each]
                both = Node("and", tuple(tests)) if len(tests) > 1 else next(iter(tests), None)
                if not self._may_be(both, *above):
                    needs = option["needs"]
                    yield _(
                        '{where}.choose[{place}] is never offered: "{needs}" never holds there.'
                    ).format(where=where, place=place, needs=needs)

    def _may_be(self, true: Formula | Node | None, *false: Formula) -> bool:
        tree = true.tree if isinstance(true, Formula) else true
        others = [each.tree for each in false]
        return may_be(tree, others, self._box(*others, *filter(None, [tree])))

    def _may_start(self, needs: Formula, sheet: Values) -> bool:
        box = {
            node: span if node.operation == FOES else self._of_sheet(node.term, sheet) or span
            for node, span in self._box(needs.tree).items()
        }
        return may_be(needs.tree, (), box)

    def _box(self, *trees: Node) -> Box:
        return {node: self._span(node.term) for node in reads(*trees)}

    def _span(self, term: Term) -> Span:
        if term.kind == ATTRIBUTE:
            attribute = self._own.attributes[term.name]
            return self._with_adds(term.name, attribute["min"], attribute["max"])
        if term.kind != BUILT_IN:
            return Span(0, MOST if term.kind in (COUNTER, ITEM) else 1)
        contest = self._contest
        if term.name in ("power", "lead"):
            power = span_of(contest["power"].tree, self._box(contest["power"].tree))
            power = _ANY if contest["group"] else power
            return power if term.name == "power" else Span(0, power.high - power.low)
        if term.name == "roll":
            return span_of(contest["roll"].tree, self._box(contest["roll"].tree))
        rounds = contest["rounds"] if any("next" in each for each in consequences(contest)) else 1
        return {
            "strength": self._with_adds("strength", 1, STRONGEST),
            "protection": self._with_adds("protection", 0, MOST),
            "hits": Span(0, MOST),
            "state": Span(1 - len(self._own.states) if self._own.states else DYING, 0),
            "attacker": Span(0, 1),
            "move": Span(0, len(contest["moves"])),
            "edge": Span(-1, 1) if contest["moves"] else Span(0, 0),
            "wins": Span(0, rounds),
            "round": Span(1, rounds),
        }[term.name]

    def _of_sheet(self, term: Term, sheet: Values) -> Span | None:
        """What play can make of it for this attacker, where that is narrower than for anyone."""
        kind, name = term
        if term == (BUILT_IN, "attacker"):
            return Span(1, 1)
        if kind == ABILITY:
            return Span(*[int(name in sheet["abilities"])] * 2)
        if kind == ATTRIBUTE or term == (BUILT_IN, "strength"):
            default = (
                self._own.attributes[name]["default"] if kind == ATTRIBUTE else DEFAULT_STRENGTH
            )
            written = ({name: default} | sheet)[name]
            return self._with_adds(name, written, written)
        if kind == COUNTER and not any(name in each.get("change", ()) for each in self._effects()):
            return Span(0, ({name: self._own.counters[name]["default"]} | sheet)[name])
        return Span(0, 0) if kind in (ITEM, CONDITION) and not self._is_in_play(name) else None

    def _is_in_play(self, name: str) -> bool:
        held = (
            name in sheet.get(key, ()) for sheet in self._sheets for key in ("items", "conditions")
        )
        given = (name in (each.get("gain"), each.get("condition")) for each in self._effects())
        return (
            any(held)
            or any(given)
            or self._own.conditions.get(name, {}).get("self_inflicted", False)
        )

    def _effects(self) -> list[Values]:
        own = self._own
        rows = [row for contest in own.contests.values() for row in consequences(contest)]
        effects = [row.get(target) for row in rows for target in TARGETS]
        effects += [each["use"] for each in own.items.values()]
        effects += [each["ends"] for each in own.conditions.values()]
        return list(filter(None, effects))

    def _with_adds(self, name: str, low: int, high: int) -> Span:
        things = [*self._own.items.values(), *self._own.conditions.values()]
        adds = [each["adds"].get(name, 0) for each in things]
        return Span(low + sum(min(0, n) for n in adds), high + sum(max(0, n) for n in adds))

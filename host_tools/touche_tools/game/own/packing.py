"""Turns a game's own rules into the bytes that its rulebook holds; see `touche.rules.own.book`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from touche.codec.cbor import encode
from touche.rules.character import DYING, HEALTHY, HEAVY, LIGHT, MEDIUM
from touche.rules.fields import Invalid
from touche.rules.own import book, layout
from touche.rules.own.book import ATTRIBUTE, CONDITION, CONTEST, COUNTER, GAME, ITEM, STATE
from touche.rules.systems.contest import match, results
from touche_tools.game.own.compiling import STRENGTH, Compiler
from touche_tools.game.own.contests import AGAIN, ANY, TARGETS, consequences, reached_from
from touche_tools.game.own.formulas import FOES
from touche_tools.game.own.tables import DEAD, OwnTables
from touche_tools.game.own.vocabulary import Term, Values

_TOO_LARGE = 0x10000  # for an offset
_FIXED_SLOTS = {"protection": layout.PROTECTION, "hits": layout.MOST_HITS}


class Packer:
    def __init__(self, own: OwnTables, health: Mapping[str, Any]) -> None:
        """`health` has the minutes of the usual ladder. Raises `Invalid`."""
        self._own = own
        self._states = _own_states(own.states) if own.states else _usual_states(health)
        self._fleeting = {
            Term(COUNTER, name)
            for name, each in own.counters.items()
            if each["refill"] == book.FIGHT
        }
        # An ally's badge cannot know which contest it joins, so all of those share their keys.
        self._of_allies = Compiler(STRENGTH)
        for name, contest in own.contests.items():
            if contest["group"] and contest["menu"]:
                self.contest(name)

    def ladder(self) -> Values:
        return {"hits": self._own.hits, "helpless": [each["helpless"] for each in self._states]}

    def allies(self) -> bytes:
        return self._of_allies.packed(b"", self._fleeting)

    def entries(self) -> list[bytes]:
        """Raises `Invalid`."""
        keys, bodies = b"\n", []
        for kind, name, entry in self._each_entry():
            fields = book.FIELDS[kind]
            values = [entry.get(field, default) for field, default in fields]
            while values and values[-1] == fields[len(values) - 1][1]:
                values.pop()
            keys += f"{kind}{name}\n".encode()
            bodies.append(encode(values))
        starts = [0, *accumulate(map(len, bodies))][:-1]
        # The rulebook's own limit is far lower, and refuses whatever overflows here.
        offsets = b"".join((start % _TOO_LARGE).to_bytes(2, "big") for start in starts)
        return [keys, offsets, b"".join(bodies)]

    def _each_entry(self) -> Iterator[tuple[str, str, Values]]:
        own = self._own
        quick = next((name for name, each in own.contests.items() if each["quick"]), "")
        yield GAME, "", vars(own) | {"lowest": 1 - len(self._states), "quick": quick}
        for place, state in enumerate(self._states):
            yield STATE, str(place), state
        for kind, tables in ((ATTRIBUTE, own.attributes), (COUNTER, own.counters)):
            for name, table in tables.items():
                yield kind, name, table
        for name, item in own.items.items():
            yield ITEM, name, item | {"use": self._effect(item["use"], f"items.{name}.use")}
        for name, each in own.conditions.items():
            yield CONDITION, name, each | {"ends": self._effect(each["ends"], f"conditions.{name}")}
        for name, each in own.contests.items():
            yield CONTEST, name, {"pack": self.contest(name)} if each["menu"] else {"menu": False}

    def _effect(self, effect: Values | None, where: str) -> bytes | None:
        if effect is None:
            return None
        compiler = Compiler()
        with _at(where):
            return compiler.packed(encode(compiler.effect(effect)), self._fleeting)

    def contest(self, name: str) -> bytes:
        """With all that it may lead to. Raises `Invalid`."""
        contest, stages = self._own.contests[name], reached_from(name, self._own.contests)
        compiler = self._of_allies if contest["group"] and contest["menu"] else Compiler()
        traits = (
            layout.FORCED * contest["forced"]
            | layout.FLEEING * contest["window"]
            | layout.ON_HELPLESS * contest["helpless"]
            | layout.GROUP * contest["group"]
            | layout.NEEDS_FOE * bool(contest["needs"] and contest["needs"].tree.has(FOES))
        )
        with _at(f"contests.{name}"):
            needs = compiler.formula(contest["needs"])
            packed = [self._stage(each, stages, compiler) for each in stages]
            is_brief = not any("next" in each or "choose" in each for each in consequences(contest))
            body = encode([self._adds(compiler, is_brief), packed])
        return compiler.packed(body, self._fleeting, traits, contest["alert"], needs)

    def _stage(self, name: str, stages: list[str], compiler: Compiler) -> list[Any]:
        contest = self._own.contests[name]
        names = [move["name"] for move in contest["moves"]]
        moves = [
            (
                move["name"],
                bytes(names.index(each) + 1 for each in move["beats"]),
                compiler.formula(move["needs"]),
                [(compiler.risked(Term(COUNTER, of)), cost) for of, cost in move["costs"].items()],
            )
            for move in contest["moves"]
        ]
        rows = [
            (compiler.formula(row.get("when")), self._consequence(row, stages, compiler))
            for row in contest["results"]
        ]
        power, roll = compiler.power(contest["power"]), compiler.formula(contest["roll"])
        return [
            name,
            contest["rounds"],
            encode(moves) if moves else b"",
            encode([roll, power]),
            encode(rows),
        ]

    def _consequence(self, given: Values, stages: list[str], compiler: Compiler) -> bytes:
        effects = [
            (target, *step)
            for target, key in enumerate(TARGETS)
            for step in compiler.effect(given.get(key, {}))
        ]
        options = [
            (
                each["name"],
                compiler.formula(each.get("needs")),
                self._consequence(each, stages, compiler),
            )
            for each in given.get("choose", ())
        ]
        take = following = None
        if "take" in given:
            items = self._own.items if given["take"] == ANY else [given["take"]]
            slots = [compiler.risked(Term(ITEM, name)) for name in items]
            take = results.ANY if given["take"] == ANY else slots[0]
        if "next" in given:
            following = match.AGAIN if given["next"] == AGAIN else stages.index(given["next"])
        return encode(
            [effects, options, take, given.get("text", ""), following, given.get("draw", False)]
        )

    def _adds(self, compiler: Compiler, is_brief: bool) -> list[tuple[int, int, int]]:
        """Of what may come or go. In a brief contest no formula is read after that."""
        adds = []
        tables = {ITEM: self._own.items, CONDITION: self._own.conditions}
        for term in sorted(each for each in compiler.altered if each.kind in tables):
            entry, source = tables[term.kind][term.name], compiler.slot(term)
            if entry.get("helpless"):
                adds.append((source, layout.RESTRAINTS, 1))
            for name, amount in entry["adds"].items():
                is_read = name == "protection" or Term(ATTRIBUTE, name) in compiler.terms
                if name == "hits" or (is_read and not is_brief):
                    target = _FIXED_SLOTS.get(name) or compiler.slot(Term(ATTRIBUTE, name))
                    adds.append((source, target, amount))
        return adds


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{where}: {error}") from None


def _own_states(written: list[Values]) -> list[Values]:
    numbers = {each["name"]: -place for place, each in enumerate(written)} | {DEAD: book.DEAD}
    states = []
    for state in written:
        becomes, timer = numbers.get(state["becomes"], 0), ""
        if state["minutes"]:
            is_better = becomes > numbers[state["name"]]
            timer = "dying" if becomes == book.DEAD else "heal" if is_better else "worsen"
        states.append(state | {"becomes": becomes, "timer": timer})
    return states


def _usual_states(health: Mapping[str, Any]) -> list[Values]:
    passing = {
        LIGHT: {"minutes": health["light_minutes"], "becomes": HEALTHY, "timer": "heal"},
        HEAVY: {"minutes": health["wake_minutes"], "becomes": MEDIUM, "timer": "wake"},
        DYING: {"minutes": health["dying_minutes"], "becomes": book.DEAD, "timer": "dying"},
    }
    states = range(HEALTHY, DYING - 1, -1)
    return [{"helpless": state <= HEAVY} | passing.get(state, {}) for state in states]

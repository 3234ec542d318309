"""Formulas and effects as a badge reads them, with a slot for each number that they name."""

from collections.abc import Iterator, Mapping
from typing import Any

from touche.codec.cbor import encode
from touche.rules.fields import Invalid
from touche.rules.own import formula as code
from touche.rules.own import layout, side
from touche.rules.own.book import ATTRIBUTE, CONDITION, COUNTER, ITEM
from touche.rules.systems.contest.powers import PLAIN, SECRET, THROWN
from touche_tools.game.own.formulas import DICE, FOES, MINE, NEGATE, NUMBER, Formula, Node
from touche_tools.game.own.vocabulary import BUILT_IN, Term
from touche_tools.language import _

STRENGTH = Term(ATTRIBUTE, "strength")

_OPERATIONS = {
    NEGATE: [code.NEGATE],
    "not": [code.NOT],
    "abs": [code.ABS],
    "+": [code.ADD],
    "-": [code.SUBTRACT],
    "*": [code.MULTIPLY],
    "/": [code.DIVIDE],
    "min": [code.MIN],
    "max": [code.MAX],
    "==": [code.EQUAL],
    "!=": [code.EQUAL, code.NOT],
    "<": [code.LESS],
    ">=": [code.LESS, code.NOT],
    ">": [code.GREATER],
    "<=": [code.GREATER, code.NOT],
}
_TRUTH = [code.NOT, code.NOT]
_LARGEST_BYTE = 255
_STEPS = (  # in the order in which they count
    ("lift", side.LIFT, CONDITION),
    ("condition", side.AFFLICT, CONDITION),
    ("lose", side.LOSE, ITEM),
    ("gain", side.GAIN, ITEM),
)


class Compiler:
    """Gathers the keys of one `Layout`."""

    def __init__(self, *terms: Term) -> None:
        self.terms = list(terms)
        self.altered: set[Term] = set()  # items and conditions that may come or go
        self._risked: set[Term] = set()

    def slot(self, term: Term) -> int:
        if term.kind == BUILT_IN and term.name != STRENGTH.name:
            return layout.NAMES.split().index(term.name)
        term = STRENGTH if term.kind == BUILT_IN else term
        if term not in self.terms:
            self.terms.append(term)
        if (slot := layout.FIRST_KEY + self.terms.index(term)) > _LARGEST_BYTE:
            raise Invalid(_("its formulas name more than a badge can hold"))
        return slot

    def risked(self, term: Term) -> int:
        """The slot of something that may be lost."""
        self._risked.add(term)
        self.altered.add(term)
        return self.slot(term)

    def formula(self, formula: Formula | None) -> bytes:
        return b"" if formula is None else bytes(self._code(formula.tree))

    def power(self, formula: Formula) -> list[tuple[int, bytes]]:
        """The terms of its sum, each after the label under which its player is told of it."""
        return [(self._label(term), bytes(self._code(term))) for term in _terms(formula.tree)]

    def effect(self, effect: Mapping[str, Any]) -> list[tuple[int, int, bytes]]:
        steps = []
        if "wound" in effect:
            kind = side.PIERCE if effect.get("pierces") else side.WOUND
            steps.append((kind, 0, self.formula(effect["wound"])))
        for name, amount in effect.get("change", {}).items():
            place = self.slot if amount.tree.operation == NUMBER else self.risked
            steps.append((side.COUNT, place(Term(COUNTER, name)), self.formula(amount)))
        for key, kind, of in _STEPS:
            if key in effect:
                term = Term(of, effect[key])
                self.altered.add(term)
                steps.append((kind, self.risked(term) if key == "lose" else self.slot(term), b""))
        return steps + [(side.KILL, 0, b"")] * effect.get("kill", False)

    def packed(
        self, body: bytes, fleeting: set[Term], traits: int = 0, alert: str = "", needs: bytes = b""
    ) -> bytes:
        """`fleeting` counters are full again in each fight, so no fight has them at stake."""
        keys = "".join(f"{term.kind}{term.name}\n" for term in self.terms)
        risked = bytes(sorted(map(self.slot, self._risked - fleeting)))
        return encode([keys, risked, traits, alert, needs, body])

    def _label(self, term: Node) -> int:
        if term.has(FOES):
            return SECRET
        if term.has(DICE):
            return THROWN
        return next((self.slot(node.term) for node in term.walk() if node.operation == MINE), PLAIN)

    def _code(self, node: Node) -> list[int]:
        operation, parts = node.operation, [self._code(each) for each in node.operands]
        if operation == NUMBER:
            high, low = divmod(node.number, 256)
            is_small = node.number < code.SMALL
            return [code.SMALL + low] if is_small else [code.SMALL + high, code.APPEND, low]
        if operation in (MINE, FOES):
            return [code.MINE if operation == MINE else code.FOES, self.slot(node.term)]
        if operation == DICE:
            return [*parts[0], code.DICE, node.number]
        if operation == "if":
            return _branches(*parts)
        if operation == "and":
            return _branches(parts[0], parts[1] + _TRUTH, [code.SMALL])
        if operation == "or":
            return _branches(parts[0], [code.SMALL + 1], parts[1] + _TRUTH)
        signs = _OPERATIONS[operation]
        return parts[0] + ([byte for part in parts[1:] for byte in part + signs] or signs)


def _branches(test: list[int], then: list[int], otherwise: list[int]) -> list[int]:
    """Only the branch that is taken throws its dice."""
    then = [*then, code.SKIP, len(otherwise)]
    if max(len(then), len(otherwise)) > _LARGEST_BYTE:
        raise Invalid(_("a branch of `if`, `and` or `or` is too long for a badge"))
    return [*test, code.SKIP_UNLESS, len(then), *then, *otherwise]


def _terms(node: Node) -> Iterator[Node]:
    if node.operation in ("+", "-"):
        left, right = node.operands
        yield from _terms(left)
        yield right if node.operation == "+" else Node(NEGATE, (right,))
    else:
        yield node

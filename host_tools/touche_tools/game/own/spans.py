"""What a formula can be worth, given the least and the most of each number that it reads."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from touche.rules.own.formula import MOST_FACES
from touche_tools.game.own.formulas import DICE, FOES, MINE, NEGATE, NUMBER, Node

_MOST_BOXES = 1000


class Span(NamedTuple):
    low: int
    high: int

    def may_hold(self) -> bool:
        return self != (0, 0)

    def may_fail(self) -> bool:
        return self.low <= 0 <= self.high


Box = Mapping[Node, Span]  # for each node that reads a number


def reads(*trees: Node) -> list[Node]:
    nodes = (node for tree in trees for node in tree.walk() if node.operation in (MINE, FOES))
    return list(dict.fromkeys(nodes))


def span_of(node: Node, box: Box) -> Span:
    """No value lies outside it, though not every one inside may come up."""
    if node.operation in (MINE, FOES):
        return box[node]
    if node.operation == NUMBER:
        return Span(node.number, node.number)
    spans = [span_of(operand, box) for operand in node.operands]
    if node.operation == DICE:
        low, high = (max(0, min(faces, MOST_FACES)) for faces in spans[0])
        return Span(node.number * bool(low), node.number * high)
    return _RULES[node.operation](*spans)


def may_be(true: Node | None, false: Sequence[Node], box: Box) -> bool:
    """Whether one can hold while all the others fail. In doubt, it can."""
    boxes = [dict(box)]
    for _ in range(_MOST_BOXES):
        if not boxes:
            return False
        box = boxes.pop()
        holding = span_of(true, box) if true else Span(1, 1)
        failing = [span_of(each, box) for each in false]
        if not (holding.may_hold() and all(span.may_fail() for span in failing)):
            continue
        undecided = [each for each, span in zip(false, failing, strict=True) if span.may_hold()]
        undecided += [true] if true and holding.may_fail() else []
        wide = [node for node in reads(*undecided) if box[node].low < box[node].high]
        if not wide:
            return True
        node = min(wide, key=lambda each: box[each].high - box[each].low)
        low, high = box[node]
        middle = (low + high) // 2
        boxes += [{**box, node: Span(middle + 1, high)}, {**box, node: Span(low, middle)}]
    return True


def _around(*values: int) -> Span:
    return Span(min(values), max(values))


def _truth(may_hold: bool, may_fail: bool) -> Span:
    return Span(int(not may_fail), int(may_hold))


def _divided(a: Span, b: Span) -> Span:
    divisors = [each for each in (b.low, -1, 1, b.high) if each and b.low <= each <= b.high]
    return _around(*(x // y for x in a for y in divisors), *[0] * b.may_fail())


def _equal(a: Span, b: Span) -> Span:
    return _truth(a.low <= b.high and b.low <= a.high, len({*a, *b}) > 1)


def _less(a: Span, b: Span) -> Span:
    return _truth(a.low < b.high, a.high >= b.low)


def _denied(a: Span) -> Span:
    return _truth(a.may_fail(), a.may_hold())


_RULES: dict[str, Callable[..., Span]] = {
    NEGATE: lambda a: Span(-a.high, -a.low),
    "abs": lambda a: _around(*map(abs, a), *[0] * a.may_fail()),
    "not": _denied,
    "+": lambda a, b: Span(a.low + b.low, a.high + b.high),
    "-": lambda a, b: Span(a.low - b.high, a.high - b.low),
    "*": lambda a, b: _around(*(x * y for x in a for y in b)),
    "/": _divided,
    "min": lambda *spans: Span(*map(min, zip(*spans, strict=True))),
    "max": lambda *spans: Span(*map(max, zip(*spans, strict=True))),
    "==": _equal,
    "!=": lambda a, b: _denied(_equal(a, b)),
    "<": _less,
    ">": lambda a, b: _less(b, a),
    "<=": lambda a, b: _denied(_less(b, a)),
    ">=": lambda a, b: _denied(_less(a, b)),
    "and": lambda a, b: _truth(a.may_hold() and b.may_hold(), a.may_fail() or b.may_fail()),
    "or": lambda a, b: _truth(a.may_hold() or b.may_hold(), a.may_fail() and b.may_fail()),
    "if": lambda test, a, b: _around(*a * test.may_hold(), *b * test.may_fail()),
}

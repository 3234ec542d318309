"""A formula as a player can read it from a card."""

from collections.abc import Callable

from touche.rules.own.book import ABILITY, CONDITION, ITEM
from touche_tools.game.own.formulas import DICE, FOES, MINE, NEGATE, NUMBER, Formula, Node
from touche_tools.game.own.vocabulary import BUILT_IN

_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "*": "×", "-": "−"}
_LOOSEST_FIRST = ("or", "and", "not", "== != < <= > >=", "+ -", "* /", NEGATE)
_BINDING = {sign: rank for rank, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_TIGHTEST = len(_LOOSEST_FIRST)


class FormulaWords:
    def __init__(self, say: Callable[..., str]) -> None:
        self._say = say
        self.names_read: set[str] = set()  # by all the formulas so far

    def value(self, formula: Formula) -> str:
        """A comparison is worth 1 or 0, which a player could not know."""
        return self._number(formula.tree, 0)

    def test(self, formula: Formula) -> str:
        return self._test(formula.tree, 0)

    def amount(self, formula: Formula) -> str:
        """With its sign."""
        words = self._number(formula.tree, _BINDING[NEGATE])
        return words if formula.tree.operation == NEGATE else f"+{words}"

    def _test(self, node: Node, binding: int) -> str:
        if _is_test(node):
            return self._words(node, binding)
        if node.operation in (MINE, FOES) and node.term.kind in (ITEM, CONDITION, ABILITY):
            return self._word("has" if node.operation == MINE else "foe_has", name=node.term.name)
        if node.term.name == "attacker":
            return self._word("is_victim" if node.operation == FOES else "is_attacker")
        return f"{self._words(node, _BINDING['+'])} ≠ 0"

    def _number(self, node: Node, binding: int) -> str:
        if _is_test(node):
            return self._word("if", test=self._test(node, 0), then=1, otherwise=0)
        return self._words(node, binding)

    def _words(self, node: Node, binding: int) -> str:
        """In brackets if it binds more loosely than that."""
        own = _BINDING.get(node.operation, _TIGHTEST)
        words = self._of_signs(node, own) if own < _TIGHTEST else self._of_one_term(node)
        return f"({words})" if own < binding else words

    def _of_signs(self, node: Node, binding: int) -> str:
        sign, (first, *rest) = node.operation, node.operands
        if sign == NEGATE:
            return f"−{self._number(first, _TIGHTEST)}"
        if sign == "not":
            return self._word(sign, test=self._test(first, binding))
        if sign in ("and", "or"):
            return f" {self._word(sign)} ".join(self._test(each, 1) for each in node.operands)
        left, right = self._number(first, binding), self._number(rest[0], binding + 1)
        return (
            f"{left}\u00a0{_SIGNS.get(sign, sign)}\u00a0{right}"
            if _is_test(node)
            else f"{left} {_SIGNS.get(sign, sign)} {right}"
        )

    def _of_one_term(self, node: Node) -> str:
        operation, term = node.operation, node.term
        if operation == NUMBER:
            return str(node.number)
        if operation in (MINE, FOES):
            self.names_read.add(term.name)
            name = self._word(term.name) if term.kind == BUILT_IN else term.name
            return self._word("foe", name=name) if operation == FOES else name
        if operation == "if":
            test, then, otherwise = node.operands
            ways = {"then": self._number(then, 0), "otherwise": self._number(otherwise, 0)}
            return self._word(operation, test=self._test(test, 0), **ways)
        operands = "; ".join(self._number(each, 0) for each in node.operands)
        if operation != DICE:
            return self._word(operation, of=operands)
        key = "dice" if node.operands[0].operation == NUMBER else "any_dice"
        return self._word(key, count=node.number if node.number > 1 else "", faces=operands)

    def _word(self, key: str, /, **gaps: object) -> str:
        return self._say(f"papers.formula.{key}", **gaps)


def _is_test(node: Node) -> bool:
    return _BINDING.get(node.operation, _TIGHTEST) <= _BINDING["=="]

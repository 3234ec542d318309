"""Parses a master's formula into a tree, and says where and why a wrong one is wrong."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from touche.rules.fields import Invalid
from touche.rules.own.book import MOST
from touche_tools.game.own.vocabulary import BUILT_IN, Term, Vocabulary, keyword
from touche_tools.language import N_, _

MOST_LETTERS = 200
MOST_DEPTH = 10  # of brackets, `not` and minus signs within each other
MOST_DICE = 20  # in one throw

NUMBER, MINE, FOES, DICE, NEGATE = "number", "mine", "foes", "dice", "negate"
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_SIGNS = {"=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/", ";": ","}
_SIGNS |= {"–": "-", "—": "-"}
_TOKEN = re.compile(
    r"""(?P<dice>[0-9]*[dкд](?:[0-9]+(?!\w)|(?=\s*\()))
      | (?P<fraction>[0-9]+\.[0-9]+)
      | (?P<number>[0-9]+(?!\w))
      | (?P<word>\w+)
      | (?P<sign>[=!<>]=|<>|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_ARGUMENTS = {"abs": (1, 1), "if": (3, 3), "min": (2, MOST_LETTERS), "max": (2, MOST_LETTERS)}
_NO_VALUE = {
    "end": N_("it ends where a number or a name must stand"),
    "fraction": N_("numbers are whole; for a half, divide by 2"),
    "d": N_("a die needs its faces, as in d6"),
}
_NO_TERM = Term("", "")
_SHARED = ("lead", "roll", "round")  # the same for both sides


@dataclass(frozen=True)
class Node:
    operation: str  # a sign, a keyword, or one of the constants above
    operands: tuple["Node", ...] = ()
    number: int = 0  # of a `NUMBER`; how many `DICE`, whose operand is their faces
    term: Term = _NO_TERM  # what `MINE` or `FOES` reads

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def has(self, operation: str) -> bool:
        return any(node.operation == operation for node in self.walk())


class Formula(str):
    """As it was written, with its tree."""

    tree: Node


@dataclass(frozen=True)
class Scope:
    """What a formula may use in one place of the file."""

    vocabulary: Vocabulary
    unknown: Mapping[str, str] = field(default_factory=dict)  # built-in words, and why not here

    def without(self, why: str, *words: str) -> "Scope":
        return Scope(self.vocabulary, {**dict.fromkeys(words, why), **self.unknown})

    def formula(self, given: Any, where: str) -> Formula:
        """Raises `Invalid`."""
        if type(given) not in (int, str):
            raise Invalid(
                _(
                    "{where}: must be a whole number or a formula in quotes, not {given!r:.80}"
                ).format(where=where, given=given)
            )
        formula = Formula(given)
        if len(formula) > MOST_LETTERS:
            raise Invalid(
                _("{where}: a formula has at most {most} letters, not {count}").format(
                    where=where, most=MOST_LETTERS, count=len(formula)
                )
            )
        formula.tree = _Parser(formula, self, where).whole()
        return formula


class _Token(NamedTuple):
    kind: str  # "dice", "fraction", "number", "word", "end", or else the sign or keyword itself
    text: str
    at: int


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        kind = str(found.lastgroup)
        if kind == "sign":
            kind = _SIGNS.get(found[0], found[0])
        elif kind == "word":
            kind = keyword(found[0]) or kind
        yield _Token(kind, found[0], found.start())
    yield _Token("end", "", len(text))


class _Parser:
    """Recursive descent, from the loosest binding to the tightest."""

    def __init__(self, text: str, scope: Scope, where: str) -> None:
        self._text = text
        self._scope = scope
        self._where = where
        self._tokens = list(_tokens(text))[::-1]
        self._depth = 0

    def whole(self) -> Node:
        tree = self._either()
        token = self._tokens[-1]
        if token.kind == ")":
            self._fail(token, _("this bracket closes nothing"))
        if token.kind == "word":
            self._fail(
                token,
                _("a sign is missing before {text!r}; in a name, write _ for a space").format(
                    text=token.text
                ),
            )
        if token.kind != "end":
            self._fail(
                token,
                _("a sign such as + or > must stand here, not {text!r}").format(text=token.text),
            )
        return tree

    def _either(self) -> Node:
        return self._chain(("or",), self._both)

    def _both(self) -> Node:
        return self._chain(("and",), self._denial)

    def _denial(self) -> Node:
        return Node("not", (self._within(self._denial),)) if self._take("not") else self._compared()

    def _compared(self) -> Node:
        tree = self._sum()
        if sign := self._take(*COMPARISONS):
            if turned := self._take("<", ">"):
                self._fail(turned, _("write one of {signs}").format(signs=" ".join(COMPARISONS)))
            tree = Node(sign.kind, (tree, self._sum()))
            if second := self._take(*COMPARISONS):
                self._fail(second, _("compare two things at a time, as in 1 < x and x < 5"))
        return tree

    def _sum(self) -> Node:
        return self._chain(("+", "-"), self._product)

    def _product(self) -> Node:
        return self._chain(("*", "/"), self._signed)

    def _signed(self) -> Node:
        if sign := self._take("-", "+"):
            operand = self._within(self._signed)
            return Node(NEGATE, (operand,)) if sign.kind == "-" else operand
        return self._value()

    def _value(self) -> Node:
        token = self._tokens.pop()
        if token.kind == "number":
            return self._number(token, token.text)
        if token.kind == "dice":
            return self._dice(token)
        if token.kind == "word":
            return Node(MINE, term=self._term(token))
        if token.kind == "foe":
            return self._foes(token)
        if token.kind == "(":
            return self._bracketed(token, 1, 1)[0]
        if token.kind not in _ARGUMENTS:
            other = _("a number or a name must stand here, not {text!r}").format(text=token.text)
            self._fail(token, _(_NO_VALUE[token.kind]) if token.kind in _NO_VALUE else other)
        opening = self._expect("(", _("{text} needs brackets after it").format(text=token.text))
        return Node(token.kind, self._bracketed(opening, *_ARGUMENTS[token.kind], token.text))

    def _number(self, token: _Token, digits: str) -> Node:
        if int(digits) > MOST:
            self._fail(token, _("a number is at most {most}").format(most=MOST))
        return Node(NUMBER, number=int(digits))

    def _dice(self, token: _Token) -> Node:
        self._check_known(token, DICE)
        count, faces = re.split(r"\D", token.text)
        if not 1 <= int(count or 1) <= MOST_DICE:
            self._fail(token, _("a throw has 1 to {most} dice").format(most=MOST_DICE))
        if faces:
            return Node(DICE, (self._number(token, faces),), int(count or 1))
        return Node(DICE, self._bracketed(self._tokens.pop(), 1, 1), int(count or 1))

    def _foes(self, token: _Token) -> Node:
        self._check_known(token, FOES)
        cause = _("write {text}.NAME, as in foe.strength").format(text=token.text)
        self._expect(".", cause)
        name = self._expect("word", cause)
        term = self._term(name)
        if term.kind == BUILT_IN and term.name in _SHARED:
            self._fail(
                token, _("{text} is the same for both sides; write it alone").format(text=name.text)
            )
        return Node(FOES, term=term)

    def _term(self, token: _Token) -> Term:
        vocabulary = self._scope.vocabulary
        term = vocabulary.find(token.text)
        if term is None:
            self._fail(
                token,
                _("{text!r} is unknown; {hint}").format(
                    text=token.text, hint=vocabulary.hint(token.text)
                ),
            )
        if term.kind == BUILT_IN:
            self._check_known(token, term.name)
        return term

    def _bracketed(
        self, opening: _Token, least: int, most: int, name: str = ""
    ) -> tuple[Node, ...]:
        parts = [self._within(self._either)]
        while name and self._take(","):
            parts.append(self._within(self._either))
        if self._tokens[-1].kind == "end":
            self._fail(opening, _("this bracket is never closed"))
        self._expect(
            ")",
            _("a sign or a closing bracket must stand before {text!r}").format(
                text=self._tokens[-1].text
            ),
        )
        if not least <= len(parts) <= most:
            wanted = least if least == most else _("at least {least}").format(least=least)
            self._fail(
                opening,
                _("{name} takes {hint} in its brackets, not {count}").format(
                    name=name, hint=wanted, count=len(parts)
                ),
            )
        return tuple(parts)

    def _chain(self, signs: tuple[str, ...], part: Callable[[], Node]) -> Node:
        tree = part()
        while sign := self._take(*signs):
            tree = Node(sign.kind, (tree, part()))
        return tree

    def _within(self, part: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            self._fail(
                self._tokens[-1],
                _("a formula is at most {most} brackets deep").format(most=MOST_DEPTH),
            )
        tree = part()
        self._depth -= 1
        return tree

    def _take(self, *kinds: str) -> _Token | None:
        return self._tokens.pop() if self._tokens[-1].kind in kinds else None

    def _expect(self, kind: str, cause: str) -> _Token:
        return self._take(kind) or self._fail(self._tokens[-1], cause)

    def _check_known(self, token: _Token, word: str) -> None:
        if why := self._scope.unknown.get(word):
            self._fail(
                token, _("{text!r} cannot stand here: {reason}").format(text=token.text, reason=why)
            )

    def _fail(self, token: _Token, cause: str) -> NoReturn:
        raise Invalid(
            _('{where}: at letter {at} of "{text}": {cause}').format(
                where=self._where, at=token.at + 1, text=self._text, cause=cause
            )
        )

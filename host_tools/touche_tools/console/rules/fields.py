"""The fields of a form that edits values of the game file.

A field is first given the file's value (`show`), then perhaps what a browser sent (`take`), and at
last gives the value for the file (`value`). None stands for a key that the file leaves out. What
the master did not change stays as the file spells it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple

from starlette.datastructures import QueryParams

from touche_tools.console.captions import Caption
from touche_tools.errors import UserError
from touche_tools.game.names import cleaned
from touche_tools.game.own.vocabulary import key_of
from touche_tools.language import _

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


class Option(NamedTuple):
    token: str  # what the browser sends
    value: Any  # what the file has
    label: str


class Spot(NamedTuple):
    field: "Field"
    where: str  # as the game file's checks name it
    trail: tuple[str, ...]  # the labels that lead to it


@dataclass(eq=False)
class Field:
    """A line of text. The other kinds build on it."""

    widget: ClassVar[str] = "text"
    key: str
    caption: Caption
    default: Any = None
    _keywords: KW_ONLY
    is_optional: bool = False  # it is left off the form until it is added
    is_required: bool = False
    first: Any = None  # its value when it is added
    if_empty: str = ""  # what that means

    name: str = field(init=False, default="")
    old: Any = field(init=False, default=None)
    typed: Any = field(init=False, default="")
    fault: str = field(init=False, default="")
    is_present: bool = field(init=False, default=True)

    def show(self, name: str, value: Any) -> None:
        self.name, self.old = name, value
        self.is_present = value is not None or not self.is_optional
        self.typed = self._typed(self.default if value is None else value)

    def begin(self) -> None:
        self.show(self.name, self.first)
        self.is_present = True

    def take(self, sent: QueryParams) -> None:
        self.typed = cleaned(sent.get(self.name, ""))

    def value(self) -> Any:
        try:
            meant = self._meant()
            if meant is None and self.is_required:
                raise UserError(_("Fill this in."))
        except UserError as error:
            self.fault = str(error)
            return self.old
        if self.old is None:
            return None if meant == self.default else meant
        return self.old if self._is_as_before(meant) else meant

    def in_words(self) -> str:
        return str(self.typed or self.if_empty)

    def is_usual(self) -> bool:
        return bool(self.typed == self._typed(self.default))

    def walk(self, where: str = "", trail: tuple[str, ...] = ()) -> Iterator[Spot]:
        yield Spot(self, where, trail)

    def _typed(self, value: Any) -> Any:
        return "" if value is None else cleaned(str(value))

    def _meant(self) -> Any:
        return self.typed or None

    def _is_as_before(self, meant: Any) -> bool:
        return bool(self.typed == self._typed(self.old))


class Formula(Field):
    widget = "formula"

    def _meant(self) -> Any:
        return int(self.typed) if _WHOLE.fullmatch(self.typed) else self.typed or None


@dataclass(eq=False)
class Number(Field):
    widget = "number"
    low: int = 0
    high: int = 0

    def _meant(self) -> Any:
        return self._whole(self.typed) if self.typed else None

    def _whole(self, text: str) -> int:
        if not (_WHOLE.fullmatch(text) and self.low <= int(text) <= self.high):
            message = _("This takes a whole number from {low} to {high}.")
            raise UserError(message.format(low=self.low, high=self.high))
        return int(text)


@dataclass(eq=False)
class Numbers(Number):
    """A list of a fixed length, with a box for each."""

    widget = "numbers"
    count: int = 0

    def take(self, sent: QueryParams) -> None:
        self.typed = self._typed(sent.getlist(self.name))

    def in_words(self) -> str:
        return ", ".join(self.typed)

    def _typed(self, value: Any) -> Any:
        texts = [cleaned(str(each)) for each in _as_list(value)]
        return (texts + [""] * self.count)[: self.count]

    def _meant(self) -> Any:
        return list(map(self._whole, self.typed))


class Flag(Field):
    widget = "flag"

    def take(self, sent: QueryParams) -> None:
        self.typed = self.name in sent

    def in_words(self) -> str:
        return _("yes") if self.typed else _("no")

    def _typed(self, value: Any) -> Any:
        return bool(value)

    def _meant(self) -> Any:
        return self.typed


@dataclass(eq=False)
class Words(Field):
    """A list between commas. `known` are words that the badge translates."""

    known: Sequence[Option] = ()
    are_numbers: bool = False
    most: int | None = None

    def _typed(self, value: Any) -> Any:
        labels = {each.value: each.label for each in self.known}
        return ", ".join(labels.get(word, word) for word in map(str, _as_list(value)))

    def _meant(self) -> Any:
        words = [word.strip() for word in self.typed.split(",") if word.strip()]
        if self.most and len(words) > self.most:
            raise UserError(_("This takes at most {most}.").format(most=self.most))
        if self.are_numbers:
            return [int(word) if _WHOLE.fullmatch(word) else word for word in words]
        values = {key_of(each.label): each.value for each in self.known}
        return [values.get(key_of(word), word) for word in words]


@dataclass(eq=False)
class Choice(Field):
    widget = "choice"
    options: Sequence[Option] = ()

    def in_words(self) -> str:
        return next((each.label for each in self.options if each.token == self.typed), "")

    def _typed(self, value: Any) -> Any:
        alike = (each for each in self.options if key_of(each.value) == key_of(str(value)))
        return next((each.token for each in alike), "")

    def _meant(self) -> Any:
        with suppress(StopIteration):
            return next(each.value for each in self.options if each.token == self.typed)
        if self.typed:
            raise UserError(_("That choice is no longer there. Choose again."))
        return None

    def _is_as_before(self, meant: Any) -> bool:
        return meant is not None and key_of(meant) == key_of(str(self.old))


class Several(Choice):
    widget = "several"

    def take(self, sent: QueryParams) -> None:
        self.typed = [each.token for each in self.options if each.token in sent.getlist(self.name)]

    def in_words(self) -> str:
        return ", ".join(each.label for each in self.options if each.token in self.typed)

    def _typed(self, value: Any) -> Any:
        keys = _keys(value)
        return [each.token for each in self.options if key_of(str(each.value)) in keys]

    def _meant(self) -> Any:
        return [each.value for each in self.options if each.token in self.typed]

    def _is_as_before(self, meant: Any) -> bool:
        return _keys(meant) == _keys(self.old)


def options_of(names: Sequence[str]) -> list[Option]:
    """For the masters' own names."""
    return [Option(name, name, name) for name in names]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _keys(value: Any) -> set[str]:
    return {key_of(str(each)) for each in _as_list(value)}

"""Fields that hold other fields: a table of the game file, and a list of tables.

The button that sent a form may ask to `add`, `remove` or `lift` the field or the row of that name.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import QueryParams

from touche_tools.console.captions import Caption
from touche_tools.console.rules.fields import Field, Option, Spot
from touche_tools.game.house_rules import Values
from touche_tools.game.names import cleaned
from touche_tools.game.own.vocabulary import NUMBERS, key_of
from touche_tools.language import _


@dataclass(eq=False)
class Group(Field):
    """Keys that it has no field for stay as they are."""

    widget = "group"
    fields: Sequence[Field] = ()

    @property
    def addable(self) -> list[Field]:
        return [each for each in self.fields if not each.is_present]

    @property
    def present(self) -> list[Field]:
        return [each for each in self.fields if each.is_present]

    def show(self, name: str, value: Any) -> None:
        super().show(name, value)
        for each in self.fields:
            each.show(f"{name}.{each.key}", as_table(value).get(each.key))

    def take(self, sent: QueryParams) -> None:
        for each in self.fields:
            if each.is_optional:
                each.is_present = each.name in sent.getlist("has")
                each.is_present &= each.name != sent.get("remove")
            if each.is_present:
                each.take(sent)
            elif each.name == sent.get("add"):
                each.begin()

    def value(self) -> Any:
        table = as_table(self.old) | {
            each.key: each.value() if each.is_present else None for each in self.fields
        }
        table = {key: value for key, value in table.items() if value is not None}
        return table if table or self.old == {} else None

    def in_words(self) -> str:
        return ""

    def walk(self, where: str = "", trail: tuple[str, ...] = ()) -> Iterator[Spot]:
        yield Spot(self, where, trail)
        for each in self.present:
            yield from each.walk(f"{where}.{each.key}", (*trail, each.caption.label))


class Amounts(Group):
    """Its keys are the masters' own names, which a file may spell in several ways."""

    widget = "amounts"

    def show(self, name: str, value: Any) -> None:
        super().show(name, value)
        spellings = {key_of(key): key for key in as_table(value)}
        own = {key_of(each.key) for each in self.fields}
        for each in self.fields:
            twins = [twin for twin in NUMBERS.get(each.key, ()) if twin not in own]
            for key in {key_of(each.key), *twins} & spellings.keys():
                each.key = spellings[key]
                each.show(each.name, value[each.key])


@dataclass(eq=False)
class Rows(Field):
    """A row keeps one number on the form wherever it moves, and other rows refer to it by that."""

    widget = "rows"
    fields_of: Callable[[list[Option]], Sequence[Field]] = lambda others: ()  # given the other rows
    row: str = ""  # what one is called
    most: int = 0
    rows: list[Group] = field(init=False, default_factory=list)

    def show(self, name: str, value: Any) -> None:
        super().show(name, value)
        self._lay_out({number: str(row.get("name", "")) for number, row in self._olds().items()})

    def begin(self) -> None:
        super().begin()
        if not self.rows:
            self._lay_out({"1": ""})

    def take(self, sent: QueryParams) -> None:
        listed = dict.fromkeys(sent.getlist(self.name)[: self.most])
        numbers = [it for it in listed if f"{self.name}.{it}" != sent.get("remove")]
        for place, number in enumerate(numbers):
            if place and f"{self.name}.{number}" == sent.get("lift"):
                numbers.insert(place - 1, numbers.pop(place))
        names = {it: cleaned(sent.get(f"{self.name}.{it}.name", "")) for it in numbers}
        if self.name == sent.get("add") and len(names) < self.most:
            free = len(self._olds()) + 1
            while str(free) in listed:
                free += 1
            names[str(free)] = ""
        self._lay_out(names)
        for row in self.rows[: len(numbers)]:
            row.take(sent)

    def value(self) -> Any:
        if self.is_required and not self.rows:
            self.fault = _("Add at least one.")
        return [row.value() or {} for row in self.rows] or (self.old if self.old == [] else None)

    def in_words(self) -> str:
        return ""

    def walk(self, where: str = "", trail: tuple[str, ...] = ()) -> Iterator[Spot]:
        yield Spot(self, where, trail)
        for place, row in enumerate(self.rows, 1):
            yield from row.walk(f"{where}[{place}]", (*trail[:-1], row.caption.label))

    def _olds(self) -> dict[str, Values]:
        rows = self.old if isinstance(self.old, list) else []
        return {str(number): as_table(row) for number, row in enumerate(rows, 1)}

    def _lay_out(self, names: dict[str, str]) -> None:
        titles = {number: f"{self.row} {place}" for place, number in enumerate(names, 1)}
        options = [Option(number, name, name or titles[number]) for number, name in names.items()]
        self.rows, olds = [], self._olds()
        for number in names:
            others = [each for each in options if each.token != number]
            row = Group(number, Caption(titles[number]), fields=self.fields_of(others))
            row.show(f"{self.name}.{number}", olds.get(number))
            self.rows.append(row)


def as_table(value: Any) -> Values:
    """A file that was edited by hand may hold anything anywhere."""
    return value if isinstance(value, dict) else {}

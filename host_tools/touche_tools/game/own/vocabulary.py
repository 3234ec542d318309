"""The names that a game's own rules can use, and the nearest one to a name that is unknown."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from touche.rules.fields import Invalid
from touche.rules.own.book import ABILITY, ATTRIBUTE, CONDITION, COUNTER, ITEM
from touche_tools.game.names import folded
from touche_tools.game.text_fields import Label
from touche_tools.language import N_, _

Values = dict[str, Any]

NAME, TEXT = Label(20), Label(80)

BUILT_IN = "-"  # a kind of name, besides those of `touche.rules.own.book`
KINDS = {
    ATTRIBUTE: N_("attribute"),
    COUNTER: N_("counter"),
    ITEM: N_("item"),
    CONDITION: N_("condition"),
    ABILITY: N_("ability"),
}
_PLURALS = {
    ATTRIBUTE: N_("attributes"),
    COUNTER: N_("counters"),
    ITEM: N_("items"),
    CONDITION: N_("conditions"),
    ABILITY: N_("abilities"),
}
# Each built-in word, with its Russian twins.
NUMBERS = {
    "strength": ("сила",),
    "protection": ("защита",),
    "hits": ("хиты",),
    "state": ("состояние",),
    "attacker": ("нападающий", "атакующий"),
    "move": ("ход", "прием"),
    "edge": ("перевес",),
    "power": ("мощь",),
    "wins": ("победы",),
    "lead": ("разрыв", "разница"),
    "roll": ("бросок",),
    "round": ("раунд",),
}
KEYWORDS = {
    "foe": ("враг",),
    "and": ("и",),
    "or": ("или",),
    "not": ("не",),
    "min": ("мин",),
    "max": ("макс",),
    "abs": ("модуль",),
    "if": ("если",),
    "d": ("к", "д"),
}
_KEYWORD_OF = {each: word for word, twins in KEYWORDS.items() for each in (word, *twins)}
_TAKEN = {*_KEYWORD_OF, *NUMBERS, "сила", "any", "leave"}
_DIE = re.compile(r"\d*[dкд]\d+")


class Term(NamedTuple):
    kind: str
    name: str


def key_of(name: str) -> str:
    return folded(name.replace("_", " "))


def keyword(word: str) -> str | None:
    return _KEYWORD_OF.get(key_of(word))


def nearest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown `word`."""
    names = {key_of(name): name for name in known}
    if close := get_close_matches(key_of(word), names, 1, 0.5):
        return _("did you mean {name!r}?").format(name=names[close[0]])
    return (
        _("there are: {names}").format(names=", ".join(names.values()))
        if names
        else _("the game has none")
    )


def one_among(value: Any, known: Collection[str], what: str, where: str) -> str:
    """The one of `known` that `value` means, in any letter case."""
    if not isinstance(value, str):
        raise Invalid(
            _("{where}: must be a name in quotes, not {value!r:.80}").format(
                where=where, value=value
            )
        )
    for name in known:
        if key_of(name) == key_of(value):
            return name
    raise Invalid(
        _("{where}: there is no {noun} {value!r:.80}; {hint}").format(
            where=where, noun=what, value=value, hint=nearest(value, known)
        )
    )


def table_of(given: Any, keys: Collection[str], where: str) -> Mapping[str, Any]:
    if not isinstance(given, dict):
        raise Invalid(
            _("{where}: must be a table of {keys}; not {given!r:.80}").format(
                where=where, keys=", ".join(keys), given=given
            )
        )
    for key in given:
        if key not in keys:
            raise Invalid(
                _("{where}.{key}: unknown key; {hint}").format(
                    where=where, key=key, hint=nearest(key, keys)
                )
            )
    return given


def named_tables(given: Any, most: int, where: str) -> Mapping[str, Any]:
    if not isinstance(given, dict):
        raise Invalid(
            _("{where}: must be names, each with a table, under the heading [{where}]").format(
                where=where
            )
        )
    if len(given) > most:
        raise Invalid(
            _("{where}: a badge holds at most {most}, not {count}").format(
                where=where, most=most, count=len(given)
            )
        )
    return given


def listed(given: Any, most: int, where: str) -> list[tuple[str, Any]]:
    """Each item, after its place in the file."""
    if not isinstance(given, list):
        raise Invalid(
            _("{where}: must be a list in [ ], or tables each headed [[…]]").format(where=where)
        )
    if len(given) > most:
        raise Invalid(
            _("{where}: a badge holds at most {most}, not {count}").format(
                where=where, most=most, count=len(given)
            )
        )
    return [(f"{where}[{place}]", each) for place, each in enumerate(given, 1)]


def distinct(name: Any, others: Iterable[str], where: str) -> str:
    """A name for the badge's screen that none of `others` has."""
    checked = NAME.check(name, where)
    if key_of(checked) in map(key_of, others):
        raise Invalid(_("{where}: {name!r} stands twice").format(where=where, name=checked))
    return checked


class Vocabulary:
    """A game's own name hides the Russian twin that is spelled alike, but never an English word."""

    def __init__(self) -> None:
        self._own: dict[str, Term] = {}
        self._built_in = {
            each: Term(BUILT_IN, name) for name, twins in NUMBERS.items() for each in (name, *twins)
        }

    def add(self, kind: str, name: str, where: str) -> None:
        key = key_of(NAME.check(name, where))
        if key in _TAKEN or _DIE.fullmatch(key):
            raise Invalid(
                _("{where}: {name!r} is a word of the rules; choose another name").format(
                    where=where, name=name
                )
            )
        if other := self._own.get(key):
            raise Invalid(
                _("{where}: the {noun} {name!r} has this name already").format(
                    where=where, noun=_(KINDS[other.kind]), name=other.name
                )
            )
        self._own[key] = Term(kind, name)

    def add_abilities(self, names: Iterable[str]) -> None:
        """They are older than these rules, so any name is theirs to keep."""
        for name in names:
            if key_of(name) not in (*_TAKEN, *self._built_in):
                self._own.setdefault(key_of(name), Term(ABILITY, name))

    def names(self, kind: str) -> list[str]:
        return [term.name for term in self._own.values() if term.kind == kind]

    def find(self, word: str) -> Term | None:
        return self._own.get(key_of(word)) or self._built_in.get(key_of(word))

    def hint(self, word: str) -> str:
        """As a formula would have it."""
        own = [term.name.replace(" ", "_") for term in self._own.values()]
        return nearest(word, [*own, *self._built_in])

    def one(self, kind: str, value: Any, where: str) -> str:
        term = self.find(value) if isinstance(value, str) else None
        if term and term.kind not in (kind, BUILT_IN):
            raise Invalid(
                _("{where}: {value!r} is among the {noun}, not the {hint}").format(
                    where=where, value=value, noun=_(_PLURALS[term.kind]), hint=_(_PLURALS[kind])
                )
            )
        return one_among(value, self.names(kind), _(KINDS[kind]), where)

"""The host's words, in the language of whoever reads them.

A *message* is English in the code, `_("There is no badge {number}.").format(number=7)`, and its
Russian is in the `ru.po` of the code's folder. A *text* has a key, and both languages in a TOML
file. In either, `{count} {count:бой|боя|боёв}` takes the form that suits the number.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from touche_tools.paths import PACKAGE

ENGLISH, RUSSIAN = "en", "ru"
Forms = tuple[str, ...]  # a message, or its singular and plurals

_current = ContextVar("language", default=ENGLISH)
_FORM_OF = {"one": 0, "few": 1, "many": 2, "other": 1}  # "other" is Russian's fractions
_LONGEST, _DEEPEST = 1500, 10  # of what is retold: a message may quote anything that a user typed
_NUMBERS = ("count", "low", "high", "least", "most")  # gaps that hold a number
_NESTED = ("cause", "fault", "reason", "error", "hint", "noun")  # gaps that hold a message


def current_language() -> str:
    return _current.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """A new thread does not inherit it, and speaks English."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


class Phrase(str):
    """A string whose `format` knows plurals, and translates a `{cause}` that came in English."""

    def format(self, *args: object, **gaps: object) -> str:
        if current_language() != ENGLISH:
            gaps |= {name: retell(str(gaps[name])) for name in _NESTED if name in gaps}
        return Plurals().vformat(self, args, gaps)


def _(message: str) -> str:
    if current_language() == ENGLISH:
        return Phrase(message)
    return Phrase(catalogue().get((message,), (message,))[0])


def ngettext(singular: str, plural: str, count: float) -> str:
    forms: Forms = (singular, plural)
    if current_language() == ENGLISH or forms not in catalogue():
        return Phrase(singular if count == 1 else plural)
    return Phrase(_form(catalogue()[forms], count))


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Whoever shows it calls `_`."""
    return message


def retell(said: str, depth: int = 0) -> str:
    """A finished message, in the current language.

    It is for what was worded before its reader was known: by another thread, for the database, by
    the firmware or by a library. What the catalogue does not recognise stays as it is.
    """
    if not (bare := said.strip()) or depth > _DEEPEST:
        return said
    if retold := _recognised(bare, depth):
        return said.replace(bare, retold)
    if "\n" in said:
        return "\n".join(retell(line, depth) for line in said.split("\n"))
    place, colon, rest = said.partition(": ")
    if " " not in rest:  # one word is somebody's name
        return said
    return place + colon + retell(rest, depth + 1)


@cache
def catalogue() -> dict[Forms, Forms]:
    """Every folder's Russian, by its English."""
    found: dict[Forms, Forms] = {}
    for path in po_files():
        found |= {english: forms for english, forms in read_po(path).items() if all(forms)}
    return found


def po_files() -> list[Path]:
    """The firmware's are for the faults that its rules raise on the host."""
    return sorted([*Path(__file__).parent.rglob("ru.po"), *PACKAGE.rglob("ru.po")])


def read_po(path: Path) -> dict[Forms, Forms]:
    from babel.messages import pofile  # a command in English starts sooner without Babel

    with path.open("rb") as file:
        messages = pofile.read_po(file, RUSSIAN, abort_invalid=True)
    return {as_forms(each.id): as_forms(each.string or "") for each in messages if each.id}


def as_forms(message: str | Iterable[str]) -> Forms:
    return (message,) if isinstance(message, str) else tuple(message)


class Texts(dict[str, dict[str, str]]):
    """By dotted key, and then by language."""

    def load(self, paths: Iterable[Path], *prefix: str) -> "Texts":
        """A later file's text takes the place of an earlier one's."""
        for path in paths:
            for (*key, language), text in _leaves(tomllib.loads(path.read_text("utf-8")), prefix):
                self.setdefault(".".join(key), {})[language] = text
        return self

    def say(self, key: str, language: str, /, **gaps: object) -> str:
        with speaking(language):
            return Phrase(self[key][language]).format(**gaps)


def _leaves(table: Mapping[str, Any], above: Forms) -> Iterator[tuple[Forms, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), value


class Plurals(Formatter):
    """Reads a format with bars in it as the forms of a word."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return _form(tuple(format_spec.split("|")), value)
        return format(value, format_spec)


class _Written(str):
    """A gap's value as `retell` finds it: quoted and formatted already."""

    def __repr__(self) -> str:
        return self

    def __format__(self, format_spec: str) -> str:
        return self


def _form(forms: Forms, count: float | str) -> str:
    """English has two forms, and Russian three."""
    written = re.search(r"\d+(\.\d+)?", str(count).replace(",", ""))
    number = Decimal(written[0] if written else 0)
    if len(forms) == 2:
        return forms[str(number) != "1"]
    from babel import Locale

    return forms[_FORM_OF[Locale(RUSSIAN).plural_form(number)]]


class _Known(NamedTuple):
    longest_part: str  # which rules most messages out at once
    pattern: str
    forms: Forms  # in the wanted language


def _recognised(said: str, depth: int) -> str | None:
    if len(said) > _LONGEST or (current_language() == ENGLISH and said.isascii()):
        return None
    for known in _known(current_language()):
        if known.longest_part in said and (match := re.fullmatch(known.pattern, said)):
            gaps = {
                name: retell(text, depth + 1) if name in _NESTED else _Written(text)
                for name, text in match.groupdict().items()
            }
            forms = known.forms
            form = _form(forms, gaps.get("count", 0)) if len(forms) > 1 else forms[0]
            return Plurals().vformat(form, (), gaps)
    return None


@cache
def _known(wanted: str) -> list[_Known]:
    """The other language's messages, those with the most words of their own first."""
    found = []
    for english, russian in catalogue().items():
        sources, forms = (english, russian) if wanted == RUSSIAN else (russian, english)
        for source in sources:
            parts = [part[0] for part in Formatter().parse(source)]
            if gaps_of(source) >= gaps_of(forms[-1]) and any(map(str.isalpha, "".join(parts))):
                known = _Known(max(parts, key=len), _pattern(source), forms)
                found.append((-len("".join(parts)), known))
    return [known for _length, known in sorted(found)]


def _pattern(message: str) -> str:
    pattern, seen = "", set()
    for part, name, spec, _conversion in Formatter().parse(message):
        pattern += re.escape(part)
        if spec and "|" in spec:
            pattern += f"(?:{'|'.join(map(re.escape, spec.split('|')))})"
        elif name is not None:
            is_new = name.isidentifier() and name not in seen
            anything = _filling(name, is_first=not pattern)
            pattern += f"(?P<{name}>{anything})" if is_new else anything
            seen.add(name)
    return pattern


def _filling(gap: str, is_first: bool) -> str:
    if gap in _NUMBERS:
        return r"-?\d[\d,.]*"
    if gap in _NESTED:
        return "(?s:.*?)"
    return "(?:(?!: ).)*?" if is_first else ".*?"  # before a colon stands the fault's place


def gaps_of(message: str) -> set[str]:
    return {name for _part, name, _spec, _how in Formatter().parse(message) if name is not None}

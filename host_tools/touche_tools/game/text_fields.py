"""Kinds of value that only the game file has."""

from typing import Any

from touche.codec.alphabet import code_of
from touche.rules.fields import CUSTOM, Invalid
from touche_tools.game.names import cleaned, simplified
from touche_tools.language import N_, _

Field = tuple[str, Any, Any]


def one_of(*words: str) -> Field:
    """The first is the default."""
    allowed = f'"{words[-1]}"'
    for word in reversed(words[:-1]):  # in English, as the rest of the rules' fault will be
        allowed = N_('"{word}" or {hint}').format(word=word, hint=allowed)
    return CUSTOM, words[0], (words.__contains__, allowed, words)


def words_of(field: Field) -> tuple[str, ...]:
    """Those of a `one_of`; none for any other field."""
    kind, _default, details = field
    return details[2] if kind == CUSTOM and len(details) > 2 else ()


class Label:
    """A word that a badge must draw as it is written."""

    def __init__(self, most_letters: int) -> None:
        self.most_letters = most_letters

    def check(self, value: Any, where: str) -> str:
        """Returns it cleaned."""
        text = cleaned(value) if isinstance(value, str) else ""
        if not 0 < len(text) <= self.most_letters or not self.drawn(text):
            found = (
                _("and is missing") if value is None else _("not {value!r:.80}").format(value=value)
            )
            raise Invalid(
                _("{where}: must be 1 to {most} letters, {hint}").format(
                    where=where, most=self.most_letters, hint=found
                )
            )
        for letter in self.drawn(text):
            if not code_of(letter):
                cure = _("it has Latin and Cyrillic letters, digits and common punctuation")
                if simplified(letter) != letter:
                    cure = _("write {text!r}").format(text=simplified(text))
                raise Invalid(
                    _("{where}: the badge has no letter {letter!r} (U+{code:04X}); {hint}").format(
                        where=where, letter=letter, code=ord(letter), hint=cure
                    )
                )
        return text

    def drawn(self, text: str) -> str:
        return text


class Name(Label):
    """Somebody's name. The laptop keeps its spelling, and a badge gets the letters that it has."""

    def drawn(self, text: str) -> str:
        return simplified(self.cut(text)).strip()

    def cut(self, text: str) -> str:
        """Whole, if a badge has room for it."""
        fits = max(len(text), len(simplified(text))) <= self.most_letters
        return text if fits else self.ending_in("…", text)

    def ending_in(self, ending: str, text: str) -> str:
        start = text[: self.most_letters - len(ending)]
        while len(simplified(start) + ending) > self.most_letters:  # æ takes two letters there
            start = start[:-1]
        return start.rstrip() + ending

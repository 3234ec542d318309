"""Kinds of value that only the game file has."""

from typing import Any

from touche.codec.letters import code_of
from touche.rules.fields import CUSTOM, Invalid

Field = tuple[str, Any, Any]


def one_of(*words: str) -> Field:
    """The first is the default."""
    return CUSTOM, words[0], (words.__contains__, " or ".join(f'"{word}"' for word in words))


class Label:
    """A name that a badge must draw."""

    def __init__(self, most_letters: int) -> None:
        self.most_letters = most_letters

    def check(self, value: Any, where: str) -> str:
        if not isinstance(value, str) or not value.strip() or len(value) > self.most_letters:
            raise Invalid(f"{where}: must be 1 to {self.most_letters} letters, not {value!r}")
        for letter in value:
            if not code_of(letter):
                raise Invalid(
                    f"{where}: the badge has no letter {letter!r} (U+{ord(letter):04X});"
                    " it has Latin and Cyrillic letters, digits and common punctuation"
                )
        return value

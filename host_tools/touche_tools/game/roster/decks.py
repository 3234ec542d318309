"""Reads a cell that lists cards, such as "атака 3, уловка 1 ×2"."""

import re
from collections.abc import Callable
from typing import Any

from touche.rules.fields import Invalid, allows, in_words
from touche_tools.game.names import folded
from touche_tools.game.text_fields import Field
from touche_tools.language import _

_WORDS = {
    "атака": "attack",
    "уловка": "trick",
    "защита": "defence",
    "defense": "defence",
    "магия": "magic",
    "меч": "sword",
    "кулаки": "fists",
}
_NOTHING = ("-", "–", "—", "нет", "none")
_COPIES = re.compile(r"(.+?)\s*[x×х*]\s*([1-9][0-9]?)")
_CARD = re.compile(r"([^\W\d]+)[\s:-]*([0-9]{1,2})")


def _card(text: str) -> str:
    found = _CARD.fullmatch(text)
    return f"{_WORDS.get(found[1], found[1])}:{int(found[2])}" if found else text


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else text


_READERS: dict[str, Callable[[str], Any]] = {"deck": _card, "power_deck": _number}


def read_deck(key: str, text: str, field: Field) -> list[Any]:
    """Raises `Invalid` with the cause."""
    item, least, most = field[2]
    read = _READERS.get(key, lambda word: _WORDS.get(word, word))
    cards = []
    for part in [] if folded(text) in _NOTHING else re.split(r"[,;|\r\n]", text):
        copies = _COPIES.fullmatch(folded(part))
        word, count = (copies[1], int(copies[2])) if copies else (folded(part), 1)
        for card in map(read, word.split() if key == "power_deck" else [word] * bool(word)):
            if not allows(item, card):
                cause = _("{text!r} must be {reason}")
                raise Invalid(cause.format(text=part.strip(), reason=in_words(item)))
            cards += [card] * count
    if not least <= len(cards) <= most:
        cause = _("must list {least} to {most} cards, not {count}")
        raise Invalid(cause.format(least=least, most=most, count=len(cards)))
    return cards

"""What a game's own rules add to the state card and its QR code."""

from __future__ import annotations

from touche.badge.own.pages import wrapped
from touche.badge.own.standing import Standing
from touche.ui import colours
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.ui.qr_text import OwnWords


def card_rows(character: Any, timers: list[tuple[str, int, str]]) -> list[tuple[str, int, str]]:
    standing = Standing(character)
    hits = standing.hits()
    rows = [("heart", colours.RED, say("own.hits", hits))] * bool(hits) + timers
    for name in standing.conditions:
        rows += _rows("drop", colours.ORANGE, name + " " + standing.time_left(name))
    for prompt in standing.prompts():
        rows += _rows("pointer", colours.WHITE, prompt)
    return rows


def _rows(icon: str, colour: int, words: str) -> list[tuple[str, int, str]]:
    return [("" if place else icon, colour, line) for place, line in enumerate(wrapped(words))]


def in_the_code(character: Any) -> OwnWords:
    standing = Standing(character)
    word = standing.word()
    return word, standing.hits(), [name for name in standing.conditions if name != word]

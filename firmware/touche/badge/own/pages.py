"""A game's own words are of any length, so they are wrapped onto as many pages as they need."""

from __future__ import annotations

from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values

ACT_LETTERS = 60  # that a result or the home screen has room for
_COLUMNS = 21  # that either panel draws in its usual font
_LINES = 4


def cut(words: str, letters: int) -> str:
    """For where they cannot wrap."""
    return words if len(words) <= letters else words[: letters - 1].rstrip() + "…"


def wrapped(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + 1 + len(word) <= _COLUMNS:
            lines[-1] += " " + word
        else:
            lines += [word[at : at + _COLUMNS] for at in range(0, len(word), _COLUMNS)]
    return lines


def pages(title: str, paragraphs: list[str]) -> list[Values]:
    """The data of the screen `page`, for each."""
    lines = [line for paragraph in paragraphs for line in wrapped(paragraph)]
    return [
        {"title": title, "lines": lines[at : at + _LINES]} for at in range(0, len(lines), _LINES)
    ]


def term_name(name: str) -> str:
    """A built-in number's word, or else the masters' own."""
    return say("term." + name) if knows("term." + name) else name


def power_lines(power: Values) -> list[str]:
    """One for each term that counted."""
    terms = [(name or "number", value) for name, value in power["terms"] if value]
    lines = ["%s %+d" % (term_name(name), value) for name, value in terms]
    return lines + [say("power.hidden")] * (power["total"] is None)


def round_pages(facts: Values) -> list[Values]:
    """The moves, or else this side's power, and what to act out."""
    lines = power_lines(facts["power"])
    if facts["move"] or facts["foe_move"]:
        lines = [
            say("round.mine", facts["move"] or "—"),
            say("round.theirs", facts["foe_move"] or "—"),
        ]
    title = say(
        "round." + ("lost", "tied", "won")[1 + facts["won"]], facts["wins"], facts["foe_wins"]
    )
    return pages(title, [facts["text"]] + lines) or [{"title": title, "lines": []}]

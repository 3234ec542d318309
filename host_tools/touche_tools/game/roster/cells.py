"""Reads one cell's text as a value. Each function raises `Invalid` with the cause."""

import re
from collections.abc import Collection

from touche.rules.fields import Invalid
from touche_tools.game.cast import ABILITY_NAME, MOST_ABILITIES
from touche_tools.game.names import folded, spelled
from touche_tools.game.text_fields import Label, Name

_YES = ("да", "д", "истина", "yes", "y", "true", "1", "+", "☑", "✓", "✔", "✅")
_NO = ("нет", "н", "ложь", "no", "n", "false", "0", "-", "☐", "❌")
NOTHING = ("-", "нет", "none")
# Three zeros after the mark may as well be thousands.
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,](?:0{1,2}|0{4,}))?(?:e\+?0+)?")
_MARKUP = re.compile(r"</\w+>|<br ?/?>|&(?:[a-z]+|#\d+);")
_FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0]+[!?]|#N/A|#Н/Д")


def whole_number(text: str, low: int, high: int) -> int:
    found = _WHOLE.fullmatch(folded(text))
    if not found or not low <= int(found[1]) <= high:
        raise Invalid(f"must be a whole number from {low} to {high}, not {text!r}")
    return int(found[1])


def yes_or_no(text: str) -> bool:
    word = re.sub(r"(?<=^[01])[.,]0+$", "", folded(text))
    if word not in _YES + _NO:
        raise Invalid(f"must be да or нет, yes or no, ☑ or ☐; not {text!r}")
    return word in _YES


def label(text: str, kind: Label) -> str:
    if _FORMULA_ERROR.fullmatch(text):
        raise Invalid(f"holds a formula's error, {text}")
    if markup := _MARKUP.search(text):
        raise Invalid(f"holds a web page's markup, {markup[0]!r}")
    if "\ufffd" in text or "??" in text.strip("?"):
        raise Invalid(f"{text!r} has lost letters; save the file as XLSX or as UTF-8")
    try:
        return kind.check(text, "")
    except Invalid as error:
        raise Invalid(str(error).removeprefix(": ")) from None


def abilities(text: str, known: Collection[str] | None) -> list[str]:
    """Spelled as in `known`, the game's abilities, if there is a game."""
    parts = [text] if known and text in known else re.split(r"[,;|\r\n]", text)
    words = [part.strip() for part in parts if part.strip()]
    if folded(text) in NOTHING and text not in (known or ()):
        return []
    held, causes = [], []
    for word in words:
        if known is None:
            held.append(label(word, Name(ABILITY_NAME.most_letters)))
        elif meant := spelled(word, known):
            held.append(meant)
        else:
            causes.append(f"{word!r} is not in the game file's [abilities]")
    if len({folded(name) for name in held}) < len(held):
        causes.append("an ability is named twice")
    if len(words) > MOST_ABILITIES:
        causes.append(f"a character has at most {MOST_ABILITIES} abilities, not {len(words)}")
    if causes:
        raise Invalid("; ".join(causes))
    return held

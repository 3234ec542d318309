"""Reads one cell's text as a value. Each function raises `Invalid` with the cause."""

import re

from touche.rules.fields import Invalid
from touche_tools.game.names import cleaned, folded
from touche_tools.game.roster.faults import BadCell, Cause
from touche_tools.game.text_fields import Label, Name
from touche_tools.language import _

_YES = ("да", "д", "истина", "yes", "y", "true", "1", "+", "☑", "✓", "✔", "✅")
_NO = ("нет", "н", "ложь", "no", "n", "false", "0", "-", "☐", "❌")
NOTHING = ("-", "нет", "none")
# Three zeros after the mark may as well be thousands.
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,](?:0{1,2}|0{4,}))?(?:e\+?0+)?")
_SCIENTIFIC = re.compile(r"([0-9])[.,]([0-9]+)e\+?0*([1-3])")
_WITH_A_REMARK = re.compile(r"([+-]?[0-9]{1,9})(?:\?+| ?\(.*| [^\W\d].*)")  # "3 (5 at night)"
_MARKUP = re.compile(r"</\w+>|<br ?/?>|&(?:[a-z]+|#\d+);")
_FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0]+[!?]|#N/A|#Н/Д")


def whole_number(text: str, low: int, high: int) -> int:
    found = _WHOLE.fullmatch(_unscientific(folded(text)))
    if found and low <= int(found[1]) <= high:
        return int(found[1])
    rule = _("must be a whole number from {low} to {high}").format(low=low, high=high)
    first = _WITH_A_REMARK.fullmatch(folded(text))
    cure = first[1] if first and low <= int(first[1]) <= high else None
    raise BadCell(Cause(_("{rule}, not {text!r}").format(rule=rule, text=text), rule, cure=cure))


def _unscientific(text: str) -> str:
    """1.01e+02 is 101. But 1.23e+03 may be a rounded 1234, and is left to be refused."""
    found = _SCIENTIFIC.fullmatch(text)
    if not found or len(found[2]) < (shift := int(found[3])) or found[2][shift:].strip("0"):
        return text
    return found[1] + found[2][:shift]


def yes_or_no(text: str) -> bool:
    word = re.sub(r"(?<=^[01])[.,]0+$", "", folded(text))
    if word not in _YES + _NO:
        rule = _("must be да or нет, yes or no, ☑ or ☐")
        raise BadCell(Cause(_("{rule}; not {text!r}").format(rule=rule, text=text), rule))
    return word in _YES


def label(text: str, kind: Label) -> str:
    if _FORMULA_ERROR.fullmatch(text):
        raise Invalid(_("holds a formula's error, {text}").format(text=text))
    if markup := _MARKUP.search(text):
        raise Invalid(_("holds a web page's markup, {text!r}").format(text=markup[0]))
    if "\ufffd" in text or "??" in text.strip("?"):
        lost = _("{text!r} has lost letters; save the file as XLSX or as UTF-8")
        raise Invalid(lost.format(text=text))
    if isinstance(kind, Name) and len(name := cleaned(text)) > kind.most_letters:
        rule = _("must be 1 to {most} letters").format(most=kind.most_letters)
        said = _("{rule}, not {text!r}").format(rule=rule, text=name[:80])
        raise BadCell(Cause(said, rule, cure=kind.cut(name)))
    try:
        return kind.check(text, "")
    except Invalid as error:
        raise Invalid(str(error).removeprefix(": ")) from None

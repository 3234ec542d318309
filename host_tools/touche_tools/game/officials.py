"""Masters and organisers: the game file's `[officials]`, and what makes a badge an official's."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from touche.orders.order import TEXT_MARK
from touche.rules.fields import Invalid, check_keys
from touche_tools.errors import UserError
from touche_tools.game.cast import NAME, Role
from touche_tools.game.names import cleaned, simplified
from touche_tools.game.text_fields import Label
from touche_tools.language import _

SECTION = "officials"
MASTER, ORGANISER = "master", "organiser"
MASTERS_ALIAS = {"ru": "Мастер", "en": "Master"}
LEAST_DUELS = 2
LONGEST_TEXT = 60  # letters, of an order's text for the player
_MOST_ORGANISERS = 48  # masters share the officials' numbers
_SHORTEST_CODE, _USUAL_CODE, _LONGEST_CODE = 6, 8, 12


def read_organisers(document: Mapping[str, Any]) -> list[str]:
    """Their names. Raises `Invalid`."""
    table = document.get(SECTION, {})
    check_keys(table, ["organisers"], SECTION)
    names = names_in(table.get("organisers", []), f"{SECTION}.organisers")
    if len(names) > _MOST_ORGANISERS:
        raise Invalid(
            _("{section}.organisers: at most {most}, not {count}").format(
                section=SECTION, most=_MOST_ORGANISERS, count=len(names)
            )
        )
    return names


def names_in(value: Any, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise Invalid(
            _("{where}: must be a list of characters' names in quotes, not {value!r}").format(
                where=where, value=value
            )
        )
    return list(dict.fromkeys(value))


def check_organisers(names: Sequence[str], cast: Sequence[Role]) -> None:
    """Raises `Invalid`."""
    for role in cast:
        if role.name in names and (duels := role.sheet.get("duels", 0)) < LEAST_DUELS:
            raise Invalid(
                _(
                    "{section}.organisers: {name} needs `duels` of {least} or more, and has {duels}"
                ).format(section=SECTION, name=role.name, least=LEAST_DUELS, duels=duels)
            )


def checked_name(name: str) -> str:
    """A master's name, as players' badges show it with each order."""
    try:
        return NAME.drawn(NAME.check(name, _("The master's name")))
    except Invalid as error:
        raise UserError(f"{error}.") from None


def signature(name: str, text: str = "") -> str:
    """An order's `name`: who gives it, and any text for the player's screen."""
    return TEXT_MARK.join(filter(None, (checked_name(name), checked_text(text))))


def checked_text(text: str) -> str:
    """As a badge will draw it. It may be empty."""
    shown = cleaned(simplified(cleaned(text)))
    try:
        return shown and Label(LONGEST_TEXT).check(shown, _("The text"))
    except Invalid as error:
        raise UserError(f"{error}.") from None


def name_and_text(signed: str) -> tuple[str, str]:
    name, _mark, text = signed.partition(TEXT_MARK)
    return name, text


def checked_code(code: str) -> str:
    letters = "".join(code.lower().split())
    if set(letters) - set("no") or not _SHORTEST_CODE <= len(letters) <= _LONGEST_CODE:
        raise UserError(
            _(
                "A code is {least} to {most} letters, `n` for the next button and `o` for ok, such"
                " as nnonoo; not {code!r}."
            ).format(least=_SHORTEST_CODE, most=_LONGEST_CODE, code=code)
        )
    return letters


def random_code() -> str:
    """Never one that leaning on a button would enter."""
    while True:
        code = "".join(secrets.choice("no") for _each in range(_USUAL_CODE))
        if min(code.count("n"), code.count("o")) > 1:
            return code

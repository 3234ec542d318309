"""Whole game files to start from, each one published rule set: NAME.LANGUAGE.toml here."""

from difflib import get_close_matches
from importlib.resources import files

from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game.names import spelled
from touche_tools.language import _

NAMES = (  # the simplest first
    "strength-and-die",
    "hits",
    "close-match",
    "three-conflicts",
    "sword-and-qi",
    "bid-and-throw",
    "secret-style",
    "pouch-of-stones",
    "strikes-and-blocks",
    "table-of-chances",
)


def text_of(name: str, language: str) -> str:
    return (files(__package__) / f"{name}.{language}.toml").read_text("utf-8")


def all_texts() -> list[str]:
    return [text_of(name, language) for name in NAMES for language in LANGUAGES]


def described(name: str, language: str) -> tuple[str, str]:
    """Its title and its rule, from the file's first lines."""
    heading = text_of(name, language).partition("\n\n")[0]
    title, *rule = (line.removeprefix("# ") for line in heading.splitlines())
    return title, " ".join(rule)


def all_described(language: str) -> dict[str, tuple[str, str]]:
    return {name: described(name, language) for name in NAMES}


def meant(typed: str) -> str:
    """By its name, or by its title in any language."""
    known = {name: name for name in NAMES}
    known |= {described(name, language)[0]: name for name in NAMES for language in LANGUAGES}
    if found := spelled(typed.replace("_", "-"), known):
        return known[found]
    hint = "".join(
        " " + _("Is it {known!r}?").format(known=known[each])
        for each in get_close_matches(typed, known, 1)
    )
    raise UserError(
        _("There is no template {typed!r}.{hint} `touche templates` lists them.").format(
            typed=typed, hint=hint
        )
    )

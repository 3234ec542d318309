"""What a column can hold, in the master's words."""

from collections.abc import Iterable

from touche_tools.console.page import Page
from touche_tools.game.game_file import Game
from touche_tools.game.roster import held
from touche_tools.game.roster.by_hand import fields_in_play, lists_in_play
from touche_tools.game.roster.columns import LINK
from touche_tools.game.roster.store import is_note, note_title
from touche_tools.game.roster.titles import NUMBER, OF_OWN_RULES

NOTE = "note"  # as a choice; the key that it leads to has the column's title


def label(page: Page, game: Game, key: str) -> str:
    if is_note(key):
        return note_title(key)
    if key in game.own.attributes or key in game.own.counters:
        return key
    if key in ("name", "alias", NUMBER, LINK, "faction", "abilities"):
        return page.say(f"importing.field.{key}")
    if key in OF_OWN_RULES:
        return page.say(f"own.{key}")
    return page.label(key)


def choices(page: Page, game: Game, used: Iterable[str]) -> dict[str, dict[str, str]]:
    """Under their headings, each with its words. A field of a system that is off may be `used`."""

    def labelled(*keys: str) -> dict[str, str]:
        return {key: label(page, game, key) for key in keys}

    on_a_sheet = ("strength", "abilities", "items", *lists_in_play(game), *fields_in_play(game))
    groups = {
        "who": labelled("name", "alias", NUMBER, LINK),
        "masters": {NOTE: page.say("importing.field.note")} | labelled("faction"),
        "sheet": labelled(*on_a_sheet),
        "marks": {mark.key: mark.name for mark in held.marks_of(game)},
    }
    offered = {key for each in groups.values() for key in each}
    groups["sheet"] |= labelled(*(key for key in used if key not in offered and not is_note(key)))
    return {page.say(f"importing.choices.{name}"): each for name, each in groups.items() if each}

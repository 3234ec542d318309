"""The character that a form's field names."""

from touche_tools.console.page import Page, Refusal
from touche_tools.game.cast import Role
from touche_tools.game.search import Search


def the_character(page: Page, text: str) -> Role:
    found = Search(text).meant(page.ledger.game.cast)
    if len(found) != 1:
        raise Refusal(page.say("several" if found else "nobody", text=text[:40]))
    return found[0]


def character_in_path(page: Page) -> int:
    number: int = page.path["number"]
    if number not in page.ledger.roles:
        raise Refusal(page.say("nobody", text=number), 404)
    return number

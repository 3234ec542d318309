"""The fields of `parts.effects` and `parts.text`: what an order gives, takes, changes and says."""

from typing import Annotated

from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError
from touche_tools.game.effects import MOST_COUNTED, Changes, Effects
from touche_tools.game.ladder import MOST_HITS
from touche_tools.game.officials import LONGEST_TEXT, checked_text


class _Effects(Form):
    give: list[str]
    take: list[str]
    change: dict[str, Annotated[int, between(-MOST_COUNTED, MOST_COUNTED)]]
    hits: Annotated[int, between(1, MOST_HITS)] | None = None
    kill: bool = False


class _Text(Form):
    text: str = ""


def changes_asked(page: Page, prefix: str = "") -> Changes:
    asked, effects = page.form(_Effects, prefix), Effects(page.ledger.game.own)
    parts = [*map(effects.take, asked.take), *map(effects.give, asked.give)]
    parts += [effects.change(name, amount) for name, amount in asked.change.items() if amount]
    parts += [effects.hits(asked.hits)] if asked.hits else []
    return [change for part in parts for change in part] + [["die"]] * asked.kill


def text_asked(page: Page) -> str:
    try:
        return checked_text(page.form(_Text).text)
    except UserError:
        raise Refusal(page.say("own.text_unfit", most=LONGEST_TEXT)) from None


def check_fit(page: Page, number: int, changes: Changes) -> None:
    try:
        page.ledger.characters.check_changes(number, changes)
    except UserError:
        raise Refusal(page.say("own.unfit", name=page.wording.name(number))) from None

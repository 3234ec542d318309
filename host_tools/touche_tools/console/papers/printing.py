"""Labels for the badges, and cards for playing without them."""

import re

from starlette.responses import Response

from touche.rules import systems
from touche.store.life import USUAL
from touche_tools.console.page import Page, Refusal
from touche_tools.game.cast import Role, sheet_fields
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values

_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")


def labels(page: Page) -> Response:
    return page.render("papers/labels.html", roles=_chosen(page, page.site.game()))


def cards(page: Page) -> Response:
    game = page.site.game()
    return page.render(
        "papers/cards.html",
        roles=_chosen(page, game),
        usual_strength=sheet_fields()["strength"][1],
        touch=_touch_settings(game.rulebook),
        version=game.rulebook["edition"][0],
    )


def _touch_settings(rulebook: Values) -> Values | None:
    """None in a game without the touch fight, which alone has a wound table."""
    if "touch" not in rulebook["systems"]:
        return None
    given = rulebook["common"] | rulebook["systems"]["touch"][USUAL]
    return dict(systems.load("touch").settings_for(given))


def _chosen(page: Page, game: Game) -> list[Role]:
    """`numbers` reads like a print dialog's pages: 1-20, 37."""
    text = re.sub(r"\s*[-–—]\s*", "-", page.fields.get("numbers", ""))
    spans = []
    for part in re.findall(r"[^\s,;]+", text):
        if not (match := _RANGE.fullmatch(part)):
            raise Refusal(page.say("papers.numbers.unread", text=part[:20]))
        spans.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    roles = [each for each in game.cast if not spans or any(each.number in it for it in spans)]
    if not roles:
        raise Refusal(page.say("papers.numbers.nobody"))
    return sorted(roles, key=lambda role: role.number)

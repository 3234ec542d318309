"""What a browser remembers: its language, and its master's name."""

from typing import Annotated
from urllib.parse import quote

from starlette.responses import Response

from touche.rules.fields import Invalid
from touche.ui.language import LANGUAGES
from touche_tools.console.area import post_repeatable
from touche_tools.console.forms import Form, among
from touche_tools.console.page import LANGUAGE_COOKIE, MASTER_COOKIE, Page, Refusal
from touche_tools.game.cast import NAME

_RELOAD = 205
_MONTH_S = 30 * 24 * 3600


class _Language(Form):
    language: Annotated[str, among(LANGUAGES)]


class _Name(Form):
    name: str = ""


def remember(response: Response, cookie: str, value: str) -> Response:
    response.set_cookie(cookie, quote(value), _MONTH_S, httponly=True, samesite="strict")
    return response


def _choose_language(page: Page) -> Response:
    return remember(Response(status_code=_RELOAD), LANGUAGE_COOKIE, page.form(_Language).language)


def _give_name(page: Page) -> Response:
    try:
        name = NAME.check(page.form(_Name).name, "name")  # players read it on their badges
    except Invalid:
        raise Refusal(page.say("name.unfit")) from None
    return remember(page.done(), MASTER_COOKIE, name)


ROUTES = [post_repeatable("/language", _choose_language), post_repeatable("/name", _give_name)]

"""The odds' one route. The whole question is in its query, so a link to it can be kept."""

import json
from contextlib import suppress
from typing import Any

from starlette.responses import Response

from touche_tools.console.area import Area, Tab, get
from touche_tools.console.captions import of_setting
from touche_tools.console.odds.choosing import Selects
from touche_tools.console.odds.study import Study
from touche_tools.console.odds.workshop import WORKSHOP
from touche_tools.console.page import Page
from touche_tools.errors import UserError
from touche_tools.game.odds import variations
from touche_tools.game.odds.figures import percent
from touche_tools.game.odds.matchup import Matchup

_MOST_VALUES = 12


class _Form(Selects):
    typed = suggested = ""  # the values to try for the house rule


def show_odds(page: Page) -> Response:
    form, study, fault = _Form(page), None, ""
    try:
        study = _study(page, form, form.matchup(page.site.game()))
        study.consult(WORKSHOP, page.say("odds.endless"))
    except UserError as error:
        fault = str(error)  # the form stays, to be changed
    return page.render("odds/odds.html", form=form, study=study, fault=fault, percent=percent)


def _study(page: Page, form: _Form, matchup: Matchup) -> Study:
    field = form.choose(
        "field", {f: form.titled("field", f) for f in variations.fields_of(matchup)}
    )
    rules = {it: of_setting(page, matchup.name, it).label for it in variations.rules_of(matchup)}
    rule = form.choose("rule", rules)
    form.typed = page.fields.get(f"try_{rule}", "").strip()
    suggested = variations.values_of(matchup, rule)
    form.suggested = json.dumps(suggested)[1:-1]
    return Study(matchup, field, rule, _typed_values(form.typed) if form.typed else suggested)


def _typed_values(text: str) -> list[Any]:
    """As the game file writes them, between commas. Empty if they cannot be read."""
    with suppress(ValueError, RecursionError):
        values: list[Any] = json.loads(f"[{text.removesuffix(',')}]")
        if len(values) <= _MOST_VALUES:
            return values
    return []


AREA = Area([get("/odds", show_odds)], Tab("/odds", 70))

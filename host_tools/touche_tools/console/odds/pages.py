"""The odds' one route. The whole question is in its query, so a link to it can be kept."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from starlette.responses import Response

from touche.rules.requests import FIGHTERS, A, B
from touche_tools.console.area import Area, Tab, get
from touche_tools.console.odds.study import Study
from touche_tools.console.odds.workshop import Workshop
from touche_tools.console.page import Page
from touche_tools.console.texts import all_texts
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.odds import variations
from touche_tools.game.odds.figures import percent
from touche_tools.game.odds.matchup import Matchup, contests, from_roster
from touche_tools.game.odds.ways import STYLES, Way

_MOST_VALUES = 12
_WORKSHOP = Workshop()


class _Form:
    """The page's selects. A choice that is no longer offered gives way to a usual one."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.selects: dict[str, tuple[Mapping[str, str], str]] = {}
        self.typed = self.suggested = ""  # the values to try for the house rule

    def choose(self, name: str, options: Mapping[str, str], usual_place: int = 0) -> str:
        given = self._page.fields.get(name, "")
        chosen = given if given in options else list(options)[usual_place % len(options)]
        self.selects[name] = options, chosen
        return chosen

    def titled(self, group: str, name: str) -> str:
        """A system or a field goes by its name on the badge, unless its `odds.toml` has another."""
        key = f"odds.{group}.{name}"
        if key in all_texts():
            return self._page.say(key)
        return self._page.word(f"{'start' if group == 'system' else 'sheet'}.{name}", name)


def show_odds(page: Page) -> Response:
    form, study, fault = _Form(page), None, ""
    try:
        study = _study(page, form, _matchup(page, form))
        study.consult(_WORKSHOP, page.say("odds.endless"))
    except UserError as error:
        fault = str(error)  # the form stays, to be changed
    return page.render("odds/odds.html", form=form, study=study, fault=fault, percent=percent)


def _matchup(page: Page, form: _Form) -> Matchup:
    game = page.site.game()
    titles = {}
    for name, preset in contests(game):
        titles[f"{name}/{preset}"] = form.titled("system", name) + (preset and f": {preset}")
    if not titles:
        raise UserError(page.say("odds.no_systems"))
    name, _, preset = form.choose("system", titles).partition("/")

    usual = Role(0, page.say("odds.usual"), "", {"abilities": {}})
    roles = {str(role.number): role for role in (*game.cast, usual)}
    names = {number: role.name for number, role in roles.items()}
    a, b = roles[form.choose(A, names)], roles[form.choose(B, names, 1)]
    styles = {style: form.titled("way", style) for style in STYLES}
    ways = {side: Way(form.choose(f"{side}_plays", styles)) for side in FIGHTERS}
    return from_roster(game, a, b, name, preset).played(ways[A], ways[B])


def _study(page: Page, form: _Form, matchup: Matchup) -> Study:
    field = form.choose(
        "field", {f: form.titled("field", f) for f in variations.fields_of(matchup)}
    )
    rule = form.choose("rule", {rule: rule for rule in variations.rules_of(matchup)})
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

"""One character: how it stands, its history, and a master's orders for it."""

from typing import Annotated, Literal

from starlette.responses import Response

from touche.rules.character import DEFAULT_STRENGTH, HEALTHY
from touche_tools.console.cast import badge
from touche_tools.console.effects import changes_asked, check_fit, text_asked
from touche_tools.console.finding import character_in_path
from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.console.paging import Part
from touche_tools.game.cast import sheet_fields
from touche_tools.game.holdings import systems_fields
from touche_tools.game.ledger.orders import UNDELIVERED

_HAPPENINGS = 50
_PAST_ORDERS = 4  # the history has them all


class _Order(Form):
    kind: Literal["heal", "wound", "revive", "strength", "kill", "refill", "clear"]


class _Cancellation(Form):
    order: Annotated[int, between(1, 2**31)]


def show(page: Page) -> Response:
    ledger, number = page.ledger, character_in_path(page)
    present, story = ledger.characters.standing(number), ledger.history.of(number)
    given, sheet = ledger.orders.listed(number=number), present.character.sheet
    values = sheet | present.condition["values"]
    return page.render(
        "cast/character.html",
        standing=present,
        sheet=sheet,
        fields=systems_fields(values, ledger.game.own),
        own_strength=values.get("strength", DEFAULT_STRENGTH),  # without what items add
        strongest=_strongest(page),
        orders=[
            order
            for place, order in enumerate(given)
            if place < _PAST_ORDERS or order.status in UNDELIVERED
        ],
        awaiting=ledger.rulings.awaiting_badge(number),
        is_dead=ledger.characters.is_known_dead(number),
        history=story,
        part=Part(page, len(story), _HAPPENINGS),
        has_radio=page.site.reaches(number),
        badge=badge.card(page, number),
    )


def give_order(page: Page) -> Response:
    ladder = page.ledger.ladder
    limits = {
        "heal": (1, ladder.worst_wound),
        "wound": (1, ladder.worst_wound),
        "revive": (ladder.lowest, HEALTHY),
        "strength": (1, _strongest(page)),
    }
    kind, value = page.form(_Order).kind, None
    if kind in ("heal", "wound") and page.ledger.characters.is_known_dead(character_in_path(page)):
        raise Refusal(page.say("cast.character.revive_first"))
    if kind in limits:
        low, high = limits[kind]

        class Amount(Form):
            value: Annotated[int, between(low, high)]

        value = page.form(Amount).value
    page.ledger.characters.order(character_in_path(page), kind, value, by=page.signature())
    return page.done()


def give_effects(page: Page) -> Response:
    number, changes, text = character_in_path(page), changes_asked(page), text_asked(page)
    if not (changes or text):
        raise Refusal(page.say("own.nothing"))
    check_fit(page, number, changes)
    page.ledger.characters.order(number, "changes", changes, by=page.signature(), text=text)
    return page.done()


def cancel_order(page: Page) -> Response:
    page.ledger.orders.cancel(page.form(_Cancellation).order)
    return page.done()


def read_now(page: Page) -> Response:
    if not page.site.reaches(number := character_in_path(page)):
        raise Refusal(page.say("cast.character.needs_radio"))
    page.site.station.seek(number)
    return page.done()


def _strongest(page: Page) -> int:
    _low, high, _badge_high = sheet_fields(page.ledger.game.rulebook)["strength"][2]
    return int(high)

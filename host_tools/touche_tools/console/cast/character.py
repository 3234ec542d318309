"""One character: how it stands, its history, and a master's orders for it."""

from typing import Annotated, Literal

from starlette.responses import Response

from touche.rules.character import DYING, HEALTHY, WORST_WOUND
from touche_tools.console.cast import badge
from touche_tools.console.finding import character_in_path
from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.console.paging import Part
from touche_tools.game.cast import sheet_fields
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
    worn = [each.sheet for each in ledger.game.monsters if each.name == present.wearing]
    given = ledger.orders.listed(number=number)
    return page.render(
        "cast/character.html",
        standing=present,
        sheet=worn[0] if worn else present.role.sheet,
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
    limits = {
        "heal": (1, WORST_WOUND),
        "wound": (1, WORST_WOUND),
        "revive": (DYING, HEALTHY),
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

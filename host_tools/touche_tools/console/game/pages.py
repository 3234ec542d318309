"""The game's routes."""

from typing import Annotated

from starlette.responses import Response

from touche.link.crypto import MOST_OFFICIALS
from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.forms import Form, between
from touche_tools.console.game import phases, returning
from touche_tools.console.page import Page, Refusal


class _Day(Form):
    day: Annotated[int, between(1, 10**6)]


class _Revocation(Form):
    official: Annotated[int, between(0, MOST_OFFICIALS - 1)]


def show(page: Page) -> Response:
    ledger = page.ledger
    return page.render(
        "game/game.html",
        phases=phases.card(page),
        day=page.ledger.broadcasts.day(),
        version=ledger.game.rulebook["edition"][0],
        reach={each.broadcast.kind: each for each in ledger.broadcasts.reach()},
        officials=ledger.officials.listed(),
        station=page.site.station,
        spare_request=page.site.station.next_blank.request(ledger),
        returning=returning.card(page),
    )


def new_day(page: Page) -> Response:
    """Two masters who press at once mean one day."""
    by, wanted = page.signature(), page.form(_Day).day
    with page.ledger.transaction():
        if page.ledger.broadcasts.day() < wanted:
            page.ledger.broadcasts.new_day(by)
    return page.done()


def send_rules(page: Page) -> Response:
    published = page.ledger.publisher.publish(page.signature())
    if page.site.file_fault or not (published.rules or published.sheets):
        raise Refusal(page.site.file_fault or page.say("game.rules.unchanged"))
    return page.done()


def revoke(page: Page) -> Response:
    page.ledger.officials.revoke(page.form(_Revocation).official)
    return page.done()


def read_everyone(page: Page) -> Response:
    page.site.station.seek(0)
    return page.done()


AREA = Area(
    [
        get("/game", show),
        *phases.ROUTES,
        post("/game/day", new_day),
        post("/game/rules", send_rules),
        post("/game/revoke", revoke),
        post("/game/read", read_everyone),
        post("/game/return", returning.switch),
        post("/game/return/masters", returning.wipe_masters),
    ],
    Tab("/game", 30),
)

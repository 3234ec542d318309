"""The game's routes."""

from datetime import datetime, time, timedelta
from typing import Annotated

from starlette.responses import Response

from touche.link.crypto import MOST_OFFICIALS
from touche.rules.phases import PHASES
from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.forms import Form, among, between
from touche_tools.console.game import returning
from touche_tools.console.page import Page, Refusal


class _Phase(Form):
    phase: Annotated[str, among(PHASES)]
    at: str = ""


class _Day(Form):
    day: Annotated[int, between(1, 10**6)]


class _Revocation(Form):
    official: Annotated[int, between(0, MOST_OFFICIALS - 1)]


def show(page: Page) -> Response:
    ledger, timeline = page.ledger, page.ledger.broadcasts.timeline()
    return page.render(
        "game/game.html",
        phases=PHASES,
        phase=timeline.phase_at(page.wording.now),
        planned=timeline.planned_at(page.wording.now),
        day=page.ledger.broadcasts.day(),
        version=ledger.game.rulebook["edition"][0],
        reach={each.broadcast.kind: each for each in ledger.broadcasts.reach()},
        officials=ledger.officials.listed(),
        station=page.site.station,
        spare_request=page.site.station.next_blank.request(ledger),
        returning=returning.card(page),
    )


def set_phase(page: Page) -> Response:
    asked = page.form(_Phase)
    at = _next_time(page, asked.at) if asked.at else None
    page.ledger.broadcasts.set_phase(asked.phase, page.signature(), at)
    return page.redirect("/game")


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


def _next_time(page: Page, text: str) -> int | None:
    """The game time at which the wall's clock next shows this. None for the present minute."""
    now = page.wording.moment(page.wording.now)
    try:
        moment = datetime.combine(now.date(), time.fromisoformat(text), None)
    except ValueError:
        raise Refusal(page.say("game.phase.bad_time", text=text[:20])) from None
    if moment + timedelta(minutes=1) <= now:
        moment += timedelta(days=1)
    return int(moment.timestamp()) - page.site.epoch if moment > now else None


AREA = Area(
    [
        get("/game", show),
        post("/game/phase", set_phase),
        post("/game/day", new_day),
        post("/game/rules", send_rules),
        post("/game/revoke", revoke),
        post("/game/read", read_everyone),
        post("/game/return", returning.switch),
    ],
    Tab("/game", 30),
)

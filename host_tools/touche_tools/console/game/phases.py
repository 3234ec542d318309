"""The phase's card: announcing a phase, the schedule, and a jump of the laptop's clock."""

from datetime import time
from typing import Annotated, Any, Literal

from starlette.responses import PlainTextResponse, Response

from touche.orders.announcement import SCHEDULE
from touche.rules.phases import MOST_PLANS, PHASES, PRACTICE
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.console.area import get, post
from touche_tools.console.forms import Form, among, between
from touche_tools.console.page import Page, Refusal
from touche_tools.game.ledger.broadcasts import Unplannable
from touche_tools.game.ledger.repairs import JUMP
from touche_tools.game.time_of_day import seconds_until


class _Phase(Form):
    phase: Annotated[str, among(PHASES)]
    at: str = ""
    daily: bool = False


class _Plan(Form):
    phase: Annotated[str, among(PHASES)]
    begins: Annotated[int, between(0, 2**31)]


class _Answer(Form):
    answer: Literal["keep", "accept", "repair"]


def card(page: Page) -> dict[str, Any]:
    ledger, timeline = page.ledger, page.ledger.broadcasts.timeline()
    in_play = [each for each in ledger.journals.all_latest().values() if not each.ended]
    outdated = [each for each in in_play if each.status and SCHEDULE not in each.status.ranks]
    return {
        "all": PHASES,
        "present": timeline.phase_at(page.wording.now),
        "schedule": timeline.schedule_at(page.wording.now),
        "outdated": sum(each.number < FIRST_MASTER_BADGE for each in outdated),
        "jump": ledger.timekeeper.doubt(),
        "may_repair": ledger.timekeeper.kept_behind() is not None,
        "revived": ledger.orders.where(f"cause LIKE '{JUMP}:%'") if timeline.skips else None,
    }


def question(page: Page) -> Response:
    """What the page's script asks before it sends the form."""
    asked, words = page.form(_Phase), page.wording
    at = _time_of(page, asked)
    gaps = {"phase": words.phase(asked.phase), "time": words.time(at)}
    if at > words.now:
        said = [page.say("game.phase.sure.later", span=words.span(at - words.now), **gaps)]
    else:
        said = [page.say("game.phase.sure.past" if asked.at else "game.phase.sure.now", **gaps)]
    if asked.daily:
        said.append(page.say("game.phase.sure.daily", time=f"{words.moment(at):%H:%M}"))
    if asked.phase == PRACTICE:
        said.append(page.say("game.phase.sure.practice"))
    return PlainTextResponse(" ".join(said))


def announce(page: Page) -> Response:
    asked, by = page.form(_Phase), page.signature()
    try:
        page.ledger.broadcasts.plan(asked.phase, by, _time_of(page, asked), asked.daily)
    except Unplannable as refusal:
        raise _in_words(page, refusal) from None
    return page.redirect("/game")


def cancel(page: Page) -> Response:
    asked = page.form(_Plan)
    try:
        page.ledger.broadcasts.cancel(asked.begins, asked.phase, page.signature())
    except Unplannable as refusal:
        raise _in_words(page, refusal) from None
    return page.done()


def settle_jump(page: Page) -> Response:
    page.ledger.timekeeper.answer(page.form(_Answer).answer, page.signature())
    page.site.station.seek(0)
    return page.redirect("/game")


def _time_of(page: Page, asked: _Phase) -> int:
    now = page.wording.now
    if not asked.at:
        if asked.daily:
            raise Refusal(page.say("game.phase.no_time"))
        return now
    try:
        return now + seconds_until(time.fromisoformat(asked.at), page.wording.moment(now))
    except ValueError:
        raise Refusal(page.say("game.phase.bad_time", text=asked.at[:20])) from None


def _in_words(page: Page, refusal: Unplannable) -> Refusal:
    return Refusal(page.say(f"game.schedule.{refusal.reason}", most=MOST_PLANS))


ROUTES = [
    get("/game/phase", question),
    post("/game/phase", announce),
    post("/game/phase/cancel", cancel),
    post("/game/clock", settle_jump),
]

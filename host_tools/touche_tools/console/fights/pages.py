"""The fights' routes."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from starlette.responses import Response

from touche.rules.requests import FIGHTERS
from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.effects import changes_asked, check_fit
from touche_tools.console.finding import the_character
from touche_tools.console.forms import Form, among, between
from touche_tools.console.page import Page, Refusal
from touche_tools.console.paging import Part
from touche_tools.game.ledger.fights import Detail
from touche_tools.game.replay.chains import records_by_badge
from touche_tools.game.replay.playing import replay_fight
from touche_tools.game.replay.story import Story
from touche_tools.game.replay.telling import tell

_ROWS = 100
_FILTERS = ("all", "for_master", "unsettled", "one_sided", "ruled")


class _Filter(Form):
    status: Annotated[str, among(_FILTERS)] = "all"


class _Ruling(Form):
    ruling: Literal["void", "recorded", "wounds", "confirm"]


class _Attacker(Form):
    a: Annotated[int, between(0, 10**6)] = 0


class _Fighters(Form):
    a: str
    b: str


def show_list(page: Page) -> Response:
    chosen = page.form(_Filter).status
    status = None if chosen == "all" else chosen
    part = Part(page, page.ledger.fights.count(status=status), _ROWS)
    listed = page.ledger.fights.listed(status=status, limit=part.size, offset=part.start)
    return page.render(
        "fights/list.html", fights=listed, part=part, chosen=chosen, statuses=_FILTERS
    )


def show_fight(page: Page) -> Response:
    detail = _detail(page)
    fight, story = detail.fight, _story(page, detail)
    names = {number: page.wording.name(number) for number in (fight.a, fight.b)}
    return page.render(
        "fights/fight.html",
        fight=fight,
        lines=tell(story, page.language, names) if detail.records else [],
        recorded_by=detail.records,
        has_outcome=story.result is not None,
        rulings=detail.rulings,
        deliveries={
            number: page.ledger.rulings.delivery(standing, number)
            for standing in detail.rulings[-1:]
            for number in names
        },
    )


def rule(page: Page) -> Response:
    ledger, detail = page.ledger, _detail(page)
    fight, by = detail.fight.id, page.signature()
    match page.form(_Ruling).ruling:
        case "void":
            ledger.rulings.void(fight, by=by)
        case "confirm":
            ledger.rulings.confirm(fight, by=by)
        case "wounds":
            ledger.rulings.with_wounds(fight, **_outcome(page), by=by)
        case "recorded":
            if (result := _story(page, detail).result) is None:
                raise Refusal(page.say("fights.ruling.no_outcome"))
            changes = {side: result[side]["changes"] for side in FIGHTERS}
            ledger.rulings.put(fight, result["winner"], changes, by=by)
    return page.done()


def show_paper_form(page: Page) -> Response:
    role = page.ledger.roles.get(page.form(_Attacker).a)
    return page.render("fights/paper.html", attacker=f"{role.number} {role.name}" if role else "")


def enter_paper_fight(page: Page) -> Response:
    named = page.form(_Fighters)
    a, b = (the_character(page, text).number for text in (named.a, named.b))
    if a == b:
        raise Refusal(page.say("fights.paper.alone"))
    outcome = _outcome(page)
    for side, number in zip(FIGHTERS, (a, b), strict=True):
        check_fit(page, number, outcome["further"][side])
    ruled = page.ledger.rulings.paper_fight(a, b, **outcome, by=page.signature())
    return page.redirect(f"/fights/{ruled.fight.hex()}")


def _outcome(page: Page) -> dict[str, Any]:
    worst = page.ledger.ladder.worst_wound

    class Outcome(Form):
        wound_a: Annotated[int, between(0, worst)]
        wound_b: Annotated[int, between(0, worst)]
        winner: Literal["a", "b"] | None = None

    further = {side: changes_asked(page, f"{side}.") for side in FIGHTERS}
    return vars(page.form(Outcome)) | {"further": further}


def _detail(page: Page) -> Detail:
    with suppress(ValueError):
        if page.ledger.fights.find(fight := bytes.fromhex(page.path["fight"])):
            return page.ledger.fights.detail(fight)
    raise Refusal(page.say("fights.unknown"), 404)


def _story(page: Page, detail: Detail) -> Story:
    own = (entry for entry in detail.entries if entry.kind in ("fight", "result"))
    return replay_fight(records_by_badge(own), page.ledger.database.root)


AREA = Area(
    [
        get("/fights", show_list),
        get("/fights/paper", show_paper_form),
        post("/fights/paper", enter_paper_fight),
        get("/fights/{fight}", show_fight),
        post("/fights/{fight}/ruling", rule),
    ],
    Tab("/fights", 20),
)

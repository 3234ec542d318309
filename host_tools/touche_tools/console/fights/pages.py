"""The fights' routes."""

from contextlib import suppress

from starlette.responses import Response

from touche.rules.character import WORST_WOUND
from touche.rules.requests import FIGHTERS
from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.finding import the_character
from touche_tools.console.page import Page, Refusal
from touche_tools.console.paging import Part
from touche_tools.game.ledger import fights, orders, rulings
from touche_tools.game.ledger.fights import Detail
from touche_tools.game.replay.chains import records_by_badge
from touche_tools.game.replay.playing import replay_fight
from touche_tools.game.replay.story import Story
from touche_tools.game.replay.telling import tell

_ROWS = 100
_FILTERS = ("all", "for_master", "unsettled", "one_sided", "ruled")


def show_list(page: Page) -> Response:
    chosen = page.choice("status", _FILTERS, "all")
    status = None if chosen == "all" else chosen
    part = Part(page, fights.count(page.ledger, status=status), _ROWS)
    listed = fights.listed(page.ledger, status=status, limit=part.size, offset=part.start)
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
        deliveries={number: _delivery(page, number, detail) for number in names},
    )


def rule(page: Page) -> Response:
    ledger, detail = page.ledger, _detail(page)
    fight, by = detail.fight.id, page.signature()
    match page.choice("ruling", ("void", "recorded", "wounds", "confirm")):
        case "void":
            rulings.void(ledger, fight, by=by)
        case "confirm":
            rulings.confirm(ledger, fight, by=by)
        case "wounds":
            rulings.with_wounds(ledger, fight, *_outcome(page), by=by)
        case "recorded":
            if (result := _story(page, detail).result) is None:
                raise Refusal(page.say("fights.ruling.no_outcome"))
            changes = {side: result[side]["changes"] for side in FIGHTERS}
            rulings.put(ledger, fight, result["winner"], changes, by=by)
    return page.done()


def show_paper_form(page: Page) -> Response:
    role = page.ledger.roles.get(page.whole("a", 0, 10**6, default=0))
    return page.render("fights/paper.html", attacker=f"{role.number} {role.name}" if role else "")


def enter_paper_fight(page: Page) -> Response:
    a, b = (the_character(page, side).number for side in FIGHTERS)
    if a == b:
        raise Refusal(page.say("fights.paper.alone"))
    ruled = rulings.paper_fight(page.ledger, a, b, *_outcome(page), by=page.signature())
    return page.redirect(f"/fights/{ruled.fight.hex()}")


def _detail(page: Page) -> Detail:
    with suppress(ValueError):
        if fights.find(page.ledger, fight := bytes.fromhex(page.path["fight"])):
            return fights.detail(page.ledger, fight)
    raise Refusal(page.say("fights.unknown"), 404)


def _story(page: Page, detail: Detail) -> Story:
    own = (entry for entry in detail.entries if entry.kind in ("fight", "result"))
    return replay_fight(records_by_badge(own), page.ledger.database.root)


def _outcome(page: Page) -> tuple[int, int, str | None]:
    wound_a, wound_b = (page.whole(f"wound_{side}", 0, WORST_WOUND) for side in FIGHTERS)
    return wound_a, wound_b, page.choice("winner", ("", *FIGHTERS)) or None


def _delivery(page: Page, number: int, detail: Detail) -> orders.Order | None:
    """The latest order that takes a ruling on this fight to that badge."""
    for order in orders.listed(page.ledger, number=number):
        is_ruling = order.kind == "ruling" and isinstance(order.argument, dict)
        if is_ruling and order.argument.get("fight") == detail.fight.id:
            return order
    return None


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

"""A group order is written, confirmed with who gets it, and then followed."""

from typing import Annotated, Any

from starlette.responses import Response

from touche.rules.character import changes_of
from touche_tools.console.area import Area, get, post
from touche_tools.console.cast.overview import Filter
from touche_tools.console.effects import changes_asked, text_asked
from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError
from touche_tools.game.cast import HIGHEST_NUMBER
from touche_tools.game.ledger.groups import GroupOrder

_LISTED = 50
_LONGEST_TITLE = 60


class _Asked(Form):
    title: str = ""
    member: list[Annotated[int, between(1, HIGHEST_NUMBER)]]
    order: str = ""


def show_form(page: Page) -> Response:
    asked = page.form(Filter)
    found = asked.found_in(page.ledger.characters.cast())
    shown = "" if asked.only == "all" else page.say(f"cast.group.{asked.only}")
    title = ", ".join(filter(None, (asked.faction, shown, asked.q))) or page.say("cast.group.all")
    orders = [(key, page.wording.order(*order)) for key, order in _offered(page).items()]
    return page.render("groups/new.html", title=title[:_LONGEST_TITLE], found=found, orders=orders)


def confirm(page: Page) -> Response:
    """Changes nothing. Its form holds the very characters that it names."""
    asked, (kind, argument) = page.form(_Asked), _order(page)
    members = _members(page)
    left_out = page.ledger.groups.left_out(members, kind, argument)
    if len(left_out) == len(members):
        raise Refusal(page.say("groups.nobody"))
    return page.render(
        "groups/confirm.html",
        title=asked.title,
        what=page.wording.order(kind, argument),
        text=text_asked(page),
        members=[number for number in members if number not in left_out],
        left_out=left_out,
        fields=[each for each in page.fields.multi_items() if each[0] != "member"],
    )


def give(page: Page) -> Response:
    title = page.form(_Asked).title[:_LONGEST_TITLE]
    given = page.ledger.groups.give(
        title, _members(page), *_order(page), by=page.signature(), text=text_asked(page)
    )
    return page.redirect(f"/groups/{given.first.id}")


def show_list(page: Page) -> Response:
    return page.render("groups/list.html", groups=page.ledger.groups.listed(_LISTED))


def show(page: Page) -> Response:
    return page.render("groups/group.html", group=_in_path(page))


def cancel(page: Page) -> Response:
    group = _in_path(page)
    if not any(each.can_be_cancelled for each in group.orders):
        raise Refusal(page.say("groups.too_late"))
    page.ledger.groups.cancel(group.first.id)
    return page.done()


def _offered(page: Page) -> dict[str, tuple[str, int | None]]:
    ladder = page.ledger.ladder
    orders: list[tuple[str, int | None]] = [
        *((kind, steps) for kind in ("wound", "heal") for steps in ladder.usual_wounds),
        *(("revive", state) for state in ladder.states),
        ("refill", None),
        ("kill", None),
    ]
    return {f"{kind} {amount}".removesuffix(" None"): (kind, amount) for kind, amount in orders}


def _order(page: Page) -> tuple[str, Any]:
    chosen, further = page.form(_Asked).order, changes_asked(page)
    if not chosen:
        if not (further or text_asked(page)):
            raise Refusal(page.say("own.nothing"))
        return "changes", further
    if chosen not in _offered(page):
        raise Refusal(page.say("not_offered"))
    order = _offered(page)[chosen]
    if not further:
        return order
    return "changes", changes_of(*page.ledger.ladder.order_for(*order)) + further


def _members(page: Page) -> list[int]:
    members = sorted(page.ledger.roles.keys() & page.form(_Asked).member)
    if not members:
        raise Refusal(page.say("groups.none_ticked"))
    return members


def _in_path(page: Page) -> GroupOrder:
    try:
        return page.ledger.groups.get(min(page.path["order"], 2**31))
    except UserError:
        raise Refusal(page.say("not_found"), 404) from None


AREA = Area(
    [
        get("/groups", show_list),
        get("/groups/new", show_form),
        post("/groups/confirm", confirm),
        post("/groups", give),
        get("/groups/{order:int}", show),
        post("/groups/{order:int}/cancel", cancel),
    ]
)

"""Who has a badge and who waits for one, and their labels."""

from dataclasses import dataclass

from starlette.responses import Response

from touche_tools.console.finding import the_character
from touche_tools.console.forms import Form
from touche_tools.console.page import Page, Refusal
from touche_tools.console.papers.printing import public_name
from touche_tools.game.cast import Role
from touche_tools.game.ledger.officials import Official
from touche_tools.game.officials import MASTER, checked_name
from touche_tools.workflows.outfitting import desk_of
from touche_tools.workflows.waiting_list import Wish


class _Character(Form):
    character: str
    replaces: bool = False


class _Named(Form):
    name: str


class _Labels(Form):
    number: list[int]


@dataclass(frozen=True)
class Card:
    cast_size: int
    issued: int
    waiting: list[Role]
    wishes: list[Wish]
    next_in_cast: Role | None
    unconfirmed: list[Role]  # whose board was pulled out as it switched to them
    faulty: dict[int, list[str]]  # by a badge's number: the parts that failed its self-test
    masters: list[Official]


def card(page: Page) -> Card:
    ledger, line = page.ledger, page.site.assembly
    desk, current = desk_of(ledger), ledger.assignments.current()
    waiting, masters, tests = desk.waiting(), _masters(page), ledger.hardware.tests()
    holders = {each.badge: each.number for each in current if each.state == "active"}
    at_work = {slot.badge for slot in line.slots() if slot.status == "working"}
    reserved = {each.number for each in current if each.badge not in at_work}
    failed = {
        number: [part for part, ok in tests.get(badge, {}).items() if ok is False]
        for badge, number in (holders | {str(it.badge): it.number for it in masters}).items()
    }
    return Card(
        cast_size=len(ledger.roles),
        issued=len(ledger.roles.keys() & holders.values()),
        waiting=waiting,
        wishes=line.waiting_list.wishes(desk),
        next_in_cast=desk.next_role(""),
        unconfirmed=[role for role in waiting if role.number in reserved],
        faulty={number: parts for number, parts in failed.items() if parts},
        masters=masters,
    )


def wish_character(page: Page) -> Response:
    asked = page.form(_Character)
    role, now = the_character(page, asked.character), card(page)
    if role not in now.waiting:
        raise Refusal(page.say("boards.queue.has_badge", name=role.name))
    if role in now.unconfirmed and not asked.replaces:
        raise Refusal(page.say("boards.queue.unconfirmed", name=role.name))
    page.site.assembly.wish(Wish(role.name, role.number, role in now.unconfirmed))
    return page.redirect("/boards")


def wish_master(page: Page) -> Response:
    name = checked_name(page.form(_Named).name)
    serving = page.ledger.officials.serving(MASTER, name)
    if serving and serving.badge:
        raise Refusal(page.say("boards.masters.has_badge", name=serving.name))
    page.site.assembly.wish(Wish(name))
    return page.redirect("/boards")


def unwish(page: Page) -> Response:
    page.site.assembly.waiting_list.remove(page.form(_Named).name)
    return page.done()


def labels(page: Page) -> Response:
    """Of the badges with these numbers, or else of all that have been made."""
    ledger, wanted = page.ledger, page.form(_Labels).number
    made = {each.number for each in ledger.assignments.current() if each.state == "active"}
    shown: dict[int, tuple[object, str]] = {
        number: (number, public_name(ledger.game, ledger.role(number)))
        for number in sorted(made & ledger.roles.keys())
    }
    shown |= {it.number: (page.say("boards.masters.mark"), it.name) for it in _masters(page)}
    chosen = [label for number, label in shown.items() if number in wanted or not wanted]
    if not chosen:
        raise Refusal(page.say("boards.labels.none"))
    return page.render("papers/labels.html", labels=chosen)


def _masters(page: Page) -> list[Official]:
    return [each for each in page.ledger.officials.listed() if each.role == MASTER and each.badge]

"""A character's badge: a spare in its place, or a new character on it."""

from dataclasses import dataclass

from starlette.responses import Response

from touche_tools.console.finding import character_in_path, the_character
from touche_tools.console.forms import Form, Switch
from touche_tools.console.page import Page, Refusal
from touche_tools.game.cast import Role
from touche_tools.game.ledger.fights import Fight
from touche_tools.game.ledger.journals import Journal
from touche_tools.workflows.replacing import REQUEST_MINUTES, SpareRequest


class _Replacement(Switch):
    journal: int | None = None  # the one that the page showed


class _Successor(Form):
    successor: str


@dataclass(frozen=True)
class Card:
    journal: Journal | None  # that a spare would go on from
    request: SpareRequest | None  # for whichever character
    is_spare_plugged_in: bool
    carried: list[Fight]  # to a spare, as the old badge had not told of them
    in_doubt: list[Fight]
    cable_errors: list[str]
    successors: list[Role]
    minutes: int = REQUEST_MINUTES


def card(page: Page, number: int) -> Card:
    ledger, station = page.ledger, page.site.station
    sockets, obstacles = station.sockets(), ledger.characters.obstacles()
    journal = ledger.journals.replaceable(number)
    return Card(
        journal,
        station.next_blank.request(ledger),
        any(each.status == "spare" and each.number == number for each in sockets),
        ledger.carry_over.fights_carried_to(journal) if journal else [],
        ledger.carry_over.fights_in_doubt(journal) if journal else [],
        [f"{each.port}: {each.error}" for each in sockets if each.status in ("error", "busy")],
        [role for role in ledger.game.cast if role.number not in obstacles],
    )


def replace(page: Page) -> Response:
    asked, number, ledger = page.form(_Replacement), character_in_path(page), page.ledger
    if asked.wanted == "no":
        page.site.station.next_blank.release(number)
        return page.done()
    journal = ledger.journals.replaceable(number)
    if journal is None:
        raise Refusal(page.say("cast.badge.nothing"))
    if asked.journal not in (None, journal.id):
        raise Refusal(page.say("cast.badge.replaced"))
    wanted = SpareRequest(number, journal.id, page.master, ledger.clock())
    stands = page.site.station.next_blank.claim(wanted, ledger)
    if stands.number != number:
        by, name = stands.by or page.say("cast.badge.someone"), page.wording.name(stands.number)
        raise Refusal(page.say("cast.badge.taken", by=by, name=name))
    return page.done()


def give_successor(page: Page) -> Response:
    """The form has asked whether the master is sure, so the first one need not be dead."""
    characters, new = page.ledger.characters, the_character(page, page.form(_Successor).successor)
    if obstacle := characters.obstacles().get(new.number):
        raise Refusal(page.say(f"cast.badge.{obstacle}", name=new.name))
    characters.new_character(character_in_path(page), new.number, by=page.signature(), alive=True)
    return page.done()

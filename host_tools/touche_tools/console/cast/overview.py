"""The first page: what needs a master, and how everyone stands."""

from collections.abc import Callable
from typing import Annotated

from starlette.responses import Response

from touche_tools.console.forms import Form, among
from touche_tools.console.page import Page
from touche_tools.console.paging import Part
from touche_tools.game.charging import LOW_PERCENT
from touche_tools.game.ledger.standing import Standing
from touche_tools.game.search import Search, factions_of
from touche_tools.game.skirmish import results

_ROWS = 300  # the usual game fits one page
_CONCERNS_OF_A_KIND = 15
_GROUP_ORDERS = 3


def _is_low(each: Standing) -> bool:
    percent = each.battery_percent
    return each.on_badge and percent is not None and percent <= LOW_PERCENT


_GROUPS: dict[str, Callable[[Standing], bool]] = {
    "all": lambda each: True,
    "wounded": lambda each: each.state < 0 and not each.dead,
    "dead": lambda each: each.dead,
    "stale": lambda each: each.stale,
    "low": _is_low,
    "pending": lambda each: each.pending > 0,
    "no_badge": lambda each: not each.on_badge,
}


class Filter(Form):
    q: str = ""
    faction: str = ""
    only: Annotated[str, among(_GROUPS)] = "all"

    def found_in(self, cast: list[Standing]) -> list[Standing]:
        """Those that it lets through, the surest match first."""
        search, members = Search(self.q), factions_of(each.role for each in cast)
        numbers = {role.number for role in members.get(self.faction, ())}
        found = [
            each
            for each in filter(_GROUPS[self.only], cast)
            if search.finds(each.role, each.wearing, in_notes=True)
            and (not self.faction or each.role.number in numbers)
        ]
        return sorted(found, key=lambda each: (search.rank(each.role), each.role.number))


class _Dismissal(Form):
    concern: str


def show(page: Page) -> Response:
    ledger, cast = page.ledger, page.ledger.characters.cast()
    asked = page.form(Filter)
    found = asked.found_in(cast)
    part = Part(page, len(found), _ROWS)
    unsent = results.unsent(ledger)
    concerns = ledger.attention.concerns(cast, _CONCERNS_OF_A_KIND, unsent)
    return page.render(
        "cast/cast.html",
        rows=found[part.start : part.end],
        part=part,
        group=asked.only,
        faction=asked.faction,
        factions=factions_of(ledger.game.cast),
        group_orders=[each for each in ledger.groups.listed(_GROUP_ORDERS) if each.is_under_way],
        sought=asked.q,
        search=Search(asked.q),
        has_notes=any(role.notes for role in ledger.game.cast),
        groups={name: sum(map(fits, cast)) for name, fits in _GROUPS.items()},
        is_low=_is_low,
        concerns=concerns,
        concerns_in_all=sum(ledger.attention.counts(cast, unsent).values()),
        failing=[each for each in page.site.station.sockets() if each.status == "error"],
        phase=ledger.broadcasts.phase(),
    )


def dismiss(page: Page) -> Response:
    page.ledger.attention.dismiss(page.form(_Dismissal).concern, page.signature())
    return page.done()

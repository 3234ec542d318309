"""The return of the badges, on the game's page."""

from collections import Counter
from dataclasses import dataclass

from starlette.responses import Response

from touche_tools.console.forms import Switch
from touche_tools.console.page import Page
from touche_tools.game.ledger.returns import Return

_STEPS = ("missing", "partial", "collected", "wiped")


@dataclass(frozen=True)
class Card:
    counts: dict[str, int]  # of the players' badges, by step
    players: list[Return]  # those that are not wiped
    masters: list[Return]


def card(page: Page) -> Card | None:
    """None unless the return is on."""
    if page.ledger.returns.since() is None:
        return None
    badges = page.ledger.returns.listed()
    counts = Counter(each.status for each in badges if not each.is_masters)
    left = [each for each in badges if each.status != "wiped"]
    return Card(
        {step: counts[step] for step in _STEPS if counts[step]},
        [each for each in left if not each.is_masters],
        [each for each in left if each.is_masters],
    )


def switch(page: Page) -> Response:
    """The station sees that the return is on, and has each master's badge read everyone."""
    page.site.station.wipes_masters = False
    if page.form(Switch).wanted == "yes":
        page.ledger.returns.begin(by=page.signature())
    else:
        page.ledger.returns.end()
    return page.done()


def wipe_masters(page: Page) -> Response:
    """From now until the return ends, the station wipes each that is plugged in."""
    page.site.station.wipes_masters = page.ledger.returns.since() is not None
    return page.done()

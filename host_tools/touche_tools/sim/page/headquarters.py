"""The masters' side of the table: a master's badge, a blank spare, and a live console."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from touche_tools.console.app import console_app
from touche_tools.console.server import listen, serving
from touche_tools.console.site import Site
from touche_tools.game import editions
from touche_tools.game.badge_data import description
from touche_tools.game.cast import Role
from touche_tools.game.ledger import Ledger
from touche_tools.game.officials import MASTER, MASTERS_ALIAS, ORGANISER
from touche_tools.sim.casting import add_badge, add_master
from touche_tools.sim.master import CODE
from touche_tools.sim.page.seat import Seat
from touche_tools.sim.page.table import Table
from touche_tools.sim.player import Player

_SPARE = {"ru": "Запасной", "en": "Spare"}


@contextmanager
def headquarters(table: Table, folder: Path) -> Iterator[Site]:
    """`folder` holds the table's game. Leave this only once the table's own page has stopped."""
    site = Site(folder, lambda: table.world.now_ms // 1000, table.cables.ports)
    site.language = table.game.language
    with site.ledger() as ledger:
        _register(ledger, table)
    _seat_master_and_spare(table)
    console = console_app(site)

    async def watched_console(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            table.note_watcher()
            # Whoever comes to look should not have to wait for the master's next round.
            if Headers(scope=scope).get("sec-fetch-dest") == "document" and scope["path"] == "/":
                site.station.seek()
        await console(scope, receive, send)

    with listen(0) as listener, serving(watched_console, listener) as address:
        table.console = address
        with site.station_running():
            try:
                yield site
            finally:
                table.cables.close()


def _register(ledger: Ledger, table: Table) -> None:
    """What `touche provision` would have recorded. A simulated badge's volume is its number."""
    game = table.game
    with ledger.transaction():
        editions.record_rules(ledger.database, game.rulebook)
        master = ledger.officials.appoint(MASTER, MASTERS_ALIAS[game.language], code=CODE)
        ledger.journals.intend(master.number, "issued", journal_id=master.number)
        for role in (seat.player.role for seat in table.seats):
            ledger.journals.intend(role.number, "issued", journal_id=role.number)
            ledger.journals.see(role.number, role.number)
            ledger.journals.note_sheet(role.number, role.number, description(game, role))
        numbers = {role.name: role.number for role in game.cast}
        for name in filter(numbers.__contains__, game.organisers):
            ledger.officials.appoint(ORGANISER, name, numbers[name])


def _seat_master_and_spare(table: Table) -> None:
    world, game, board = table.world, table.game, table.board
    name, position = MASTERS_ALIAS[game.language], table.next_position()
    master = Seat(add_master(world, game, name, 0, board, position=position), "master", CODE)
    table.seats.append(master)

    role = Role(0, _SPARE[game.language], "", {})
    blank = add_badge(world, role.name, board, {}, position=table.next_position())
    table.seats.append(Seat(Player(world, blank, role, game.language), "spare"))
    blank.power_off()
    if table.cables.exist:
        master.plug(True)
    table.boot()

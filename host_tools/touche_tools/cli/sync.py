"""`touche sync`, `replace` and `return`."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touche_tools.cli.clock import ask_about_jump
from touche_tools.cli.usb_options import (
    Character,
    GameFolder,
    Overwrite,
    PortName,
    complain,
    connected,
    opened_ledger,
    say,
)
from touche_tools.errors import UserError
from touche_tools.language import N_, _, retell

if TYPE_CHECKING:
    from collections.abc import Callable

    from touche_tools.game.ledger import Ledger
    from touche_tools.workflows.station import Socket

_NOT_SYNCED = {
    "blank": N_("a blank badge"),
    "stranger": N_("a badge of another game"),
    "halted": N_("a badge that has halted; `touche read` says why"),
}
_REMARKS = {
    "fighting": N_("It is in a fight, so the rest must wait."),
    "wiped": N_("It is wiped."),
    "revoked": N_("It is revoked, and gets no errands."),
}
_NOT_WIPED = (N_("missing"), N_("partial"), N_("collected"))  # shown as the ledger names them
_MOST_NAMES = 10


def sync(
    game: GameFolder = Path(),
    port: PortName = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on until Ctrl-C, with whatever is plugged in.")
    ] = False,
) -> None:
    """Take the records of each badge that is plugged in, and give it the clock and its orders."""
    from touche_tools.device.ports import NO_PORT, find_ports
    from touche_tools.game import snapshots
    from touche_tools.workflows.station import Socket, after_sync
    from touche_tools.workflows.syncing import sync as sync_badge

    with opened_ledger(game) as ledger:
        if watch:
            say(_("Plug in badges. A master's badge that stays in is this laptop's radio."))
            _watch(ledger, port, _report)
            return
        ports, failed = [port] if port else list(find_ports()), False
        if not ports:
            raise UserError(_(NO_PORT))
        try:
            ledger.publisher.publish()
        except UserError as error:  # the records are worth taking all the same
            failed = _complain(str(error))
        is_put_off = False  # the question about a jump of the laptop's clock
        for name in ports:
            try:
                with connected(name) as badge:
                    done = sync_badge(badge, ledger)
                    socket = after_sync(Socket(name), done, ledger.clock())
                    if not is_put_off and ledger.timekeeper.doubt():
                        is_put_off = not ask_about_jump(ledger)
                        if not is_put_off:
                            socket = after_sync(socket, sync_badge(badge, ledger), ledger.clock())
                _report(socket)
                failed = failed or done.status in ("fighting", "halted")
            except UserError as error:
                failed = _complain(f"{name}: {error}")
        snapshots.take_if_due(ledger.database, ledger.folder)
    raise typer.Exit(int(failed or is_put_off))


def replace(
    character: Character,
    game: GameFolder = Path(),
    port: PortName = None,
    overwrite: Overwrite = False,
) -> None:
    """Put a character on a spare badge, as last known, and retire the old badge."""
    from touche_tools.workflows import replacing
    from touche_tools.workflows.provisioning import Desk, find_role

    with opened_ledger(game) as ledger:
        role = find_role(ledger.game, character)
        desk = Desk(ledger.folder, ledger.game, ledger.database, overwrite)
        with connected(port or _the_blank_port()) as badge:
            say(replacing.replace(desk, badge, role))


def return_(
    game: GameFolder = Path(),
    port: PortName = None,
    only_list: Annotated[
        bool, typer.Option("--list", help="Only list the badges that are not yet wiped.")
    ] = False,
    end: Annotated[bool, typer.Option("--end", help="Stop wiping badges.")] = False,
    masters: Annotated[
        bool, typer.Option("--masters", help="Wipe the masters' badges too, by cable.")
    ] = False,
) -> None:
    """After the game: collect each badge's records, and then wipe it."""
    from touche_tools.game import snapshots

    with opened_ledger(game) as ledger:
        if end:
            ledger.returns.end()
            say(
                _(
                    "No more badges are wiped. Sync the masters' badges, which may carry such"
                    " orders."
                )
            )
        elif not only_list:
            ledger.returns.begin(by=ledger.usual_name)
            say(_("Plug in badges, or leave a master's badge plugged in near them. Ctrl-C stops."))

            def report(socket: "Socket") -> None:
                _report(socket)
                say(_tally(ledger))

            _watch(ledger, port, report, masters)
            snapshots.take(ledger.database, ledger.folder)
        for each in ledger.returns.listed():
            if each.status != "wiped":
                old = f" ({_('replaced')})" * each.is_replaced
                say(f"{each.journal.number:5}  {each.name + old:41}  {_(each.status)}")
        say(_tally(ledger))


def _watch(
    ledger: "Ledger", port: str | None, report: "Callable[[Socket], None]", masters: bool = False
) -> None:
    from touche_tools.device.ports import find_ports, is_present
    from touche_tools.workflows.station import Station

    def plugged_in() -> list[str]:
        return [port] * is_present(port) if port else list(find_ports())

    station = Station(ledger.folder, plugged_in, on_change=report, on_notice=_complain)
    station.on_doubt = ask_about_jump
    station.wipes_masters = masters
    with suppress(KeyboardInterrupt):
        station.run()


def _report(socket: "Socket") -> None:
    if socket.status in ("busy", "error"):
        _complain(f"{socket.port}: {socket.error}")
    elif socket.status in _NOT_SYNCED:
        say(f"{socket.port}: {_(_NOT_SYNCED[socket.status])}.")
    else:
        who = f"{socket.name} ({_('master') if socket.is_master else socket.number})"
        counts = _("New records: {entries}. Orders obeyed: {delivered}.").format(
            entries=socket.entries, delivered=socket.delivered
        )
        said = [f"{socket.port}: {who}.", counts]
        if socket.jobs:
            said.append(_("Errands to run: {count}.").format(count=socket.jobs))
        if socket.status in _REMARKS:
            said.append(_(_REMARKS[socket.status]))
        say(" ".join([*said, retell(socket.error)] if socket.error else said))


def _complain(cause: str) -> bool:
    complain(cause)
    return True


def _tally(ledger: "Ledger") -> str:

    badges = ledger.returns.listed()
    counts = Counter(each.status for each in badges)
    missing = [each.name for each in badges if each.status == "missing"]
    names = f" ({', '.join(missing)})" if 0 < len(missing) <= _MOST_NAMES else ""
    return _("Wiped {wiped} of {total}; missing: {missing}{names}.").format(
        wiped=counts["wiped"], total=len(badges), missing=len(missing), names=names
    )


def _the_blank_port() -> str | None:
    """Among several, as when a master's badge is the laptop's radio."""
    from touche_tools.device.ports import find_ports

    ports, blank = list(find_ports()), []
    for name in ports if len(ports) > 1 else []:
        with suppress(UserError), connected(name) as badge:
            blank += [name] * (badge.hello.status == "blank")
    return blank[0] if blank else None

"""`touche flash` and `touche ports`."""

from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import GameFolder, folder_of
from touche_tools.errors import UserError
from touche_tools.language import _


def ports() -> None:
    """List the USB ports that look like boards."""
    from touche_tools.device.ports import NO_PORT, find_ports

    found = find_ports()
    if not found:
        raise UserError(_(NO_PORT))
    for name, bridge in found.items():
        print(f"{name}  {_(bridge)}")


def flash(
    board: Annotated[
        str | None,
        typer.Option(help="One of `touche boards`. Needed the first time; a badge remembers it."),
    ] = None,
    port: Annotated[
        list[str] | None, typer.Option("--port", "-p", metavar="PORT", help="May be repeated.")
    ] = None,
    every_port: Annotated[
        bool, typer.Option("--all", help="Every board that is plugged in, at once.")
    ] = False,
    image: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A MicroPython .bin, in place of the download."),
    ] = None,
    reinstall: Annotated[
        bool, typer.Option("--reinstall", help="Write MicroPython even over a good one.")
    ] = False,
    erase: Annotated[
        bool, typer.Option("--erase", help="Back up the whole flash, and clear it first.")
    ] = False,
    game: GameFolder = Path(),
) -> None:
    """Install or update the firmware. The character and its records stay."""
    from touche_tools.cli.progress import PortProgress
    from touche_tools.device.boards import load_board
    from touche_tools.device.stock import stock_image
    from touche_tools.workflows.flashing import Request
    from touche_tools.workflows.flashing_many import flash_all

    chosen = load_board(board) if board else None
    if chosen and image:
        stock_image(chosen.chip, image)  # a wrong file is refused before any board is stopped
    names = _chosen_ports(port or [], every_port)
    request, failed = Request(chosen, image, reinstall, erase, folder_of(game)), []
    with PortProgress(names) as progress:
        for name, outcome in flash_all(names, request, progress.show):
            progress.finish(name, str(outcome), isinstance(outcome, UserError))
            failed += [name] * isinstance(outcome, UserError)
    if len(names) > 1:
        again = " " + _("Not flashed: {ports}.").format(ports=", ".join(failed)) if failed else ""
        print(
            _("{count} of {total} boards are ready.{hint}").format(
                count=len(names) - len(failed), total=len(names), hint=again
            )
        )
    raise typer.Exit(int(bool(failed)))


def _chosen_ports(named: list[str], every_port: bool) -> list[str]:
    from touche_tools.device.ports import NO_PORT, find_ports

    if named and every_port:
        raise UserError(_("Give --port or --all, not both."))
    names = list(dict.fromkeys(named) or find_ports())
    if not names:
        raise UserError(_(NO_PORT))
    if len(names) > 1 and not named and not every_port:
        raise UserError(
            _("Several boards are plugged in: {names}. Pass --all, or pick with --port.").format(
                names=", ".join(names)
            )
        )
    return names

"""`touche console`."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import folder_of
from touche_tools.language import _

_USUAL_PORT = 8033


def console(
    game: Annotated[Path, typer.Option(metavar="DIR", help="The game's folder.")] = Path(),
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in the local network, with a token."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", help="By default 8033, or a free one if it is busy.")
    ] = None,
    cable: Annotated[
        list[str] | None,
        typer.Option(metavar="PORT", help="Use only this serial port; may be repeated."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, where there is a browser.")] = True,
) -> None:
    """Serve the masters' web page, and sync every badge that is plugged in.

    In a folder with no game, it offers to begin one or to open one.
    """
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from touche_tools.console import server
        from touche_tools.console.admission import new_token
        from touche_tools.console.opener import open_in_browser
        from touche_tools.console.site import Site
        from touche_tools.console.start.folders import needs_start_page
        from touche_tools.console.start.launcher import Launcher
        from touche_tools.device.ports import find_ports, is_present

        def site_of(folder: Path) -> Site:
            return Site(folder, None, lambda: filter(is_present, cable or find_ports()))

        folder = folder_of(game)
        token = None if host == server.LOOPBACK else new_token()
        with (
            server.listen(port, _USUAL_PORT, host) as listener,
            Launcher(folder, token, site_of) as launcher,
        ):
            if not needs_start_page(folder):
                launcher.open(folder)
            address = server.address_of(listener) + (f"?token={token}" if token else "")
            print(_("The console is at {address}").format(address=address))
            if token:
                others = server.network_address(listener)
                print(
                    _("On the local network, open {address} and enter the token {token}").format(
                        address=others, token=token
                    )
                )
            print(_("Ctrl-C stops."), flush=True)
            if browser:
                open_in_browser(address)
            server.server_of(launcher).run([listener])

"""`touche sim`."""

import secrets
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from touche_tools.cli import demo, soak
from touche_tools.cli.options import BoardName, Interpreter, InterpreterChoice, Language
from touche_tools.errors import UserError
from touche_tools.language import _

_USUAL_PORT = 8032
_SEEDS = 999_999  # short enough to read out

app = typer.Typer()
app.command()(demo.demo)
app.command()(soak.soak)


@app.callback(invoke_without_command=True)
def play(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="By default 8032, or a free one if it is busy.")
    ] = None,
    badges: Annotated[
        int | None, typer.Option(metavar="N", help="How many, up to 30. By default four.")
    ] = None,
    game: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your own game, instead of the example.")
    ] = None,
    board: BoardName = "t-display",
    lang: Annotated[
        Language | None, typer.Option(help="Of the badges and the page. By default the game's.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Picks the dice. By default a new one each time."),
    ] = None,
    cpu: Annotated[
        bool, typer.Option(help="Let computing take as long as on a badge. Only on MicroPython.")
    ] = True,
    interpreter: InterpreterChoice = Interpreter.auto,
    browser: Annotated[bool, typer.Option(help="Open the page, where there is a browser.")] = True,
) -> None:
    """Play with simulated badges, running the real firmware, on a page in your browser."""
    if context.invoked_subcommand:
        _refuse_options_before_subcommand(context)
        return
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        from touche_tools.console.opener import open_in_browser
        from touche_tools.console.server import address_of, listen, server_of
        from touche_tools.device.boards import load_board
        from touche_tools.sim.casting import root_key
        from touche_tools.sim.cpu import CHARGED
        from touche_tools.sim.interpreter import best_interpreter
        from touche_tools.sim.page.app import page_app
        from touche_tools.sim.page.company import company
        from touche_tools.sim.page.headquarters import headquarters
        from touche_tools.sim.page.table import Table
        from touche_tools.sim.world import World

        chosen, language = load_board(board), lang.value if lang else None
        seed = 1 + secrets.randbelow(_SEEDS) if seed is None else seed
        runs_on = best_interpreter(interpreter.value)
        charged = CHARGED if cpu and runs_on == "micropython" else None
        with (
            listen(port, _USUAL_PORT) as listener,
            TemporaryDirectory(prefix="touche-") as scratch,
            World(seed, runs_on, cpu=charged) as world,
        ):
            played, roles = company(game, language, badges, Path(scratch), root_key(world))
            table = Table(world, played, roles, chosen)
            with headquarters(table, Path(scratch)):
                print(_("Play at {address}").format(address=address_of(listener)))
                print(_("The masters' console is at {address}").format(address=table.console))
                print(
                    _("The badges are simulated, on {interpreter}.").format(
                        interpreter=table.interpreter
                    )
                )
                print(_("The dice come from --seed {seed}.").format(seed=seed))
                print(_("Ctrl-C stops."), flush=True)
                if browser:
                    open_in_browser(address_of(listener))
                server_of(page_app(table)).run([listener])


def _refuse_options_before_subcommand(context: typer.Context) -> None:
    """They would be silently lost."""
    for name in context.params:
        source = context.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            command = context.invoked_subcommand
            raise UserError(
                _("--{name} here is the page's; `{command}` takes its options after it.").format(
                    name=name, command=command
                )
            )

"""The `touche` command. Each subcommand imports its work only when it runs, to start quickly."""

import io
import os
import sys

import typer

from touche_tools.cli import (
    audit,
    badge,
    bench,
    boards,
    clock,
    console,
    flash,
    game,
    masters,
    odds,
    order,
    provision,
    resolve,
    roster,
    sim,
    skirmish,
    snapshots,
    sync,
)
from touche_tools.cli.localising import command_language, run_translated
from touche_tools.cli.usb_options import complain
from touche_tools.errors import UserError
from touche_tools.language import ENGLISH, _, current_language, speaking

app = typer.Typer(
    help="Badges that run combat at live-action games, and the tools around them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(game.init)
app.command()(game.templates)
app.command()(game.check)
app.command()(resolve.resolve)
app.command()(odds.odds)
app.command()(console.console)
app.command()(audit.audit)
app.command()(bench.bench)
app.command()(boards.boards)
app.command()(flash.ports)
app.command()(flash.flash)
app.command()(provision.provision)
app.command()(provision.badges)
app.command()(badge.read)
app.command()(badge.backup)
app.command()(badge.restore)
app.command()(badge.selftest)
app.command()(sync.sync)
app.command()(sync.replace)
app.command("return")(sync.return_)
app.add_typer(order.app, name="order")
app.add_typer(clock.app, name="clock")
app.add_typer(masters.app, name="masters")
app.add_typer(snapshots.app, name="snapshots")
app.add_typer(roster.app, name="roster")
app.add_typer(skirmish.app, name="skirmish")
app.add_typer(sim.app, name="sim")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe's own encoding may lack Cyrillic
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with speaking(command_language(sys.argv[1:])):
        _run()


def _run() -> None:
    try:
        if current_language() == ENGLISH:
            app()
        else:
            run_translated(app)
    except UserError as error:
        complain(error)
        sys.exit(1)
    except ModuleNotFoundError as error:
        if error.name != "littlefs":
            raise
        complain(_('The simulator is not installed: pip install ".[sim]"'))
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

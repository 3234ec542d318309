"""`touche read`, `backup`, `restore` and `selftest`."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import (
    GameFolder,
    Overwrite,
    PortName,
    Replace,
    connected,
    folder_of,
    say,
)
from touche_tools.errors import UserError
from touche_tools.language import _

Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")]


def read(
    port: PortName = None,
    game: GameFolder = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Print it as one JSON object.")] = False,
) -> None:
    """Show a badge's character, state and last fights. Its game goes on."""
    from touche_tools.game.database import has_begun
    from touche_tools.game.ledger import open_ledger
    from touche_tools.workflows.reading import described, read_badge

    records = open_ledger(folder_of(game)) if has_begun(folder_of(game)) else nullcontext()
    with records as ledger, connected(port) as badge:
        found = read_badge(badge, ledger)
    if as_json:
        print(json.dumps(found, ensure_ascii=False))
    else:
        for line in described(found):
            say(line)


def backup(port: PortName = None, game: GameFolder = Path(), output: Output = None) -> None:
    """Copy a badge's character, records and keys to a file. Its game goes on."""
    from touche_tools.workflows.backing_up import back_up

    with connected(port) as badge:
        path = back_up(badge, folder_of(game), output)
    print(_("Wrote {path}. It holds the badge's keys: keep it from the players.").format(path=path))


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")],
    port: PortName = None,
    game: GameFolder = Path(),
    replace: Replace = False,
    overwrite: Overwrite = False,
) -> None:
    """Put a backup on a badge, after backing up what the badge holds."""
    from touche_tools.game.backups import load_backup
    from touche_tools.game.database import has_begun, open_database
    from touche_tools.workflows import backing_up

    saved, folder = load_backup(file), folder_of(game)
    if not folder.is_dir():
        raise UserError(_("There is no folder {folder}.").format(folder=folder))
    records = open_database(folder) if has_begun(folder) else nullcontext()
    with records as database, connected(port) as badge:
        say(
            backing_up.restore(badge, saved, folder, database, replace=replace, overwrite=overwrite)
        )


def selftest(
    port: PortName = None,
    output: Output = None,
    last: Annotated[
        bool, typer.Option("--last", help="Only fetch the report of the badge's last test.")
    ] = False,
) -> None:
    """Test a badge's parts, and write a report. The exit status is 1 if a part failed."""
    from touche_tools.workflows import selftest as test

    with connected(port) as badge:
        if not last:
            test.start_selftest(badge)
            say(
                _(
                    "Follow the badge's screen. Hold a second badge of this game at touching"
                    " distance."
                )
            )
        report = test.await_report(badge)
    for line in test.described(report):
        say(line)
    path = test.save_report(report, output)
    print(_("Wrote {path}. It holds no keys or names, so it is safe to send.").format(path=path))
    raise typer.Exit(int(test.has_failed(report)))

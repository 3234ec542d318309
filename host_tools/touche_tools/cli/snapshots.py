"""`touche snapshots`."""

from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import GameFolder, folder_of, opened_ledger, say
from touche_tools.errors import UserError
from touche_tools.language import _

app = typer.Typer(help="The copies of the game's key, database and file.", no_args_is_help=True)


@app.command("list")
def list_(game: GameFolder = Path()) -> None:
    """List them, oldest first."""
    from touche_tools.game import snapshots

    for path in snapshots.listed(folder_of(game)):
        say(str(path))


@app.command()
def take(game: GameFolder = Path()) -> None:
    """Make one now."""
    from touche_tools.game import snapshots

    with opened_ledger(game) as ledger:
        path = snapshots.take(ledger.database, ledger.folder)
    say(_("Wrote {path}. It holds the game's key: keep it from the players.").format(path=path))


@app.command()
def restore(
    snapshot: Annotated[
        Path | None, typer.Argument(help="A snapshot's folder. Without it, the latest.")
    ] = None,
    game: GameFolder = Path(),
) -> None:
    """Put one back, and keep the files that it replaces. Stop the console first."""
    from touche_tools.game import snapshots

    folder = folder_of(game)
    chosen = snapshot or next(reversed(snapshots.listed(folder)), None)
    if chosen is None:
        raise UserError(
            _("There is no snapshot in {folder}.").format(folder=folder / snapshots.FOLDER_NAME)
        )
    kept = snapshots.put_back(chosen, folder)
    say(
        _("The game is as in {chosen}. The files that were there are in {kept}.").format(
            chosen=chosen, kept=kept
        )
    )
    say(_("Sync the masters' badges: they collect again whatever the laptop now lacks."))

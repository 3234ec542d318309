"""`touche masters`."""

from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import GameFolder, opened_ledger, say

app = typer.Typer(help="The masters' and organisers' badges.", no_args_is_help=True)


@app.command("list")
def list_(
    game: GameFolder = Path(),
    codes: Annotated[bool, typer.Option("--codes", help="Show what unlocks each.")] = False,
) -> None:
    """List the officials, and when each one's badge was last heard."""

    with opened_ledger(game) as ledger:
        officials, clock = ledger.officials.listed(), ledger.clock()
    for each in officials:
        heard = each.journal.heard if each.journal else None
        state = "not heard yet" if heard is None else f"heard {max(0, clock - heard) // 60} min ago"
        if each.revoked_at is not None:
            state = "revoked"
        elif each.journal is None or each.journal.ended:
            state = "no badge"
        code = f", code {each.code}" if codes and each.code else ""
        say(f"{each.official:3}  {each.role:9}  {each.name:30}  {state}{code}")
    if not officials:
        say("There is none. `touche provision --master NAME` makes a master's badge.")


@app.command()
def revoke(
    official: Annotated[str, typer.Argument(help="A number or a name from the list.")],
    game: GameFolder = Path(),
) -> None:
    """Take a lost badge's powers away, for good."""
    from touche_tools.game import snapshots

    with opened_ledger(game) as ledger:
        found = ledger.officials.find(official)
        ledger.officials.revoke(found.official)
        snapshots.take(ledger.database, ledger.folder)
    say(
        f"{found.name} (official {found.official}) is revoked. Sync a master's badge now:"
        " the word spreads from badge to badge, and holds on each once it has heard."
    )

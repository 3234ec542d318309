"""`touche masters`."""

from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.usb_options import GameFolder, opened_ledger, say
from touche_tools.language import _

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
        state = (
            _("not heard yet")
            if heard is None
            else _("heard {minutes} min ago").format(minutes=max(0, clock - heard) // 60)
        )
        if each.revoked_at is not None:
            state = _("revoked")
        elif each.journal is None or each.journal.ended:
            state = _("no badge")
        code = _(", code {code}").format(code=each.code) if codes and each.code else ""
        role = _(each.role).ljust(max(len(_("master")), len(_("organiser"))))
        say(f"{each.official:3}  {role}  {each.name:30}  {state}{code}")
    if not officials:
        say(_("There is none. `touche provision --master NAME` makes a master's badge."))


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
        _(
            "{name} (official {official}) is revoked. Sync a master's badge now:"
            " the word spreads from badge to badge, and holds on each once it has heard."
        ).format(name=found.name, official=found.official)
    )

"""`touche roster`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from touche_tools.cli.usb_options import folder_of, say
from touche_tools.language import _

app = typer.Typer(help="Take the cast from a spreadsheet.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(metavar="FILE", help="XLSX, ODS or CSV.")]
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="Needed only if several sheets have characters.")
]


@app.command("import")
def import_(
    file: File,
    game: Annotated[Path, typer.Option(metavar="DIR", help="The game's folder.")] = Path(),
    sheet: Sheet = None,
    drop_missing: Annotated[
        bool,
        typer.Option(
            "--drop-missing", help="Drop imported characters that the file lacks, unless on badges."
        ),
    ] = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="TITLE", help="Keep this column for the masters. May be repeated."),
    ] = None,
) -> None:
    """Add a spreadsheet's characters to the game, or update them."""
    from touche_tools.game.game_file import load_game_file
    from touche_tools.game.roster.spreadsheet import read_spreadsheet
    from touche_tools.game.roster.store import stored_in
    from touche_tools.workflows.importing import import_cast

    written = load_game_file(game)
    kept_before = stored_in(folder_of(game)).keys_in_use()
    read = read_spreadsheet(file, written, sheet, keep or (), kept_before)
    for line in read.report() + import_cast(read, written, folder_of(game), drop_missing).report():
        say(line)


@app.command()
def check(
    file: File,
    game: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use this game's titles and limits.")
    ] = None,
    sheet: Sheet = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of objects.")] = False,
) -> None:
    """Show how a spreadsheet is read, and change nothing."""
    from touche_tools.game.game_file import load_game_file
    from touche_tools.game.roster.importing import defaults
    from touche_tools.game.roster.merging import merge
    from touche_tools.game.roster.spreadsheet import read_spreadsheet
    from touche_tools.game.roster.store import Stored

    written = load_game_file(game) if game else None
    read, usual = (
        read_spreadsheet(file, written, sheet),
        defaults(written.rulebook if written else None),
    )
    merged = merge(read, [], Stored(), drop_missing=False)
    read.faults.refuse_if_any()
    characters: list[dict[str, Any]] = [
        {"name": each.name, "alias": each.alias, "id": each.link} | usual | each.values
        for each in merged.rows
    ]
    if as_json:
        print(*read.report(), sep="\n", file=sys.stderr)
        print(json.dumps(characters, ensure_ascii=False, indent=2))
        return
    for line in [*read.report(), _("Characters: {count}").format(count=len(characters))]:
        say(line)
    for each in characters:
        held = ", ".join(each["abilities"])
        say(
            _("  {name:30}  strength {strength:<2}  {held}")
            .format(name=each["name"], strength=each["strength"], held=held)
            .rstrip()
        )

"""`touche odds`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from touche_tools.cli.options import Seed
from touche_tools.cli.usb_options import say
from touche_tools.errors import UserError
from touche_tools.language import N_, _

_ROSTER = N_("Two characters of a game, instead of a case")
_WAYS = N_("plain, eager, random, timid or silent; then any favourite answers, as in eager,cat.")


def odds(
    file: Annotated[
        Path | None,
        typer.Argument(help="One JSON case, without dice or choices. Without it, standard input."),
    ] = None,
    a_plays: Annotated[str, typer.Option(metavar="WAY", help=_WAYS)] = "plain",
    b_plays: Annotated[str, typer.Option(metavar="WAY", help="The same for b.")] = "plain",
    between: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="A B", help="Names or numbers; A starts.", rich_help_panel=_ROSTER),
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Or a contest. By default the first.", rich_help_panel=_ROSTER
        ),
    ] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of that system.", rich_help_panel=_ROSTER)
    ] = None,
    game: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Whose rules apply. With --between, by default this folder."
        ),
    ] = None,
    fights: Annotated[
        int | None,
        typer.Option(
            min=100, metavar="N", help="A sample's size. By default, a few seconds' worth."
        ),
    ] = None,
    seed: Seed = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one object.")] = False,
) -> None:
    """Work out a fight's chances: of each winner, wound and death, and its length.

    They are exact if every course of the fight can be played, and otherwise sampled.
    """
    from touche_tools.game.game_file import load_game, load_game_file
    from touche_tools.game.odds.calculation import calculate
    from touche_tools.game.odds.matchup import from_json, from_roster
    from touche_tools.game.odds.summary import as_data, as_lines
    from touche_tools.game.odds.ways import Way

    names = ["", ""]
    if between and file:
        raise UserError(_("Give either a case or --between, not both."))
    if between:
        from touche_tools.workflows.provisioning import find_role

        loaded = load_game(game or Path())
        a, b = (find_role(loaded, wanted) for wanted in between)
        matchup, names = from_roster(loaded, a, b, system, preset), [a.name, b.name]
    elif (system, preset) != (None, None):
        raise UserError(_("--system and --preset need two characters: add --between A B."))
    else:
        matchup = from_json(_read(file), load_game_file(game) if game else None)

    matchup = matchup.played(Way.named(a_plays), Way.named(b_plays))
    with _progress_bar() as progress:
        found = calculate(matchup, seed=seed, fights=fights, progress=progress)
    if as_json:
        print(json.dumps(as_data(matchup, found), ensure_ascii=False))
    else:
        for line in as_lines(matchup, found, names):
            say(line)


def _read(file: Path | None) -> bytes:
    from touche_tools.game.cases import MOST_LETTERS

    if file is None and sys.stdin.isatty():
        raise UserError(_("Give a file with a case, or --between and two characters; see --help."))
    try:
        with sys.stdin.buffer if file is None or str(file) == "-" else file.open("rb") as source:
            return source.read(MOST_LETTERS + 1)
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {cause}.").format(path=file, cause=error.strerror)
        ) from None


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(_("Playing fights"), total=1)
        yield lambda share: bars.update(task, completed=share)

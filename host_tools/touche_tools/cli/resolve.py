"""`touche resolve`."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from touche_tools.errors import UserError
from touche_tools.language import ENGLISH, _, speaking


def resolve(
    file: Annotated[
        Path | None, typer.Argument(help="One JSON case a line. Without it, standard input.")
    ] = None,
    game: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Under this game's rules; `system` may name its contests."
        ),
    ] = None,
) -> None:
    """Play fights that are written as data, and print one JSON result for each.

    The exit status is 1 if any case could not be played.
    """
    from touche_tools.game import cases

    play = _under(game) if game else cases.resolve
    try:
        source = sys.stdin.buffer if file is None or str(file) == "-" else file.open("rb")
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {cause}.").format(path=file, cause=error.strerror)
        ) from None
    failed = False
    with source, speaking(ENGLISH):  # a case's fault goes into its JSON
        for result in cases.resolve_lines(source, play):
            failed = failed or "error" in result
            print(json.dumps(result, ensure_ascii=False), flush=True)
    raise typer.Exit(int(failed))


def _under(folder: Path) -> Callable[[Any], dict[str, Any]]:
    from touche_tools.game.game_file import load_game_file
    from touche_tools.game.own.cases import resolve_under

    return partial(resolve_under, load_game_file(folder))

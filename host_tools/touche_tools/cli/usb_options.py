"""What the commands that use a cable share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touche_tools.errors import UserError
from touche_tools.language import _, retell

if TYPE_CHECKING:
    from touche_tools.device.badge import UsbBadge
    from touche_tools.game.ledger import Ledger

BUSY_S = 5  # a console or `touche sync --watch` has each port for a moment at a time

PortName = Annotated[
    str | None,
    typer.Option("--port", "-p", metavar="PORT", help="Needed only among several boards."),
]
GameFolder = Annotated[
    Path, typer.Option("--game", metavar="DIR", help="The game's folder; backups go there too.")
]
Replace = Annotated[
    bool,
    typer.Option("--replace", help="The character's other badge is out of the game for good."),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Back up what the badge holds, and replace it.")
]
By = Annotated[
    str,
    typer.Option(
        "--by", metavar="NAME", envvar="TOUCHE_MASTER", help="Your name, which the player sees."
    ),
]
Character = Annotated[str, typer.Argument(help="A number, or a part of a name.")]


@contextmanager
def opened_ledger(game: Path) -> Iterator["Ledger"]:
    """Of a game that has begun: a mistyped folder must not get a key of its own."""
    from touche_tools.game.database import has_begun
    from touche_tools.game.game_file import load_game
    from touche_tools.game.ledger import open_ledger

    loaded, folder = load_game(game), folder_of(game)
    if not has_begun(folder):
        raise UserError(
            _("The game in {folder} has no badges yet. `touche provision` gives them out.").format(
                folder=folder
            )
        )
    with open_ledger(folder, game=loaded) as ledger:
        yield ledger


@contextmanager
def connected(port: str | None) -> Iterator["UsbBadge"]:
    from touche_tools.device.badge import UsbBadge
    from touche_tools.device.ports import Port, is_present, the_port

    name = the_port(port)
    with Port(name, BUSY_S * is_present(name)) as opened:
        yield UsbBadge(opened)


def folder_of(game: Path) -> Path:
    """--game may name the game's file too."""
    return game.parent if game.is_file() else game


def complain(cause: object) -> None:
    print(f"touche: {retell(str(cause))}", file=sys.stderr, flush=True)


def say(line: str) -> None:
    """Text from a badge must not reach the terminal as control codes."""
    print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)

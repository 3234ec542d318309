"""`touche init`, `touche templates` and `touche check`."""

import sys
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from touche_tools.cli.options import Language
from touche_tools.cli.usb_options import folder_of
from touche_tools.language import _

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The game's folder.")]


def init(
    folder: Folder,
    lang: Annotated[Language, typer.Option(help="Of the badges and the cast.")] = Language.ru,
    template: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of `touche templates`.")
    ] = None,
) -> None:
    """Start a game from the example, or from a template."""
    from touche_tools.game.game_file import start_game

    path = start_game(folder, lang.value, template)
    print(
        _(
            "Wrote {path}. Edit it, then run:\n  touche check {folder}\n  touche sim --game"
            " {folder}"
        ).format(path=path, folder=folder)
    )


def templates(
    lang: Annotated[Language, typer.Option(help="Of the descriptions.")] = Language.ru,
) -> None:
    """List the rule sets that `touche init --template` can start from."""
    from touche_tools.game.templates import NAMES, described

    for name in NAMES:
        title, rule = described(name, lang.value)
        print(
            f"{name}: {title}",
            fill(rule, 78, initial_indent="  ", subsequent_indent="  "),
            sep="\n",
        )


def check(folder: Folder = Path()) -> None:
    """Check a game's file, and list its cast."""
    from touche_tools.game.cast import respellings
    from touche_tools.game.editions import version_fault
    from touche_tools.game.game_file import load_game
    from touche_tools.game.house_rules import PLAYABLE
    from touche_tools.game.own.warnings import warnings_on

    game = load_game(folder)
    systems = [name for name in PLAYABLE if name in game.rulebook["systems"]]
    systems += game.own.contests
    print(
        _("Rules version {version}, with {systems}.").format(
            version=game.rulebook["edition"][0], systems=", ".join(systems)
        )
    )
    print(_("Characters: {count}").format(count=len(game.cast)))
    for role in game.cast:
        print(f"{role.number:5}  {role.name}")
    parts = [(each.name, each.alias) for each in game.cast]
    parts += [(each.name, each.alias) for each in game.monsters]
    for remark in [*(line for part in parts for line in respellings(*part)), *game.remarks]:
        print(_("Note: {text}").format(text=remark), file=sys.stderr)
    for warning in warnings_on(game):
        print(_("Warning: {text}").format(text=warning), file=sys.stderr)
    if fault := version_fault(folder_of(folder), game.rulebook):
        print(_("Warning: {text}").format(text=fault), file=sys.stderr)

"""The language that a command speaks, and Typer's help and complaints in it."""

import locale
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import typer

from touche_tools.language import ENGLISH, RUSSIAN, _, retell

_SYSTEM_VARIABLES = ("LC_ALL", "LANGUAGE", "LC_MESSAGES", "LANG")
_RUSSIAN_LOCALE = re.compile(r"(ru|russian)(?![a-z])", re.IGNORECASE)  # the second is Windows'
_WORDED = ("help", "rich_help_panel")  # of a command or a parameter
_TYPERS_OWN = (
    *(f"{panel}_PANEL_TITLE" for panel in ("ARGUMENTS", "OPTIONS", "COMMANDS")),
    *(f"{remark}_STRING" for remark in ("DEFAULT", "ENVVAR", "REQUIRED_LONG")),
)


def command_language(arguments: Sequence[str]) -> str:
    """JSON is for programs, and so is a pipe unless TOUCHE_LANG says otherwise."""
    if "--json" in arguments:
        return ENGLISH
    wanted = os.environ.get("TOUCHE_LANG") or (_system_locale() if sys.stdout.isatty() else "")
    return RUSSIAN if _RUSSIAN_LOCALE.match(wanted) else ENGLISH


def _system_locale() -> str:
    named = next(filter(None, map(os.environ.get, _SYSTEM_VARIABLES)), None)
    return named or locale.setlocale(locale.LC_CTYPE)


def help_texts(app: typer.Typer) -> set[str]:
    """They are written before the language is known, so they need no mark."""
    return {getattr(*place) for place in _worded(typer.main.get_command(app))}


def run_translated(app: typer.Typer) -> None:
    """As `app()`, with the same exit statuses."""
    from typer import rich_utils

    root = typer.main.get_command(app)
    for owner, name in [*_worded(root), *((rich_utils, name) for name in _TYPERS_OWN)]:
        setattr(owner, name, _(getattr(owner, name)))
    for command in _commands(root):
        command.get_usage = _retelling(command.get_usage)
    try:
        sys.exit(root.main(standalone_mode=False))
    except typer.Abort:
        sys.exit(_("Aborted."))
    except typer.TyperException as error:
        if complaint := error.format_message():  # none, if the help has been shown instead
            command = getattr(getattr(error, "ctx", None), "command_path", "touche")
            advice = _("Try `{command} --help`.").format(command=command)
            print(f"touche: {retell(complaint)}\n{advice}", file=sys.stderr)
        sys.exit(error.exit_code)


def _commands(command: Any) -> Iterator[Any]:
    yield command
    for inner in getattr(command, "commands", {}).values():
        yield from _commands(inner)


def _worded(root: Any) -> Iterator[tuple[Any, str]]:
    for command in _commands(root):
        for owner in (command, *command.get_params(typer.Context(command))):
            for name in _WORDED:
                if isinstance(text := getattr(owner, name, None), str) and text:
                    yield owner, name


def _retelling(get_usage: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda context: get_usage(context).replace("Usage:", _("Usage:"), 1)

"""`touche audit`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from touche_tools.cli.options import Language
from touche_tools.cli.usb_options import folder_of, say
from touche_tools.errors import UserError
from touche_tools.language import _, current_language

if TYPE_CHECKING:
    from touche_tools.game.audit.findings import Report

_FORMAT = 1


def audit(
    game: Annotated[Path, typer.Option(metavar="DIR", help="The game's folder.")] = Path(),
    language: Annotated[
        Language | None, typer.Option(help="Of the findings' texts. By default the command's own.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one object.")] = False,
) -> None:
    """Replay every collected fight, and list what does not add up. Exits with 1 if anything."""
    from touche_tools.game.audit.of_ledger import audit_ledger
    from touche_tools.game.database import has_begun
    from touche_tools.game.game_file import load_game
    from touche_tools.game.ledger import open_ledger

    language = language or Language(current_language())
    loaded, folder = load_game(game), folder_of(game)
    if not has_begun(folder):
        raise UserError(_("No badge has been handed out from this folder, so it has no records."))
    with open_ledger(folder, game=loaded) as ledger, _bar(language) as progress:
        report = audit_ledger(ledger, progress)
    names = {role.number: role.name for role in loaded.cast}
    (_print_json if as_json else _print_text)(report, language, names)
    if report.findings:
        raise typer.Exit(1)


def _print_text(report: "Report", language: str, names: dict[int, str]) -> None:
    from touche_tools.game.audit import wording

    kind = None
    for finding in report.findings:
        if finding.kind != kind:
            kind = finding.kind
            say(wording.title(finding, language))
        hours, seconds = divmod(finding.clock, 3600)
        fight = f" [{wording.say('fight', language, fight=finding.fight)}]" * bool(finding.fight)
        say(f"  {hours}:{seconds // 60:02}  {wording.explain(finding, language, names)}{fight}")
    for line in wording.summary(report, language, names):
        say(line)


def _print_json(report: "Report", language: str, names: dict[int, str]) -> None:
    from touche_tools.game.audit.wording import explain

    told: dict[str, Any] = {"format": _FORMAT, "journals": report.journals, "fights": report.fights}
    for key, listed in (("findings", report.findings), ("waiting", report.waiting)):
        told[key] = [
            asdict(each) | {"text": explain(each, language, names, key == "waiting")}
            for each in listed
        ]
    print(json.dumps(told, ensure_ascii=False, indent=2, default=bytes.hex))


@contextmanager
def _bar(language: str) -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    from touche_tools.game.audit import wording

    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("")

    def show(stage: str, done: int, total: int) -> None:
        name = wording.say(f"progress.{stage}", language)
        bar.update(task, description=name, completed=done, total=total)

    if bar.disable:
        yield show
        return
    with bar:
        yield show

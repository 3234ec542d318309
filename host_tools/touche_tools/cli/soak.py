"""`touche sim soak`."""

import json
import sys
import textwrap
from typing import Annotated, Any

import typer

from touche_tools.cli.options import Interpreter, InterpreterChoice, Seed
from touche_tools.errors import UserError
from touche_tools.language import _

_MOST_FIGHTS = 1_000_000


def soak(
    seed: Seed = 1,
    fights: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = 200,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    scene: Annotated[
        int | None, typer.Option(metavar="K", help="Play only this scene of the run, from 0.")
    ] = None,
    processes: Annotated[
        int | None, typer.Option(metavar="N", help="By default one for each core.")
    ] = None,
    cpu: Annotated[
        bool, typer.Option("--cpu", help="Let computing take its modelled time. It is slower.")
    ] = False,
    interpreter: InterpreterChoice = Interpreter.auto,
) -> None:
    """Simulated badges fight under seeded faults, and a checker judges the promises."""
    from rich.console import Console
    from rich.progress import track

    from touche_tools.sim.interpreter import best_interpreter
    from touche_tools.sim.soak.running import play_all, report, scripts_for

    if not 1 <= fights <= _MOST_FIGHTS:
        raise UserError(
            _("--fights is 1 to {most:,}, not {fights}.").format(most=_MOST_FIGHTS, fights=fights)
        )
    if processes is not None and processes < 1:
        raise UserError(
            _("--processes is at least 1, not {processes}.").format(processes=processes)
        )
    scripts = scripts_for(seed, fights, best_interpreter(interpreter.value), cpu)
    if scene is not None:
        if not 0 <= scene < len(scripts):
            raise UserError(
                _("A run of {fights} has scenes 0 to {last}, not {scene}.").format(
                    fights=fights, last=len(scripts) - 1, scene=scene
                )
            )
        scripts = [scripts[scene]]
    tallies = track(
        play_all(scripts, processes),
        _("Scenes"),
        len(scripts),
        auto_refresh=False,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    found = report(fights, zip(scripts, tallies, strict=True))
    print(json.dumps(found, ensure_ascii=False) if as_json else _in_words(found))
    if found["failures"]:
        raise typer.Exit(1)


def _in_words(found: dict[str, Any]) -> str:
    from touche_tools.sim.soak.verdicts import Kind

    def listed(title: str, counts: dict[str, int]) -> str:
        items = ", ".join(f"{name}\0{count}" for name, count in counts.items()) or "none"
        return textwrap.fill(f"{title}: {items}", 100, subsequent_indent="  ").replace("\0", " ")

    lines = [
        _(
            "Seed {seed}, simulated on {interpreter}. Fights:"
            " {fights}, of which {completed} completed, {void} void, {ruled} ruled on,"
            " {with_master} left to a master."
        ).format(**found),
        listed(_("Systems"), found["systems"]),
        listed(_("Faults"), found["faults"]),
        listed(_("Failures"), {kind: found[kind] for kind in Kind}),
    ]
    for failure in found["failures"]:
        lines += ["", _("{kind}: {text}\n  To replay it: {replay}").format(**failure)]
    return "\n".join(lines)

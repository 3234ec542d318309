"""`touche bench`."""

import json
import sys
from typing import Annotated, Any

import typer

from touche_tools.cli.options import Seed
from touche_tools.errors import UserError
from touche_tools.language import _


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    full: Annotated[
        bool, typer.Option("--full", help="More samples, 1,000 fights, a hall, and the host tools.")
    ] = False,
    instructions: Annotated[
        bool, typer.Option("--instructions", help="Count instructions instead, with valgrind.")
    ] = False,
    seed: Seed = 1,
) -> None:
    """Measure the firmware in the simulator: speed, memory, flash and battery."""
    from touche_tools.sim.runtimes.base import SimulationError

    if instructions and full:
        raise UserError(_("--instructions and --full are two different runs: choose one."))
    try:
        found = _counted(seed) if instructions else _measured(seed, full)
    except SimulationError as error:
        raise UserError(
            _("A scene of the benchmark went wrong: {error}").format(error=error)
        ) from None
    if as_json:
        print(json.dumps(found))
    elif instructions:
        print(json.dumps(found, indent=2))
    else:
        print(_as_table(found))


def _counted(seed: int) -> dict[str, Any]:
    from touche_tools.bench.instructions import count_instructions

    return count_instructions(seed)


def _measured(seed: int, full: bool) -> dict[str, Any]:
    from rich.console import Console
    from rich.progress import track

    from touche_tools.bench.figures import measure

    shown: dict[str, Any] = {"console": Console(stderr=True), "disable": not sys.stderr.isatty()}
    shown |= {"auto_refresh": False, "transient": True}
    return measure(seed, full, lambda jobs, count: track(jobs, _("Measuring"), count, **shown))


def _as_table(figures: dict[str, Any]) -> str:
    from touche_tools.bench.targets import targets_for

    targets, lines = targets_for(figures), [_("Simulated, and never measured on a board."), ""]
    for key, figure in figures.items():
        if key not in ("format", "simulated", "seed", "full"):
            target = targets.get(key)
            verdict = target and f"{target!s:16}{'met' if target.is_met_by(figure) else 'MISSED'}"
            lines.append(f"{key:30}{figure:>8}  {verdict or ''}".rstrip())
    return "\n".join(lines)

"""`touche boards`."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from touche_tools.cli.options import Interpreter, InterpreterChoice
from touche_tools.errors import UserError
from touche_tools.language import N_, _

if TYPE_CHECKING:
    from touche_tools.device.boards import Board


def boards(
    board: Annotated[
        str | None,
        typer.Argument(metavar="[BOARD]", help="One board's name, or a .toml file to check."),
    ] = None,
    hours: Annotated[
        bool, typer.Option("--hours", help="Run the firmware through a modelled game day on each.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    interpreter: InterpreterChoice = Interpreter.auto,
) -> None:
    """List the supported boards, or check a board file."""
    from touche_tools.device.boards import board_names, load_board
    from touche_tools.device.wiring import wiring_cautions

    names = board_names() if board is None else [board]
    loaded = [load_board(name) for name in names]
    entries: list[dict[str, Any]] = []
    with ThreadPoolExecutor() as pool:  # each day's work is done in its own badges' processes
        days = pool.map(lambda each: _modelled(each, interpreter.value) if hours else None, loaded)
        for name, each, day in zip(names, loaded, days, strict=True):
            described = each.model_dump(exclude_none=True)
            cautions = list(wiring_cautions(described))
            entries.append({"board": name, **described, "cautions": cautions, "modelled": day})
            if not as_json:
                print(_described(entries[-1], in_full=board is not None), flush=True)
    if as_json:
        print(json.dumps(entries, ensure_ascii=False))
    elif hours:
        print(_footnote(entries[0]["modelled"]["interpreter"]))
    elif board is None:
        print("\n" + _("For how long their cells last: touche boards --hours"))


def _modelled(board: "Board", interpreter: str) -> dict[str, Any]:
    from touche_tools.sim.game_day import model_game_day
    from touche_tools.sim.interpreter import best_interpreter
    from touche_tools.sim.runtimes.base import SimulationError

    try:
        day = model_game_day(board, best_interpreter(interpreter))
    except SimulationError as error:
        raise UserError(
            _("The firmware fails on a simulated {name}: {error}").format(
                name=board.name, error=error
            )
        ) from error
    cell = board.battery
    two_days = {
        name: {
            "mah": 2 * day.day_mah + day.night_mah(asleep),
            "hours": day.two_day_hours(cell.capacity_mah, asleep) if cell else None,
        }
        for name, asleep in (("asleep", True), ("awake", False))
    }
    totals = {"day_mah": day.day_mah, "mean_ma": day.mean_ma, "hours": day.hours}
    return asdict(day) | totals | {"two_days": two_days}


def _described(entry: dict[str, Any], in_full: bool) -> str:
    panel, day = entry["panel"], entry["modelled"]
    parts = [
        entry["chip"],
        f"{panel['width']}x{panel['height']} {panel['driver']}",
        _("{count} buttons").format(count=3 if "back" in entry["buttons"] else 2),
        *(_(part) for part in (N_("buzzer"), N_("motor")) if part in entry),
        _("{capacity} mAh").format(capacity=entry["battery"]["capacity_mah"])
        if "battery" in entry
        else _("no cell named"),
    ]
    lines = [f"{entry['board']}: {entry['name']}", ", ".join(parts)]
    if day:
        lasts = _("{hours:.1f} hours, ").format(hours=day["hours"]) if day["hours"] else ""
        lines.append(
            _("modelled: {lasts}{mean_ma:.0f} mA, {day_mah:.0f} mAh a day").format(
                lasts=lasts, mean_ma=day["mean_ma"], day_mah=day["day_mah"]
            )
        )
        asleep, awake = (day["two_days"][name]["mah"] for name in ("asleep", "awake"))
        lines.append(
            _("two days: {asleep:.0f} mAh asleep at night, {awake:.0f} mAh awake").format(
                asleep=asleep, awake=awake
            )
        )
    if in_full:
        lines += [
            _("no faults found"),
            *(_("note: {hint}").format(hint=caution) for caution in entry["cautions"]),
        ]
    return "\n  ".join(lines)


def _footnote(interpreter: str) -> str:
    from touche_tools.sim.game_day import DAY_HOURS, TIMES_A_DAY, USABLE_SHARE

    fights = TIMES_A_DAY["touch_fight"] + TIMES_A_DAY["duel"]
    return _(
        "\nA day is {hours} hours with {fights} fights and {glances} glances;"
        " {share:.0%} of a cell counts.\nModelled on {interpreter}, not measured on a board."
    ).format(
        hours=DAY_HOURS,
        fights=fights,
        glances=TIMES_A_DAY["glance"],
        share=USABLE_SHARE,
        interpreter=interpreter,
    )

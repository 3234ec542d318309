"""Runs a badge's self-test, and makes a report of it that is safe to send to anyone."""

import json
import platform
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from statistics import median

from touche_tools.device.badge import UsbBadge
from touche_tools.device.lines import Refused
from touche_tools.errors import UserError
from touche_tools.game.house_rules import Values
from touche_tools.game.private_files import write_beside
from touche_tools.language import N_, _

# A judgement, not a measurement: a body or a turned badge weakens the signal by about this much.
MARGIN_DB = 15
_NEAR_DBM_RANGE = (-100, -20)  # what the game file allows
_FORMAT = 1
_POLL_S = 0.25
_LONGEST_S = 300
_STEPS = {
    "panel": N_("panel"),
    "buttons": N_("buttons"),
    "signals": N_("signals"),
    "battery": N_("battery"),
    "flash": N_("flash"),
    "heap": N_("heap"),
    "radio": N_("radio"),
}
_VERDICTS = {True: N_("ok"), False: N_("FAILED"), None: N_("skipped")}


def start_selftest(badge: UsbBadge) -> None:
    if badge.hello.status != "running":
        raise UserError(
            _(
                "Badge {badge} has no working character ({status}), and the self-test "
                "needs one. Run `touche provision` first."
            ).format(badge=badge.hello.id, status=badge.hello.status)
        )
    badge.ask("selftest")


def await_report(badge: UsbBadge, wait: Callable[[float], object] = time.sleep) -> Values:
    """Of the test that is running, or else of the last one. `wait` may break it off."""
    deadline = time.monotonic() + _LONGEST_S
    try:
        while (steps := badge.ask("report")) is None:
            if time.monotonic() > deadline:
                raise UserError(_("The self-test does not end. Restart the badge, and try again."))
            wait(_POLL_S)
    except Refused as refusal:
        if refusal.word == "missing":
            raise UserError(
                _("The badge has no self-test report. Run `touche selftest`.")
            ) from None
        raise
    names = [name for name in _STEPS if name in steps] + sorted(steps.keys() - _STEPS)
    return {
        "format": _FORMAT,
        **badge.hello.model_dump(include={"board", "firmware", "micropython"}),
        "laptop": platform.system(),
        "steps": {name: steps[name] for name in names},
        "suggested_near_dbm": near_dbm(steps.get("radio", {}).get("rssi", [])),
    }


def near_dbm(samples: list[int]) -> int | None:
    if not samples:
        return None
    weakest, strongest = _NEAR_DBM_RANGE
    return max(weakest, min(strongest, round(median(samples)) - MARGIN_DB))


def has_failed(report: Values) -> bool:
    return any(step.get("ok") is False for step in report["steps"].values())


def described(report: Values) -> Iterator[str]:
    for name, step in report["steps"].items():
        part, verdict = _(_STEPS.get(name, name)), _(_VERDICTS[step.get("ok")])
        figures = (f"{key} {_figure(value)}" for key, value in step.items() if key != "ok")
        yield f"{part:9}{verdict:9}{'; '.join(figures)}".rstrip()
    if report["suggested_near_dbm"] is None:
        yield _("No second badge of this game was heard, so there is no figure for near_dbm.")
    else:
        yield (
            _(
                "If they were at touching distance, set near_dbm = {dbm} under [field] in"
                " the game file: the median signal, less a margin of {margin} dB."
            ).format(dbm=report["suggested_near_dbm"], margin=MARGIN_DB)
        )


def save_report(report: Values, path: Path | None) -> Path:
    text = json.dumps(report, indent=2, ensure_ascii=False, default=bytes.hex) + "\n"
    path = path or Path(f"selftest-{datetime.now():%Y%m%d-%H%M%S}.json")
    return write_beside(path, text.encode())


def _figure(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)

"""That the benchmark measures. No test here holds a time to its target."""

import json

import pytest
from typer.testing import CliRunner

from touche_tools.bench import figures, latency
from touche_tools.bench.host import host_figures, preview_seconds
from touche_tools.bench.scenes import BOARD, sound_world
from touche_tools.cli import app
from touche_tools.device.boards import load_board
from touche_tools.sim.cpu import CHARGED, CHARGED_AT_80_MHZ
from touche_tools.sim.runtimes.base import SimulationError

KEYS = {
    "alert_as_clocked_p50_ms": 350,
    "alert_as_clocked_lossy_p95_ms": 1000,
    "contest_alert_as_clocked_p50_ms": 450,
    "result_as_clocked_p95_ms": 401,
    "first_press_to_alert_p50_ms": 1500,
    "menu_step_p95_ms": 90,
    "boot_as_clocked_ms": 2000,
    "alert_p50_ms": 900,
    "alert_floor_p50_ms": 40,
    "alert_textbook_p50_ms": 350,
    "alert_lossy_p95_ms": 1000,
    "result_p95_ms": 401,
    "heap_peak_kb": 100,
    "own_rules_heap_peak_kb": 100,
    "flash_commits_per_touch": 2,
    "boot_growth": 1.1,
    "battery_hours": 19.9,
}
COUNTING = b"""
import machine, time
machine.freq(%d)
began = time.ticks_ms()
for _ in range(10_000):
    pass
print(time.ticks_ms() - began)
"""


def bench(*options):
    return CliRunner().invoke(app, ["bench", *options], catch_exceptions=False).output


@pytest.mark.slow
def test_the_command_gives_every_key():
    found = json.loads(bench("--json"))
    assert found["simulated"] and all(found[key] > 0 for key in KEYS)
    assert found["alert_floor_p50_ms"] < min(found["alert_p50_ms"], found["alert_textbook_p50_ms"])


def test_the_table_names_each_miss(monkeypatch):
    monkeypatch.setattr(figures, "measure", lambda *_: KEYS | {"first_press_taps_ignored": 1})
    missed = [line.split()[0] for line in bench().splitlines() if line.endswith("MISSED")]
    assert missed == [
        "result_as_clocked_p95_ms",
        "alert_textbook_p50_ms",
        "battery_hours",
        "first_press_taps_ignored",
    ]


def test_a_percentile_is_a_sample():
    assert [figures.percentile(range(1, 41), rank) for rank in (50, 95)] == [20, 38]
    assert figures.percentile([7, 3, 5], 95) == 7


def test_computing_takes_time_by_the_clock_only_when_it_is_charged():
    def counting_ms(cpu, hertz):
        with sound_world(1, cpu) as world:
            badge = world.add_badge("counter", load_board(BOARD), {"/main.py": COUNTING % hertz})
            world.run(2000)
            return int(badge.console)

    slow = counting_ms(CHARGED, 80_000_000)
    assert counting_ms(None, 80_000_000) == 0 < slow
    assert counting_ms(CHARGED, 160_000_000) == pytest.approx(slow / 2, abs=2)
    assert counting_ms(CHARGED, 240_000_000) == pytest.approx(slow / 2 / 1.25, abs=2)
    assert counting_ms(CHARGED_AT_80_MHZ, 160_000_000) == pytest.approx(slow, abs=2)


def test_a_crash_spoils_a_figure():
    with pytest.raises(SimulationError, match="ZeroDivisionError"), sound_world(1) as world:
        world.add_badge("broken", load_board(BOARD), {"/main.py": b"1 / 0"})
        world.run(100)


@pytest.mark.slow
def test_the_firmwares_own_clock_shortens_the_alert():
    as_clocked, at_80 = (latency.attacks(1, 1, cpu) for cpu in (CHARGED, CHARGED_AT_80_MHZ))
    assert as_clocked.alert_ms < at_80.alert_ms


@pytest.mark.slow
def test_the_host_tools_are_timed_in_a_small_game():
    assert list(host_figures(20, 40)) == ["import_s", "audit_s", "audit_again_s", "main_page_ms"]
    assert preview_seconds(20) > 0

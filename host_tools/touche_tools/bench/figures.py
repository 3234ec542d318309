"""Runs the benchmarks side by side, and turns their samples into the figures."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, as_completed
from functools import partial
from typing import Any

from touche_tools.bench import baselines, boot, heap, latency, masters, taps
from touche_tools.bench.first_in_list import first_in_list_share
from touche_tools.bench.fullest_rules import fullest_game
from touche_tools.bench.host import host_figures, preview_seconds
from touche_tools.bench.scenes import BOARD
from touche_tools.device.boards import load_board
from touche_tools.device.image import firmware_files
from touche_tools.sim.cores import core_count, workers
from touche_tools.sim.cpu import CHARGED, CHARGED_AT_80_MHZ
from touche_tools.sim.game_day import model_game_day

FORMAT = 1
_KB = 1024
_CELL_MAH = 1000
_LOSSY: dict[str, Any] = {"loss": 0.3, "badges": 100}
_HALL: dict[str, Any] = {"badges": 300, "phones": 200}
_HOSTS = {300: 10_000, 3000: 100_000}  # characters, and their fights

Figures = dict[str, Any]
Job = Callable[[], Any]
Watch = Callable[[Iterable[Future[Any]], int], Iterable[Future[Any]]]


def measure(seed: int, full: bool, watch: Watch = lambda done, _: done) -> Figures:
    """`watch` passes on the jobs as they end, and is told how many there are."""
    jobs = (_long_jobs(seed) if full else {}) | _usual_jobs(seed, full)
    firmware_files(load_board(BOARD))  # linked once, for all
    with workers(min(core_count(), len(jobs))) as pool:
        futures = {name: pool.submit(job) for name, job in jobs.items()}
        for ended in watch(as_completed(futures.values()), len(jobs)):
            ended.result()  # a failure need not wait for the rest
        found = {name: future.result() for name, future in futures.items()}
    figures = {"format": FORMAT, "simulated": True, "seed": seed, "full": full}
    return figures | _usual_figures(found) | (_long_figures(found) if full else {})


def percentile(samples: Sequence[int], rank: int) -> int:
    """By the nearest rank, so it is one of the samples."""
    return sorted(samples)[math.ceil(len(samples) * rank / 100) - 1]


def _usual_jobs(seed: int, full: bool) -> dict[str, Job]:
    """The longest first."""
    attacks, rounds, calls = (40, 40, 101) if full else (3, 4, 31)
    at_80 = partial(latency.attacks, seed, attacks, CHARGED_AT_80_MHZ)
    for_median, for_p95 = (40, 40) if full else (5, 9)  # samples of the waits that have targets
    as_clocked = partial(latency.attacks, seed, for_median, CHARGED)
    return {
        "lossy_as_clocked": partial(latency.attacks, seed, for_p95, CHARGED, **_LOSSY),
        "rounds_as_clocked": partial(latency.rounds, seed, for_p95, CHARGED),
        "lossy": partial(at_80, **_LOSSY),
        "contests": partial(as_clocked, game=fullest_game()),
        "attacks_as_clocked": as_clocked,
        "whole_attacks": partial(taps.whole_attacks, seed, for_median),
        "day": partial(model_game_day, load_board(BOARD)),
        **{scene.__name__: partial(scene, seed) for scene in heap.FULLEST},
        "boot_1000": partial(boot.boot_ms, seed, 1000),
        "attacks": at_80,
        "rounds": partial(latency.rounds, seed, rounds, CHARGED_AT_80_MHZ),
        "menu_steps": partial(taps.menu_steps, seed, 2 * for_p95),
        "boot_10": partial(boot.boot_ms, seed, 10),
        "boot_as_clocked": partial(boot.boot_ms, seed, 10, CHARGED),
        "textbook": partial(baselines.textbook_ms, seed, calls),
        "floor": partial(baselines.floor_ms, seed, calls),
    }


def _usual_figures(found: dict[str, Any]) -> Figures:
    day, peak = found["day"], max(found[scene.__name__] for scene in heap.FULLEST)
    return {
        "alert_as_clocked_p50_ms": percentile(found["attacks_as_clocked"].alert_ms, 50),
        "alert_as_clocked_lossy_p95_ms": percentile(found["lossy_as_clocked"].alert_ms, 95),
        "contest_alert_as_clocked_p50_ms": percentile(found["contests"].alert_ms, 50),
        "result_as_clocked_p95_ms": percentile(found["rounds_as_clocked"], 95),
        "first_press_to_alert_p50_ms": percentile(found["whole_attacks"].alert_ms, 50),
        "first_press_taps_ignored": found["whole_attacks"].taps_ignored,
        "menu_step_p95_ms": percentile(found["menu_steps"], 95),
        "boot_as_clocked_ms": found["boot_as_clocked"],
        "alert_p50_ms": percentile(found["attacks"].alert_ms, 50),
        "alert_floor_p50_ms": percentile(found["floor"], 50),
        "alert_textbook_p50_ms": percentile(found["textbook"], 50),
        "alert_lossy_p95_ms": percentile(found["lossy"].alert_ms, 95),
        "alert_lossy_presses_lost": found["lossy"].presses_lost,
        "result_p95_ms": percentile(found["rounds"], 95),
        "heap_peak_kb": round(peak / _KB, 1),
        "own_rules_heap_peak_kb": round(found["own_rules"] / _KB, 1),
        "flash_commits_per_touch": max(found["attacks"].flash_commits),
        "boot_ms": found["boot_10"],
        "boot_growth": round(found["boot_1000"] / found["boot_10"], 2),
        "battery_hours": round(day.hours_on(_CELL_MAH), 1),
        "two_day_hours_asleep": round(day.two_day_hours(_CELL_MAH, asleep=True), 1),
        "two_day_hours_awake": round(day.two_day_hours(_CELL_MAH, asleep=False), 1),
    }


def _long_jobs(seed: int) -> dict[str, Job]:
    return {
        "collected": partial(masters.collect, seed),
        "pause": partial(masters.pause_spreads_s, seed),
        "flat": partial(heap.peaks_over_touch_fights, seed, 1000),
        **{f"host_{size}": partial(host_figures, size, fights) for size, fights in _HOSTS.items()},
        "preview": partial(preview_seconds, 3000),
        "hall": partial(latency.attacks, seed, 10, CHARGED, **_HALL),
        "hall_heap": partial(latency.attacks, seed, 3, None, measure_heap=True, **_HALL),
        "first": partial(first_in_list_share, seed, _HALL["badges"], 1000),
        "attacks_without_cpu": partial(latency.attacks, seed, 40, None),
        "rounds_without_cpu": partial(latency.rounds, seed, 40, None),
    }


def _long_figures(found: dict[str, Any]) -> Figures:
    early, late = found["flat"]
    figures: Figures = {"heap_growth_kb": round((late - early) / _KB, 1)}
    figures["alert_without_cpu_p50_ms"] = percentile(found["attacks_without_cpu"].alert_ms, 50)
    figures["result_without_cpu_p95_ms"] = percentile(found["rounds_without_cpu"], 95)
    figures["hall_alert_p95_ms"] = percentile(found["hall"].alert_ms, 95)
    figures["hall_heap_peak_kb"] = round(found["hall_heap"].heap_peak / _KB, 1)
    figures["hall_first_in_list"] = round(found["first"], 2)
    figures["master_collects_60_s"] = found["collected"].seconds
    figures["spool_holds_players"] = found["collected"].spool_holds
    pause = found["pause"]
    figures["pause_badges_in_range"] = len(pause)
    figures["pause_share_in_60_s"] = round(sum(each <= 60 for each in pause) / len(pause), 2)
    figures["pause_p90_s"] = percentile(pause, 90)
    figures["roster_preview_3000_s"] = round(found["preview"], 1)
    for size in _HOSTS:
        for name, value in found[f"host_{size}"].items():
            figures[f"host_{size}_{name}"] = round(value, 1)
    return figures

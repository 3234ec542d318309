"""What the figures should be."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    limit: float
    is_least: bool = False

    def is_met_by(self, figure: float) -> bool:
        return figure >= self.limit if self.is_least else figure <= self.limit

    def __str__(self) -> str:
        return f"at {'least' if self.is_least else 'most'} {self.limit:g}"


def targets_for(figures: Mapping[str, float]) -> dict[str, Target]:
    return {
        "alert_as_clocked_p50_ms": Target(400),
        "alert_textbook_p50_ms": Target(figures["alert_as_clocked_p50_ms"] + 1, is_least=True),
        "alert_as_clocked_lossy_p95_ms": Target(1000),
        "contest_alert_as_clocked_p50_ms": Target(figures["alert_as_clocked_p50_ms"] + 100),
        "result_as_clocked_p95_ms": Target(400),
        "first_press_to_alert_p50_ms": Target(1600),
        "first_press_taps_ignored": Target(0),
        "menu_step_p95_ms": Target(100),
        "boot_as_clocked_ms": Target(2500),
        "heap_peak_kb": Target(150),
        "own_rules_heap_peak_kb": Target(150),
        "heap_growth_kb": Target(1),
        "flash_commits_per_touch": Target(3),
        "boot_growth": Target(1.5),
        "master_collects_60_s": Target(240),
        "spool_holds_players": Target(100, is_least=True),
        "pause_share_in_60_s": Target(0.9, is_least=True),
        "roster_preview_3000_s": Target(2),
        "battery_hours": Target(20, is_least=True),
    }

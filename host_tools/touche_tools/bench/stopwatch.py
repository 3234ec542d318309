"""Times a press until a screen shows what it should."""

from collections.abc import Callable

from touche_tools.sim.player import Player

STEP_MS = 2


def time_ok(
    presser: Player, hold_ms: int, reader: Player, is_shown: Callable[[], bool], most_ms: int
) -> int | None:
    """From the button going down; None if time runs out. The press is always made whole."""
    version, shown_ms = reader.badge.frame_version, None
    presser.badge.hold("ok")
    for elapsed_ms in range(STEP_MS, most_ms, STEP_MS):
        presser.world.run(STEP_MS)
        if elapsed_ms == hold_ms:
            presser.badge.release("ok")
        if shown_ms is None and reader.badge.frame_version != version:
            version = reader.badge.frame_version
            shown_ms = elapsed_ms if reader.badge.lit and is_shown() else None
        if shown_ms is not None and elapsed_ms >= hold_ms:
            break
    return shown_ms


def sees_alert(victim: Player, attacker: Player) -> bool:
    return all(map(victim.sees, ("alert.title", attacker.role.alias, "button.answer")))

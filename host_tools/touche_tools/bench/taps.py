"""What a quick thumb gets: a whole attack from a dark badge, and a step in a menu."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from touche_tools.bench.scenes import HARMLESS_TOUCH, game_with, playing
from touche_tools.bench.stopwatch import STEP_MS, sees_alert, time_ok
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.player import Player

_TAP_MS = 70
_READING_MS = 250  # from a screen to the tap that answers it
_IGNORED_AFTER_MS = 2000
_MOST_TAPS = 3  # on one screen
_DARK_WITHIN_MS = 60_000
_SETTLES_MS = 700


@dataclass
class WholeAttacks:
    alert_ms: list[int] = field(default_factory=list)
    taps_ignored: int = 0


def whole_attacks(seed: int, count: int) -> WholeAttacks:
    """Wake, attack, confirm the name. Both badges begin dark."""
    random, found = Random(seed), WholeAttacks()
    with playing(seed, CHARGED, game_with(HARMLESS_TOUCH)) as players:
        attacker, victim = players
        world = attacker.world
        screens = (
            (attacker, lambda: attacker.sees("button.menu") and attacker.sees("button.attack")),
            (attacker, lambda: attacker.sees(victim.role.alias) and attacker.sees("go.touch")),
            (victim, partial(sees_alert, victim, attacker)),
        )
        for _ in range(count):
            world.run_until(lambda: not any(p.badge.lit for p in players), _DARK_WITHIN_MS, 1000)
            world.run(random.uniform(1000, 2000))
            began_ms = world.now_ms
            for reader, is_shown in screens:
                shown_ms, ignored = _tap_until(attacker, reader, is_shown)
                found.taps_ignored += ignored
                world.run(shown_ms + _READING_MS - world.now_ms)
            found.alert_ms.append(shown_ms - began_ms)
            for player in players:
                player.wait_for("button.ok", within_ms=30_000)
            for player in players:
                player.go_home()
    return found


def _tap_until(tapper: Player, reader: Player, is_shown: Callable[[], bool]) -> tuple[int, int]:
    """Returns when it was shown, and how many taps were ignored."""
    for ignored in range(_MOST_TAPS):
        tapped_ms = tapper.world.now_ms
        if taken_ms := time_ok(tapper, _TAP_MS, reader, is_shown, _IGNORED_AFTER_MS):
            return tapped_ms + taken_ms, ignored
    raise tapper.puzzled("taps in vain")


def menu_steps(seed: int, count: int) -> list[int]:
    """Round the main menu, which scrolls."""
    random = Random(seed)
    with playing(seed, CHARGED) as (player, _):
        player.from_menu()
        times = []
        for _ in range(count):
            player.world.run(random.uniform(0, 100))
            times.append(_step_ms(player))
    return times


def _step_ms(player: Player) -> int:
    """A hold of `next` may mean `back`, so a press that has shown nothing is known when it ends."""
    badge, world = player.badge, player.world
    selected, picture, version = player.screen.selected, badge.screen(), badge.frame_version
    changes_ms = []
    badge.hold("next")
    for elapsed_ms in range(STEP_MS, _TAP_MS + _SETTLES_MS, STEP_MS):
        world.run(STEP_MS)
        if elapsed_ms == _TAP_MS:
            badge.release("next")
        if badge.frame_version != version:
            before, picture, version = picture, badge.screen(), badge.frame_version
            if picture != before:
                changes_ms.append(elapsed_ms)
    if player.screen.selected in (None, selected):
        raise player.puzzled("does not step through the menu")
    return changes_ms[-1] - (_TAP_MS if changes_ms[0] > _TAP_MS else 0)

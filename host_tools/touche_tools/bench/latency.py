"""How long a player waits for the alert, and for a round's result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from touche_tools.bench.hall import fill_hall
from touche_tools.bench.heap import after_a_long_day
from touche_tools.bench.scenes import HARMLESS_TOUCH, game_with, playing
from touche_tools.bench.stopwatch import STEP_MS, sees_alert, time_ok
from touche_tools.game.game_file import Game
from touche_tools.sim.cpu import Cpu
from touche_tools.sim.duellist import begin_duel
from touche_tools.sim.player import Player

_ENDLESS_DUEL = {"systems.tactic.wound": 0, "systems.tactic.heavy_hit_wound": 0}
_PRESS_MS = 160
_GIVE_UP_MS = 10_000
_MOST_AIMS = 5
_MOST_STEPS = 100  # at 80 MHz in a lossy crowd, a name may be missing for a round or two
_DARK_WITHIN_MS = 60_000
_DRAWN_AFTER_MS = 300  # a panel that has been left alone for this long holds a whole picture


@dataclass
class Attacks:
    alert_ms: list[int] = field(default_factory=list)
    flash_commits: list[int] = field(default_factory=list)  # of whichever badge made more
    heap_peak: int = 0
    presses_lost: int = 0  # after which the attacker had to aim and press again


def attacks(
    seed: int,
    count: int,
    cpu: Cpu | None,
    *,
    loss: float = 0,
    badges: int = 0,
    phones: int = 0,
    measure_heap: bool = False,
    game: Game | None = None,
) -> Attacks:
    """On a victim whose screen is dark. So many other `badges` and `phones` advertise around."""
    random, found = Random(seed), Attacks()
    options = after_a_long_day() if measure_heap else {}
    with playing(seed, cpu, game or game_with(HARMLESS_TOUCH), **options) as players:
        attacker, victim = players
        world = attacker.world
        fill_hall(world, random, badges, phones)
        world.loss = loss
        while len(found.alert_ms) < count:
            world.run_until(lambda: not victim.badge.lit, _DARK_WITHIN_MS, step_ms=1000)
            _take_aim(attacker, victim, random)
            before = [player.badge.counters.flash_commits for player in players]
            alert_ms = _alert_ms(attacker, victim)
            if alert_ms is None:
                found.presses_lost += 1
                if found.presses_lost > count:
                    raise attacker.puzzled("presses in vain")
                continue
            found.alert_ms.append(alert_ms)
            for player in players:  # the victim stands, by doing nothing
                player.wait_for("button.ok", within_ms=30_000)
            after = [player.badge.counters.flash_commits for player in players]
            found.flash_commits.append(max(map(int.__sub__, after, before)))
            for player in players:
                player.go_home()
        found.heap_peak = max(player.badge.heap_peak for player in players)
    return found


def _take_aim(attacker: Player, victim: Player, random: Random) -> None:
    """A choice by hand stays put, while the list itself may follow whoever is loudest."""
    attacker.go_home()
    attacker.press("ok")
    attacker.wait_for(victim.role.alias, "button.another")
    if attacker.sees("button.another"):
        attacker.press("next")
        attacker.pause()
    for _ in range(2):  # the first look may have been at a list that was still being drawn
        attacker.select(victim.role.alias, _MOST_STEPS)
        attacker.pause()
    for _ in range(_MOST_AIMS):  # a player reads the name before pressing
        attacker.world.run(random.uniform(300, 600))
        if attacker.screen.has_selected(victim.role.alias):
            return
        attacker.select(victim.role.alias, _MOST_STEPS)
    raise attacker.puzzled("cannot keep the victim selected")


def _alert_ms(attacker: Player, victim: Player) -> int | None:
    """None if the press did nothing."""
    is_shown = partial(sees_alert, victim, attacker)
    alert_ms = time_ok(attacker, _PRESS_MS, victim, is_shown, _GIVE_UP_MS)
    if alert_ms is None and (victim.badge.lit or not attacker.sees("button.another")):
        raise attacker.puzzled("attacked in vain")
    return alert_ms


def rounds(seed: int, count: int, cpu: Cpu | None) -> list[int]:
    """Of tactic duels: from the last choice until both screens show the round."""
    random, times = Random(seed), list[int]()
    with playing(seed, cpu, game_with(_ENDLESS_DUEL)) as players:
        begin_duel(players[0], players[1])
        while len(times) < count:
            seen = [_next_question(player) for player in players]
            if seen == ["ask.tactic"] * 2:
                first, last = random.sample(players, 2)
                first.press("ok")
                first.pause(1000)
                if first.wait_for("ask.balance", "duel.waiting") == "ask.balance":
                    first.press("ok")
                first.world.run(random.randrange(1000, 2000))
                times.append(_round_ms(last, players) or _round_ms(last, players))
            elif seen == ["button.ok"] * 2:
                begin_duel(players[0], players[1])
    return times


def _next_question(player: Player) -> str:
    """Takes whatever is offered first, up to the next tactic or the duel's end."""
    seen = player.wait_for(
        "ask.tactic", "button.ok", "button.go_on", "button.choose", "duel.waiting"
    )
    if seen in ("button.go_on", "button.choose"):
        player.press("ok")
        player.pause()
    return seen


def _round_ms(chooser: Player, players: Sequence[Player]) -> int:
    """0 if that was not the last choice, as the balance is asked about next."""
    world = chooser.world
    pressed_ms = world.now_ms
    changed = {player: (player.badge.frame_version, pressed_ms) for player in players}
    shown_ms: list[int] = []
    chooser.badge.hold("ok")
    while changed:
        world.run(STEP_MS)
        if world.now_ms - pressed_ms == _PRESS_MS:
            chooser.badge.release("ok")
        if world.now_ms - pressed_ms > _GIVE_UP_MS:
            raise next(iter(changed)).puzzled("is shown no round")
        for player, (version, since_ms) in list(changed.items()):
            if player.badge.frame_version != version:
                changed[player] = (player.badge.frame_version, world.now_ms)
            elif world.now_ms - since_ms != _DRAWN_AFTER_MS:
                continue
            elif player.sees("button.go_on"):
                shown_ms.append(changed.pop(player)[1])
            elif player.sees("ask.balance") and since_ms > pressed_ms:
                chooser.pause()
                return 0
    return max(shown_ms) - pressed_ms

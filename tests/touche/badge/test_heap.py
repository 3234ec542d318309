"""What a badge cannot drop, in the scenes that load the most at once, and in the smallest heap."""

from random import Random

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import FAR_AWAY, restart
from tests.touche.badge.test_in_the_field import LONG_WINDOW, examine, join
from tests.touche.badge.test_usb import ask
from touche_tools.bench.heap import BUDGET_KB, FULLEST, after_a_long_day
from touche_tools.sim.duellist import begin_duel, fight_duel

BUDGET_BYTES = BUDGET_KB * 1024


class OverBudget(Exception):
    pass


# A known miss, which docs/bench.md reports. The scene must still play through, and grow no further.
over_budget = pytest.mark.xfail(raises=OverBudget, reason=f"over {BUDGET_KB} KB")
MOST_KB = {"skirmish": 182, "own_rules": 174}


def measured(scene, *indices):
    players = scene.enter(*indices, **after_a_long_day())
    scene.world.run(1500)
    return players


def judge(peaks, most_kb=160):
    print("peaks:", peaks)
    assert 50_000 < min(peaks) <= max(peaks) <= most_kb * 1024
    if max(peaks) > BUDGET_BYTES:
        raise OverBudget(max(peaks))


def assert_within_budget(players, **limit):
    judge([player.badge.heap_peak for player in players], **limit)


@over_budget
@pytest.mark.slow
@pytest.mark.parametrize("fight", FULLEST)
def test_the_fullest_fights(fight):
    judge([fight(seed=1)], MOST_KB.get(fight.__name__, 160))


@pytest.mark.parametrize(
    "fight",
    [f if f.__name__ in MOST_KB else pytest.param(f, marks=pytest.mark.slow) for f in FULLEST],
)
def test_the_fullest_fights_run_in_the_smallest_heap(fight):
    assert fight(seed=1, **after_a_long_day(keeps_caches=True)) > BUDGET_BYTES / 3


@over_budget
@pytest.mark.slow
def test_a_duel_that_is_attacked_broken_off_and_resumed(stage):
    scene = stage({"systems.tactic.max_rounds": 3})
    players = count, baroness = measured(scene, COUNT, BARONESS)
    (doctor,) = scene.enter(DOCTOR)
    count.from_menu("menu.sheet")
    count.from_menu("menu.settings")
    begin_duel(count, baroness)
    doctor.attack(baroness)
    count.choose("option.wolf")
    baroness.choose("option.crab")
    home, count.badge.position = count.badge.position, FAR_AWAY
    baroness.wait_for("pause.lost")
    restart(count)
    count.badge.position = home
    count.wait_for("news.invited")
    count.pause(1000)
    count.press("ok")
    fight_duel(players, Random(1))
    assert_within_budget(players)


@over_budget
@pytest.mark.slow
def test_a_victim_with_an_ally_and_a_queue_and_then_a_medic(stage):
    scene = stage(LONG_WINDOW | {"systems.touch.die": 2, "characters.3.strength": 1})
    players = count, captain, doctor = measured(scene, COUNT, CAPTAIN, DOCTOR)
    (baroness,) = scene.enter(BARONESS)
    captain.press("ok")
    count.attack(captain)
    captain.wait_for("alert.title")
    join(doctor, captain, "b")
    baroness.attack(captain)
    baroness.wait_for("pause.queued")
    captain.answer("кираса")
    captain.wait_for(baroness.role.alias)
    captain.press("next")
    baroness.wait_for("button.ok")
    examine(doctor, captain)
    doctor.press("ok")
    assert_within_budget(players)


@over_budget
@pytest.mark.slow
def test_a_patient_with_a_suspended_duel_who_is_attacked_while_read_over_usb(stage):
    scene = stage(LONG_WINDOW)
    count, doctor = scene.enter(COUNT, DOCTOR)
    (captain,) = measured(scene, CAPTAIN)
    begin_duel(count, captain)
    assert ask(captain, "hello")["fighting"]
    assert ask(captain, "list")
    count.badge.power_off()
    captain.wait_for("pause.lost")
    captain.back()
    restart(count)
    examine(doctor, captain)
    count.attack(captain)
    captain.answer("option.stand")
    doctor.press("ok")
    captain.pause(5000)
    assert sorted(result["ending"] for result in captain.results()) == ["examined", "fought"]
    assert_within_budget([captain])

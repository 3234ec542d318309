"""The heap budget on both ends of the largest orders."""

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche.badge.test_heap import assert_within_budget, measured, over_budget
from tests.touche.badge.test_masters import errand, request
from touche_tools.bench.heap import after_a_long_day
from touche_tools.bench.masters import collect
from touche_tools.game.badge_data import papers
from touche_tools.sim.duellist import begin_duel, fight_by_touch


@pytest.mark.slow
def test_a_master_collects_in_the_smallest_heap():
    options = after_a_long_day(keeps_caches=True) | {"measure_heap": False}
    assert collect(seed=1, players=8, **options).shortages == 0


@over_budget
@pytest.mark.slow
def test_new_rules_a_new_sheet_a_ruling_and_a_witness(stage):
    scene = stage()
    (count,) = scene.enter(COUNT)
    (captain,) = measured(scene, CAPTAIN)
    fight_by_touch(count, captain)
    master = scene.master(**after_a_long_day())
    book = scene.game.rulebook | {"edition": [2, b"next"]}
    assert request(master, "obey", errand(master, 0, "rules", [2, book])[3]) == "done"
    sheet = errand(captain, 1, "sheet", papers(scene.game, captain.role))
    request(master, "errands", [True, [sheet]])
    captain.wait_for("order.sheet", within_ms=30_000)
    master.read(captain)
    master.order("do.fights", count.role.alias, "ruling.void", "master.confirm")
    book["edition"] = [3, b"last"]
    captain.from_menu("menu.history")
    assert request(captain, "obey", errand(captain, 0, "rules", [3, book])[3]) == "done"
    master.from_menu("menu.witness")
    master.pick(captain)
    begin_duel(captain, count)
    master.wait_for("witness.duel")
    master.press("ok")
    captain.choose("option.wolf")
    count.choose("option.crab")
    assert_within_budget([captain, master], most_kb=164)

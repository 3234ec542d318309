"""The heap budget on both ends of the largest orders."""

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche.badge.test_heap import assert_within_budget, measured, over_budget
from tests.touche.badge.test_masters import errand, request
from touche_tools.bench.heap import SMALLEST_HEAP_KB, after_a_long_day
from touche_tools.game.badge_data import papers
from touche_tools.sim.duellist import begin_duel, fight_by_touch
from touche_tools.sim.world import HEAP_BYTES

# A known miss too: there a master's badge runs short of memory, and the laptop must ask again.
too_small = pytest.mark.xfail(reason=f"a master's badge needs over {SMALLEST_HEAP_KB} KB")


@pytest.mark.slow
@pytest.mark.parametrize(
    "masters_heap",
    [
        pytest.param(HEAP_BYTES, marks=over_budget),
        pytest.param(SMALLEST_HEAP_KB * 1024, marks=too_small),
    ],
)
def test_new_rules_a_new_sheet_a_ruling_and_a_witness(stage, masters_heap):
    scene = stage()
    (count,) = scene.enter(COUNT)
    (captain,) = measured(scene, CAPTAIN)
    fight_by_touch(count, captain)
    master = scene.master(**after_a_long_day() | {"heap_bytes": masters_heap})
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
    assert_within_budget([captain, master], most_kb=182)

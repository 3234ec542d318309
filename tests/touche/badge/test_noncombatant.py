"""A character of strength 0 starts no fight, can be attacked, and can still treat a wound."""

from dataclasses import replace

import pytest

from tests.stage import state_of
from tests.touche.fight.table import Seat, joined
from touche_tools.bench.scenes import game_with


def with_a_noncombatant(game, index):
    role = game.cast[index]
    game.cast[index] = replace(role, sheet=role.sheet | {"strength": 0})


@pytest.mark.parametrize("rules", [{}, {"items.bow": {}}], ids=["usual", "own"])
def test_it_cannot_attack_and_defends_as_the_weakest(stage, rules):
    scene = stage(rules, language="en")
    with_a_noncombatant(scene.game, 2)
    captain, doctor = scene.enter(1, 2)
    assert captain.sees("button.attack") and not doctor.sees("button.attack")

    captain.attack(doctor)
    doctor.answer("option.stand")
    scene.world.run_until(lambda: doctor.results() and captain.results(), 10_000)
    assert (state_of(captain), state_of(doctor)) == (-1, -2)  # 3 against 1

    doctor.go_home()
    captain.go_home()
    doctor.from_menu("start.treat")
    doctor.pick(captain)
    doctor.wait_for("go.treating")


@pytest.mark.parametrize(("system", "first"), [("touch", "strike"), ("tactic", None)])
def test_no_way_into_a_fight_is_left_open(tmp_path, system, first):
    game = game_with()
    with_a_noncombatant(game, 0)
    wire = joined(Seat(tmp_path, 0, game), Seat(tmp_path, 1, game))
    assert wire.start(system, first) == "noncombatant"

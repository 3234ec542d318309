"""A badge connects while its player reads the name, which must cost the other badge nothing."""

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.touche.fight.table import Seat, joined
from tests.touche.orders.orders import order
from touche_tools.bench.fullest_rules import fullest_game
from touche_tools.bench.hall import guest_advert
from touche_tools.bench.scenes import BOARD, game_with, playing
from touche_tools.device.boards import load_board
from touche_tools.device.image import firmware_files
from touche_tools.sim.casting import root_key

TELLS_OF_LOADS = b"""
import builtins
def told(name, *rest, load=__import__):
    print("loading", name)
    return load(name, *rest)
builtins.__import__ = told
"""


def aim(player, victim):
    player.go_home()
    player.press("ok")
    player.wait_for(victim.role.alias, "button.another")
    player.select(victim.role.alias)


def events(scene, kind):
    return [entry for entry in scene.world.air_log if entry.kind == kind]


def test_the_link_is_ready_before_the_press_and_the_victim_notices_nothing(stage):
    scene = stage(board="m5stickc-plus2")
    count, captain = scene.enter(COUNT, CAPTAIN)
    scene.world.run(26_000)
    before = captain.badge.counters
    aim(count, captain)
    count.pause(12_000)
    after = captain.badge.counters
    assert (len(events(scene, "connect")), events(scene, "disconnect")) == (1, [])
    assert not captain.badge.lit
    for counter in ("flash_writes", "buzzes", "panel_bytes"):
        assert getattr(after, counter) == getattr(before, counter)

    count.press("ok")
    captain.wait_for("alert.title")
    assert len(events(scene, "connect")) == 1


@pytest.mark.parametrize("game", [game_with, fullest_game])
def test_an_idle_victim_loads_no_code_until_the_alert_is_lit(game):
    main = TELLS_OF_LOADS + firmware_files(load_board(BOARD))["/main.py"]
    with playing(1, None, game(), other_files={"/main.py": main}) as (attacker, victim):
        attacker.world.run(26_000)
        idle = victim.badge.console
        aim(attacker, victim)
        attacker.pause(1000)
        attacker.press("ok")
        victim.wait_for("alert.title")
        assert "loading touche.m" in idle
        assert victim.badge.console.removeprefix(idle) == ""


def test_the_link_goes_when_the_player_thinks_better_of_it(stage):
    scene = stage()
    count, captain = scene.enter(COUNT, CAPTAIN)
    aim(count, captain)
    count.back()
    count.pause(2000)
    assert len(events(scene, "connect")) == 1 <= len(events(scene, "disconnect"))
    assert count.results() == captain.results() == []


def test_three_who_aim_at_one_badge_do_not_hide_it_from_a_fourth(stage):
    extra = {"name": "Пятый", "strength": 3}
    scene = stage()
    game = game_with({"characters": [{"name": f"Игрок {n}"} for n in range(4)] + [extra]})
    places = [(2, 0), (-2, 0), (0, 2), (0, -2), (0, 0)]
    *aimers, attacker, victim = [
        scene.add(index, game=game, position=place) for index, place in enumerate(places)
    ]
    scene.world.run(2000)
    for player in aimers:
        aim(player, victim)
    scene.world.run(1500)
    assert len(events(scene, "connect")) >= 3
    attacker.attack(victim)
    victim.wait_for("alert.title", within_ms=1500)
    assert victim.sees(attacker.role.alias)


def test_whoever_is_asked_to_let_go_can_still_attack(tmp_path):
    victim, *others = (Seat(tmp_path, index) for index in (CAPTAIN, COUNT, BARONESS, DOCTOR))
    *_, wire = (joined(seat, victim) for seat in others)
    arena, peer = wire.seats[0].arena, wire.peers[0]
    peer.tick(700, 0)
    assert arena.aim(victim.store.number) == victim.store.number
    wire.start("touch", "strike")  # before the victim's plea has come
    wire.settle()
    assert (peer.close_reason, victim.ask.name) == (None, "window")


def test_a_link_from_practice_brings_no_fight_into_the_game(tmp_path):
    count, captain = Seat(tmp_path, COUNT), Seat(tmp_path, CAPTAIN)
    for seat in (count, captain):
        order(seat, "phase", [1, ["practice", 0]])
    wire = joined(count, captain)
    order(captain, "phase", [2, ["running", 0]])
    wire.start("touch", "strike")
    wire.settle()
    assert count.records()[-1]["void"] == "rules"
    assert captain.arena.current is None


def test_a_neighbour_who_does_not_answer_does_not_stop_the_next_early_call(stage):
    scene = stage()
    count, captain = scene.enter(COUNT, CAPTAIN)
    captain.badge.position = (2, 0)
    game_key = root_key(scene.world).for_badge(1)["game"]
    scene.world.add_beacon(guest_advert(100, game_key), (0.3, 0), 100)
    count.press("ok")
    count.pause(4000)
    assert count.screen.has_selected("Гость 100")
    count.select(captain.role.alias)
    count.pause(2000)
    assert [each.receiver for each in events(scene, "connect")] == [captain.badge.name]

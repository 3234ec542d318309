"""Sleeping through a night's truce."""

import pytest

from tests.games import CAPTAIN
from tests.stage import records_of
from tests.touche.badge.test_buttons import drawn_ma
from tests.touche_tools.game.audit.field import files_of, opened, put_back
from touche_tools.sim.casting import add_badge
from touche_tools.sim.game_day import add_sleeper
from touche_tools.sim.player import Player

NIGHT_S = 2 * 3600 + 700
BEDTIME_MS = 660_000


def asleep(stage, **options):
    scene = stage(**options)
    count = add_sleeper(scene.world, scene.board, NIGHT_S, scene.game)
    scene.world.run(BEDTIME_MS)
    assert drawn_ma(count) < 3
    return scene, count


@pytest.mark.parametrize(("board", "language"), [("m5stickc-plus2", "ru"), ("c3-oled", "en")])
def test_a_press_shows_the_time_left_and_another_brings_the_radio_back(stage, board, language):
    scene, count = asleep(stage, board=board, language=language)
    count.badge.press("next", 60)
    count.wait_for(count.phrase("night.left", 2, 0))
    count.pause(26_000)
    assert not count.badge.lit and drawn_ma(count) < 3
    count.wake()
    count.press("ok")
    count.wait_for("button.menu")
    captain = scene.add(CAPTAIN)
    captain.wait_for("button.attack")
    captain.attack(count)
    captain.wait_for("refused.truce")


def test_a_short_truce_is_not_slept_through(stage):
    scene = stage()
    count = add_sleeper(scene.world, scene.board, 3600)
    scene.world.run(BEDTIME_MS)
    assert drawn_ma(count) > 30


def test_a_cell_that_goes_flat_at_night_is_noticed(stage):
    _, count = asleep(stage)
    count.badge.battery_mv = 3300
    count.pause(240_000)
    assert records_of(count)[-1] == {"event": "flat"}


@pytest.mark.slow
@pytest.mark.parametrize("drift_ppm", [-2000, 2000])
def test_a_night_heals_ends_on_time_and_is_no_finding(stage, tmp_path, drift_ppm):
    with opened(tmp_path, {"health.light_minutes": 60}) as field:
        field.attack(0, 1, "flee")
        morning = field.now + NIGHT_S
        field.ledger.broadcasts.set_phase("truce", "Anna")
        field.ledger.broadcasts.plan("running", "Anna", morning)
        field.order(0, "wound", 1)
        field.sync()
        seat, scene = field.seats[0], stage()
        assert seat.store.character().seconds_left("heal") > BEDTIME_MS // 1000
        badge = add_badge(scene.world, "count", scene.board, files_of(seat))
        badge.sleep_drift_ppm = drift_ppm
        badge.press_reset()
        count = Player(scene.world, badge, field.game.cast[0], "en")

        scene.world.run((NIGHT_S - 600) * 1000)
        assert drawn_ma(count) < 3
        assert count.stored()["condition"]["values"]["state"] == 0
        scene.world.run(NIGHT_S * 1000 - scene.world.now_ms)
        assert count.stored()["phase"] == "truce"  # never early
        assert drawn_ma(count, 1000) > 30
        scene.world.run(40_000)
        assert count.stored()["phase"] == "running"

        field.switched_off.append(seat)
        field.wait(scene.world.now_ms // 1000)
        put_back(seat, badge.files())
        field.switched_off.clear()
        assert field.found() == []


def test_a_dying_character_stays_within_a_medics_reach(stage, tmp_path):
    with opened(tmp_path, {"health.dying_minutes": 30}) as field:
        field.ledger.broadcasts.set_phase("truce", "Anna")
        field.ledger.broadcasts.plan("running", "Anna", field.now + NIGHT_S)
        field.sync()
        field.order(0, "wound", 4)
        assert field.seats[0].store.character().seconds_left("dying")
        scene = stage()
        badge = add_badge(scene.world, "count", scene.board, files_of(field.seats[0]))
        scene.world.run(BEDTIME_MS)
        assert drawn_ma(Player(scene.world, badge, field.game.cast[0], "en")) > 30

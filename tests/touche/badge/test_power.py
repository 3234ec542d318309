"""Battery, stealth, the watchdog and crashes."""

import pytest

from tests.games import CAPTAIN, COUNT
from tests.stage import records_of, restart, state_of
from touche_tools.sim.duellist import fight_by_touch

DICE = "/touche/badge/activities/dice.py"
HOME = "/touche/badge/activities/home.py"


def test_the_home_screen_shows_the_charge_and_warns_once_when_it_is_low(stage):
    (count,) = stage().enter(COUNT)
    pictures = set()
    for millivolts in (4100, 3900, 3780, 3650):
        count.badge.battery_mv = millivolts
        count.pause(31_000)
        count.wake()
        pictures.add(count.badge.screen().tobytes())
    assert len(pictures) == 4
    count.badge.battery_mv = 3500
    count.wait_for("news.battery.text", within_ms=31_000)
    count.press("ok")
    count.pause(90_000)
    assert not count.badge.lit
    count.wake()
    assert count.sees("news.battery")
    assert count.sees("button.attack")


def test_a_flat_battery_saves_and_stops_cleanly_but_one_sag_does_not(stage):
    (count,) = stage().enter(COUNT)
    count.pause(28_500)
    count.badge.battery_mv = 3300
    count.pause(1500)
    count.badge.battery_mv = 3900
    count.pause(10_000)
    assert not count.badge.asleep
    count.badge.battery_mv = 3300
    count.wait_for("flat.text", within_ms=35_000)
    count.pause(5000)
    assert count.badge.asleep
    assert not count.badge.lit
    assert records_of(count)[-1] == {"event": "flat"}
    assert count.stored()["clock"] >= 60


@pytest.mark.parametrize("board", ["t-display", "m5stickc-plus2", "c3-oled"])
def test_a_flat_badge_stays_dark_while_it_rests_and_comes_back_on_the_charger(stage, board):
    (count,) = stage(board=board).enter(COUNT)
    count.badge.battery_mv = 3300
    count.wait_for("flat.text", within_ms=60_000)
    count.pause(5000)
    count.badge.battery_mv = 3480
    before = count.badge.counters
    assert not count.world.run_until(lambda: count.badge.lit, 200_000, step_ms=500)
    assert count.badge.counters.flash_writes == before.flash_writes
    count.badge.plug_in()
    count.wait_for("button.attack", within_ms=65_000)


@pytest.mark.parametrize("wander_s", [7, 100, 1000])
def test_on_usb_with_no_cell_a_drifting_reading_does_not_switch_it_off(stage, wander_s):
    (count,) = stage().enter(COUNT)
    count.badge.usb_powered = True
    count.badge.remove_cell(wander_s)
    count.pause(1_200_000)
    assert {"event": "flat"} not in records_of(count)


def test_a_cell_that_loses_its_last_quarter_in_ten_minutes_is_believed(stage):
    (count,) = stage().enter(COUNT)
    count.badge.battery_mv = 3750
    count.pause(300_000)
    for millivolts in range(3750, 3275, -25):
        count.badge.battery_mv = millivolts
        count.pause(30_000)
    count.pause(30_000)
    assert records_of(count)[-1] == {"event": "flat"}


def test_a_stealthy_badge_is_silent_and_dim_and_only_an_attack_lights_it(stage):
    count, captain = stage({"health.light_minutes": 1, "characters.1.strength": 4}).enter(0, 1)
    captain.from_menu("menu.settings", "setting.stealth")
    captain.pause(7000)
    assert not captain.badge.lit
    fight_by_touch(count, captain)
    assert 0 < captain.badge.brightness < 0.1
    captain.pause(61_000)
    assert state_of(captain) == 0
    assert count.badge.lit
    assert not captain.badge.lit
    assert captain.badge.counters.buzzes == 0


def test_a_long_wait_in_a_fight_goes_dark_too(stage):
    count, captain = stage({"opening.challenge_seconds": 60}).enter(COUNT, CAPTAIN)
    count.from_menu("start.tactic")
    count.pick(captain)
    count.pause(30_000)
    assert not count.badge.lit
    captain.press("ok")
    count.wait_for("ask.tactic")


def crashing(stage, files, board="t-display"):
    scene = stage(board=board)
    scene.crashes_are_expected = True
    return scene.enter(COUNT, other_files=files, linked=False)[0]


@pytest.mark.parametrize("board", ["t-display", "m5stickc-plus2"])
def test_an_uncaught_error_is_logged_and_the_badge_comes_back(stage, board):
    count = crashing(stage, {DICE: b"raise KeyError('planted')"}, board)
    count.from_menu("menu.dice")
    count.wait_for("button.attack")
    log = count.badge.files("/crashes")["/crashes"].decode()
    assert "KeyError: planted" in log
    assert 'File "touche/badge/activities/main_menu.py"' in log


def test_the_watchdog_restarts_a_badge_that_hangs(stage):
    count = crashing(stage, {DICE: b"import time\nwhile True: time.sleep_ms(100)"})
    count.from_menu("menu.dice")
    count.wait_for("button.attack", within_ms=25_000)
    assert b"watchdog" in count.badge.files("/crashes")["/crashes"]


def test_a_crash_loop_ends_on_a_screen_and_the_log_stays_bounded(stage):
    count = crashing(stage, {HOME: b"raise KeyError('x' * 900)"})
    for _ in range(2):
        count.wait_for("halt.crashing")
        assert count.sees("halt.text")
        restart(count)  # switching off and on tries afresh
    count.pause(5000)
    assert count.badge.console.count("KeyError") == 9
    assert len(count.badge.files("/crashes")["/crashes"]) <= 3000

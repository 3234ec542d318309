"""Which presses count: with the processor's time charged, wherever a drawing is in the way."""

import os
from random import Random

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import restart
from touche.link.advert import Advert
from touche_tools.bench.scenes import HARMLESS_TOUCH
from touche_tools.game.badge_journal import stored_results
from touche_tools.sim.casting import root_key
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.current import BACKLIGHT_MA, LCD_AWAKE_MA

BOARDS = ("t-display", "m5stickc-plus2", "c3-oled")


def charged(stage, *indices, changes=None, **options):
    scene = stage(changes, **options)
    scene.world.cpu = CHARGED
    return scene.enter(*indices)


def until(player, condition, within_ms=5000):
    assert player.world.run_until(condition, within_ms, step_ms=5), player.screen.text


def go_dark(player):
    assert player.world.run_until(lambda: not player.badge.lit, 40_000, step_ms=500)
    player.world.run(1000)


def drawn_ma(player, ms=20_000):
    before = player.badge.counters.charge_mah
    player.world.run(ms)
    return (player.badge.counters.charge_mah - before) * 3_600_000 / ms


@pytest.mark.parametrize("gap_ms", [0, 300])
def test_wake_and_attack_works_on_a_badge_that_went_dark_in_a_menu(stage, gap_ms):
    (count,) = charged(stage, COUNT)
    count.from_menu("menu.settings")
    go_dark(count)
    count.badge.press("ok", 70)
    count.world.run(gap_ms)
    count.badge.press("ok", 70)
    count.wait_for("target.nobody", within_ms=2000)


def test_the_first_name_can_be_confirmed_at_once_and_flee_counts_soon_after_the_buzz(stage):
    count, captain = charged(stage, COUNT, CAPTAIN)
    go_dark(captain)
    count.wake()
    count.badge.press("ok", 70)
    until(count, lambda: count.sees(captain.role.alias))
    count.world.run(100)
    count.badge.hold("ok")
    until(captain, lambda: captain.badge.buzzing)
    captain.world.run(500)
    captain.badge.press("next", 60)
    captain.wait_for("button.ok", within_ms=3000)
    assert captain.results()[0]["ending"] == "fled"


@pytest.mark.parametrize(("after_ms", "counts"), [(None, False), (120, False), (230, True)])
def test_an_alert_is_guarded_only_until_it_can_be_noticed(stage, after_ms, counts):
    count, captain = charged(stage, COUNT, CAPTAIN)
    go_dark(captain)
    count.go_home()
    count.press("ok")
    count.wait_for(captain.role.alias)
    count.badge.hold("ok")
    until(captain, lambda: captain.badge.buzzing if after_ms is None else captain.badge.lit)
    captain.world.run(after_ms or 0)
    captain.badge.press("next", 60 if after_ms else 900)
    captain.world.run(1000)
    assert captain.sees("alert.title") != counts


@pytest.mark.parametrize("board", BOARDS)
def test_no_tap_of_60_ms_is_lost_behind_a_flash_write_or_a_drawing(stage, board):
    (count,) = charged(stage, COUNT, board=board)
    count.from_menu("menu.settings")
    rows = ["setting.marker", "setting.brightness", "setting.sound"]
    for delay_ms in range(10, 120, 25):
        count.select(rows[1])
        erases = count.badge.counters.flash_erases
        count.badge.hold("ok")
        count.world.run(delay_ms)
        count.badge.hold("next")
        count.world.run(60)
        count.badge.release("next")
        count.badge.release("ok")
        count.world.run(800)
        assert count.badge.counters.flash_erases > erases
        assert count.screen.has_selected(count.phrase(rows[2])), delay_ms


def test_quick_taps_in_a_menu_all_count_and_none_twice(stage):
    (count,) = charged(stage, COUNT, board="m5stickc-plus2")
    count.from_menu("menu.settings", "setting.brightness")
    for _ in range(9):
        count.badge.hold("ok")
        count.world.run(60)
        count.badge.release("ok")
        count.world.run(130)
    count.pause(2000)
    assert count.stored()["brightness"] == 1
    assert count.screen.has_selected(count.phrase("setting.brightness"))


@pytest.mark.slow
def test_a_double_tap_counts_twice_through_a_commit_of_two_erases(stage):
    (count,) = charged(stage, COUNT, board="m5stickc-plus2")
    count.from_menu("menu.settings")
    count.select("setting.sound")
    erases = count.badge.counters.flash_erases
    for attempt in range(140):
        for rest_ms in (60, 600):
            count.badge.hold("ok")
            count.world.run(60)
            count.badge.release("ok")
            count.world.run(rest_ms)
        assert not count.stored()["silent"], attempt
    assert count.badge.counters.flash_erases - erases > 2 * 140


def test_closing_the_port_presses_nothing(stage):
    (count,) = charged(stage, COUNT)
    path = count.badge.plug_in()
    count.from_menu()
    count.pause(3000)  # past the start's last flash write, in which a pulse looks like a tap
    selected = count.screen.selected
    for _ in range(150):
        port = os.open(path, os.O_RDWR | os.O_NOCTTY)
        count.badge.cable.pump()
        count.world.run(50.3)
        os.close(port)
        count.badge.cable.pump()
        count.world.run(20)
        assert count.screen.selected == selected


def test_nor_does_closing_it_while_the_flash_is_written(stage):
    (count,) = charged(stage, COUNT)
    port = os.open(count.badge.plug_in(), os.O_RDWR | os.O_NOCTTY)
    count.badge.cable.pump()
    count.from_menu("menu.settings", "setting.brightness")
    erases = count.badge.counters.flash_erases
    count.badge.type(b"#\n")
    count.world.run(200)
    count.badge.hold("ok")
    until(count, lambda: count.badge.counters.flash_erases > erases)
    os.close(port)
    count.badge.cable.pump()
    count.pause()
    assert count.screen.has_selected(count.phrase("setting.brightness"))


def test_a_still_screen_draws_little_more_than_its_light(stage):
    (count,) = stage().enter(COUNT)
    go_dark(count)
    idle_ma = drawn_ma(count)
    count.wake()
    count.world.run(3000)
    assert drawn_ma(count, 10_000) < idle_ma + LCD_AWAKE_MA + BACKLIGHT_MA + 2


@pytest.mark.parametrize("button", ["ok", "next"])
def test_a_button_that_a_belt_holds_down_costs_nothing(stage, button):
    (count,) = stage().enter(COUNT)
    go_dark(count)
    idle_ma = drawn_ma(count)
    count.wake()
    count.badge.hold(button)
    go_dark(count)
    scan_ms = count.badge.counters.scan_ms
    assert drawn_ma(count) == pytest.approx(idle_ma, abs=0.1)
    assert count.badge.counters.scan_ms == scan_ms
    count.press("next" if button == "ok" else "ok")
    count.wait_for("button.attack")
    assert not count.sees("screen.strength")


@pytest.mark.parametrize("held", ["ok", "next"])
def test_a_victim_flees_while_the_belt_holds_a_button(stage, held):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.badge.hold(held)
    go_dark(captain)
    count.attack(captain)
    captain.wait_for("button.flee")
    if held == "next":  # the thumb finds it pressed, and must let it go first
        captain.badge.release(held)
        captain.pause(50)
    captain.press("next")
    captain.wait_for("button.ok")
    assert captain.results()[0]["ending"] == "fled"


def test_the_list_holds_its_order_and_reaches_each_of_twelve_neighbours(stage):
    scene = stage()
    (count,) = scene.enter(COUNT)
    names = [f"Гость {letter}" for letter in "АБВГДЕЖЗИКЛМ"]
    for number, name in enumerate(names):
        advert = Advert(100 + number, name, "red", 16, "").pack(
            root_key(scene.world).for_badge(1)["game"]
        )
        scene.world.add_beacon(advert, (1 - number / 40, 0), 100)
    count.press("ok")
    count.pause(1500)
    seen = []
    for _ in range(24):
        count.press("next")
        count.pause(300)
        seen += [name for name in names if count.screen.has_selected(name)]
    assert sorted(seen[:12]) == names
    assert seen[12:] == seen[:12]


def test_when_the_selected_neighbour_goes_the_next_step_goes_on_from_there(stage):
    count, *others = stage().enter(COUNT, CAPTAIN, BARONESS, DOCTOR)
    for place, other in enumerate(others):
        other.badge.position = (count.badge.position[0] + 0.4 + place / 3, count.badge.position[1])
    count.press("ok")
    count.pause(1500)
    seen = []
    for _ in others:
        seen += [each for each in others if count.screen.has_selected(each.role.alias)]
        count.press("next")
        count.pause(300)
    count.select(seen[2].role.alias)
    seen[2].badge.power_off()
    count.pause(4000)
    assert count.screen.has_selected(seen[1].role.alias)


def locked(stage, **options):
    count, captain = stage(HARMLESS_TOUCH, **options).enter(COUNT, CAPTAIN)
    captain.from_menu("menu.settings", "setting.key_lock")
    restart(captain)
    go_dark(captain)
    return count, captain


def test_neither_bumps_nor_a_belt_open_the_key_lock(stage):
    count, captain = locked(stage)
    random = Random(1)
    for held in (None, "ok", "next"):
        if held:
            captain.badge.hold(held)
        for _ in range(40):
            button = random.choice([each for each in ("ok", "next") if each != held])
            captain.badge.press(button, random.randrange(30, 400))
            captain.world.run(random.randrange(600))
            assert not captain.sees("button.menu")
        captain.badge.release(held or "ok")
    assert not captain.badge.counters.scan_ms
    assert not stored_results(count.badge.files())


@pytest.mark.parametrize(("board", "language"), [("t-display", "en"), ("c3-oled", "ru")])
def test_a_locked_badge_flees_and_says_how_to_unlock_it(stage, board, language):
    count, captain = locked(stage, board=board, language=language)
    count.attack(captain)
    captain.wait_for("button.flee")
    captain.press("next")
    captain.wait_for("button.ok")
    assert captain.results()[0]["ending"] == "fled"
    captain.press("ok")
    captain.wait_for("key_lock.text")
    captain.badge.hold("ok")
    captain.wait_for("key_lock.ajar")
    captain.badge.release("ok")
    captain.pause(100)
    captain.press("next")
    captain.wait_for("button.menu")
    go_dark(captain)
    captain.wake()
    assert captain.sees("key_lock.text")

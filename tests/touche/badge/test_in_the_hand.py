"""Buttons, light, sound, and the pages of the menu."""

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import FIRST_SEGMENT, restart
from touche_tools.bench.scenes import game_with
from touche_tools.device.image import firmware_files, source_files
from touche_tools.game.badge_data import badge_data
from touche_tools.game.keys import RootKey
from touche_tools.sim.duellist import fight_by_touch
from touche_tools.sim.reading import read_screen


def test_the_first_press_on_a_dark_screen_only_wakes_it(stage):
    (count,) = stage().enter(COUNT)
    count.from_menu("menu.dice")
    count.pause(16_000)
    assert 0 < count.badge.brightness < 0.5
    count.pause(15_000)
    assert not count.badge.lit
    count.badge.press("ok", hold_ms=600)
    count.pause()
    assert count.sees("button.attack")
    count.press("ok")
    count.wait_for("target.nobody")


def test_a_press_meant_for_the_menu_does_not_answer_an_alert(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.from_menu()
    count.press("ok")
    count.wait_for("Капитан Рехада")
    count.badge.hold("ok")
    assert count.world.run_until(lambda: captain.sees("alert.title"), 2000, step_ms=20)
    captain.pause(100)
    captain.press("next")
    captain.pause(1000)
    assert captain.sees("alert.title")


@pytest.mark.parametrize(("board", "button"), [("t-display", "next"), ("c3-oled", "back")])
def test_strength_shows_only_while_a_button_is_held(stage, board, button):
    (count,) = stage(board=board).enter(COUNT)
    assert not count.sees("screen.strength")
    count.badge.hold(button)
    count.wait_for("screen.strength")
    assert "4" in count.screen.lines
    count.badge.release(button)
    count.pause()
    assert count.sees("state.0")
    assert "4" not in count.screen.lines


def test_the_sheet_lists_abilities_and_skills_and_hides_strength_too(stage):
    (count,) = stage().enter(COUNT)
    count.from_menu("menu.sheet")
    assert count.sees("ярость")
    assert count.sees("ability.bonus", 2)
    assert "4" not in count.screen.lines
    count.badge.hold("ok")
    count.pause()
    assert "4" in count.screen.lines
    count.badge.release("ok")
    count.pause()
    assert "4" not in count.screen.lines
    count.press("next")
    count.wait_for("sheet.duels")


def test_free_dice_show_every_face_of_a_d6_and_offer_all_six_kinds(stage):
    (count,) = stage(board="c3-oled").enter(COUNT)
    count.from_menu("menu.dice")
    faces = set()
    for _ in range(40):
        count.press("ok")
        count.pause(300)
        faces.add(count.badge.screen().tobytes())
    assert len(faces) == 6
    for kind in ("d10", "d12", "d20", "d100", "4dF", "d6"):
        count.press("next")
        count.wait_for(kind)


def test_a_badge_starts_red_and_a_fight_opens_with_the_stricter_marker(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    assert count.stored()["marker"] == "red"
    count.from_menu("menu.settings", "setting.marker", "setting.marker")
    captain.from_menu("menu.settings", "setting.marker")
    restart(count)
    assert count.sees("marker.green")
    count.attack(captain)
    captain.wait_for("alert.title")
    assert captain.sees("marker.yellow")
    assert count.sees("marker.yellow")


@pytest.mark.parametrize("looser", [0, 1])
def test_the_way_into_an_ambush_shows_only_the_stricter_marker(stage, looser):
    doctor, captain = players = stage().enter(DOCTOR, CAPTAIN)
    players[looser].from_menu("menu.settings", "setting.marker", "setting.marker")
    doctor.from_menu("menu.aim")
    doctor.wait_for(captain.role.alias)
    assert doctor.sees("marker.red")
    doctor.pick(captain)
    doctor.wait_for("aim.near")
    assert doctor.sees("marker.red")


def test_brightness_and_silence_are_kept(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.from_menu("menu.settings", "setting.brightness", "setting.sound")
    restart(captain)
    assert 0 < captain.badge.brightness < count.badge.brightness
    fight_by_touch(count, captain)
    assert captain.badge.counters.buzzes == 0


def test_a_silent_badge_still_vibrates(stage):
    count, captain = stage(board="c3-oled").enter(COUNT, CAPTAIN)
    captain.from_menu("menu.settings", "setting.sound")
    count.attack(captain)
    captain.wait_for("alert.title")
    assert captain.badge.counters.vibrations
    captain.pause(2000)
    assert not captain.badge.vibrating


@pytest.mark.parametrize("changes", [{"version": 2}, {"systems.touch.die": 6}])
def test_badges_with_no_rules_in_common_refuse_and_say_why(stage, changes):
    scene = stage()
    captain = scene.add(CAPTAIN, game=game_with(changes))
    (count,) = scene.enter(COUNT)
    count.attack(captain)
    count.wait_for("refused.rules")
    assert not captain.sees("alert.title")


def test_badges_with_no_protocol_in_common_refuse_and_say_why(stage):
    scene = stage()
    later = source_files(scene.board)
    later["/touche/link/session.py"] += b"\nOLDEST_VERSION = NEWEST_VERSION = 2\n"
    captain = scene.add(CAPTAIN, other_files=later, linked=False)
    (count,) = scene.enter(COUNT)
    count.attack(captain)
    count.wait_for("refused.version")


def test_another_games_badge_is_not_listed(stage):
    scene = stage()
    scene.add(CAPTAIN, other_files=badge_data(scene.game, scene.game.cast[1], RootKey(b"other")))
    (count,) = scene.enter(COUNT)
    count.press("ok")
    count.pause(3000)
    assert count.sees("target.nobody")


def test_a_blank_badge_says_so(stage):
    scene = stage()
    badge = scene.world.add_badge("blank", scene.board, firmware_files(scene.board))
    scene.world.run(1000)
    assert read_screen(badge.screen()).shows("Жетон пуст")


@pytest.mark.parametrize(
    ("content", "words"), [(b"TCH\x01junk", "halt.damaged"), (b"TCH\x7flater", "halt.too_new")]
)
def test_unreadable_data_is_kept_and_never_becomes_a_healthy_character(stage, content, words):
    (baroness,) = stage().enter(BARONESS, other_files={FIRST_SEGMENT: content})
    assert baroness.sees(words)
    assert baroness.badge.files("/data/journal") == {FIRST_SEGMENT: content}


def test_an_attack_is_shown_to_a_victim_who_is_just_pressing_next(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.press("ok")
    count.wait_for(captain.role.alias)
    count.press("ok")
    captain.badge.press("next", hold_ms=450)
    captain.answer("option.stand")
    count.wait_for("button.ok")
